//! Tests of the library and the command line through their public interfaces, in one binary to link once.

mod cloud_descriptors;
mod command_line;
mod detection;
mod fusion;
mod geometry;
mod mesh_formats;
mod observation;
mod olive_study;
mod planning;
mod robot;
mod sensor;
mod shapes;
mod support;
mod training;
mod wavelet_descriptor;
