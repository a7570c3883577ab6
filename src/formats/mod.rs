//! Readers for the files that people bring. They take bytes, so the page and the command line share them.

mod collection;
mod mesh;
mod picture;

pub use collection::{Label, Split};
pub use mesh::{
    MAX_MESH_BYTES, MAX_TRIANGLES, MESH_EXTENSIONS, MeshFile, MeshFileError, MeshProblem, is_mesh_name, read_mesh,
};
pub use picture::{colour_png, depth_png};
