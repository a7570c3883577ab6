//! The files that people bring and take away. Readers take bytes and writers give them, so the page and the
//! command line share them.

mod archive;
mod arrays;
mod bundle;
mod capture;
mod collection;
mod files;
mod mesh;
mod path;
mod picture;

pub use archive::{Archive, ArchiveError, ArchiveWriter};
pub use arrays::{ArrayError, NpzReader, NpzWriter};
pub use bundle::{BundleError, is_zip_name, read_bundle};
pub use capture::{
    Calibrated, Calibration, Capture, CaptureError, CaptureProblem, Followed, FrameView, GivenLens, MAX_FRAMES,
    MAX_PIXELS, MAX_POINTS, Origin, Pick, Sensor, bop_scene, evenly, is_frame_name,
};
pub use collection::{Collection, Label, Member, Skipped, Split, is_mesh_path, load_mesh};
pub use files::{FileError, Files, MAX_FILE_BYTES, read_if_within_limit};
pub use mesh::{
    MAX_TRIANGLES, MESH_EXTENSIONS, MeshFile, MeshFileError, MeshProblem, Points, check_mesh_name, is_mesh_name,
    read_mesh,
};
pub use path::stem;
pub use picture::{colour_png, depth_png, transparent_png};
