//! Readers for the files that people bring. They take bytes, so the page and the command line share them.

mod mesh;

pub use mesh::{
    MAX_MESH_BYTES, MAX_TRIANGLES, MESH_EXTENSIONS, MeshFile, MeshFileError, MeshProblem, is_mesh_name, read_mesh,
};
