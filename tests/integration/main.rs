//! Tests of the library and the command line through their public interfaces, in one binary to link once.

mod cloud_descriptors;
mod geometry;
mod mesh_formats;
mod shapes;
mod support;
