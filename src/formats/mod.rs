//! Readers for the files that people bring. They take bytes, so the page and the command line share them.

mod archive;
mod arrays;
mod collection;
mod mesh;
mod picture;

pub use archive::{Archive, ArchiveError, ArchiveWriter};
pub use arrays::{ArrayError, NpzReader, NpzWriter};
pub use collection::{Collection, FileError, Files, Label, Member, Skipped, Split, is_mesh_path, load_mesh};
pub use mesh::{
    MAX_MESH_BYTES, MAX_TRIANGLES, MESH_EXTENSIONS, MeshFile, MeshFileError, MeshProblem, Points, is_mesh_name,
    read_mesh,
};
pub use picture::{colour_png, depth_png};
