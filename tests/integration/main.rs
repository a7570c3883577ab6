//! Tests of the library and the command line through their public interfaces, in one binary to link once.

mod cloud_descriptors;
mod command_line;
mod fusion;
mod detection;
mod geometry;
mod mesh_formats;
mod observation;
mod planning;
mod sensor;
mod shapes;
mod support;
mod wavelet_descriptor;
mod training;
