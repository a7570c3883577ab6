//! Tests of the library and the command line through their public interfaces, in one binary to link once.

mod architecture;
mod captures;
mod cloud_descriptors;
mod collection;
mod command_line;
mod damaged_files;
mod detection;
mod fusion;
mod fusion_study;
#[path = "../../fuzz/targets/mod.rs"]
mod fuzz_targets;
mod geometry;
mod lessons;
mod mesh_formats;
mod noise;
mod observation;
mod olive_study;
mod planning;
mod project;
mod recognition;
mod robot;
mod sensor;
mod shapes;
mod study_tools;
mod supplement;
mod support;
mod training;
mod wavelet_descriptor;
