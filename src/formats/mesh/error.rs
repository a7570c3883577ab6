//! What can be wrong with a mesh file, in words for the person who chose it.

use super::{MAX_TRIANGLES, MAX_VERTICES, Points};
use crate::formats::{CaptureProblem, MAX_FILE_BYTES};
use crate::geometry::MeshError;

/// Why a file gave no mesh. It displays as one sentence: the file, the place, the cause and the remedy.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{file}{}: {problem}.", place_of(*line, part.as_deref()))]
pub struct MeshFileError {
    /// The name that the file was read under.
    pub file: String,
    /// The line at fault, counted from 1, where the file is text and one line is to blame.
    pub line: Option<usize>,
    /// The part at fault, such as `face 12`, where no line is.
    pub part: Option<String>,
    /// The cause.
    pub problem: MeshProblem,
}

fn place_of(line: Option<usize>, part: Option<&str>) -> String {
    line.map(|line| format!(", line {line}")).or(part.map(|part| format!(", {part}"))).unwrap_or_default()
}

/// The cause of a [`MeshFileError`].
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum MeshProblem {
    /// The extension is none that we know.
    #[error("its name does not end in .off, .obj, .stl, .ply, .gltf or .glb; export it in one of these formats")]
    UnknownFormat,
    /// A STEP file or the like.
    #[error("it is a CAD model, not a mesh; export it as STL or GLB, for example with FreeCAD")]
    CadModel,
    /// An FBX file or the like.
    #[error("this scene format is not read; export it as GLB or OBJ, for example with Blender")]
    Scene,
    /// The file has no bytes.
    #[error("the file is empty; save or download it again")]
    Empty,
    /// The file's buffers are longer than [`MAX_FILE_BYTES`] together, or would be once unpacked.
    #[error("its data is larger than the limit of {} MB; simplify it, for example with MeshLab", MAX_FILE_BYTES / 1_000_000)]
    TooManyBytes,
    /// The file holds, or claims to hold, more than [`MAX_TRIANGLES`] or the vertices for them.
    #[error(
        "it describes more than the limit of {} million triangles or {} million vertices; simplify it, for example \
         with MeshLab",
        MAX_TRIANGLES / 1_000_000,
        MAX_VERTICES / 1_000_000
    )]
    TooManyElements,
    /// The file stops before the named part is complete.
    #[error("the file ends before {0}; it may have been cut short, so save or download it again")]
    Truncated(String),
    /// The text holds something other than what the format asks for.
    #[error("expected {expected} but found {found}; correct the line or export the file again")]
    Unexpected {
        /// What the format asks for.
        expected: &'static str,
        /// What stands there.
        found: String,
    },
    /// A face names a vertex that does not exist.
    #[error(
        "a face uses vertex {index}, which is not among the {vertices} vertices; correct the face or export the file again"
    )]
    MissingVertex {
        /// The index as the file has it.
        index: i64,
        /// How many vertices there are.
        vertices: usize,
    },
    /// The file breaks a rule of its format.
    #[error("{0}; export the file again")]
    Malformed(String),
    /// The file uses a part of its format that is not read.
    #[error("it uses {0}, which is not read; export it without that, or in another format")]
    Unsupported(String),
    /// The geometry is in another file, which was not supplied.
    #[error("it needs the file {0:?} in its own folder; supply the two together, or export a single GLB file")]
    MissingCompanion(String),
    /// The geometry is behind a URL or outside the mesh's folder.
    #[error("it points to {0:?}, which is outside its own folder and is not fetched; export a single GLB file")]
    OutsideFolder(String),
    /// The file is a point cloud, which a caller that can use one takes from here.
    #[error("it has no faces, only {0}; export a surface mesh")]
    OnlyPoints(Points),
    /// A file of points is at fault.
    #[error(transparent)]
    Cloud(#[from] CaptureProblem),
    /// The file is well formed, but what it holds is no surface.
    #[error(transparent)]
    NoSurface(#[from] MeshError),
}

impl MeshProblem {
    pub(super) fn ends_before(element: &str, index: u64, count: u64) -> Self {
        Self::Truncated(format!("{element} {} of {count}", index + 1))
    }

    /// Blames a place, unless the message names what is missing instead.
    pub(super) fn at(self, place: Place) -> Fault {
        let is_missing = matches!(self, Self::Truncated(_) | Self::MissingCompanion(_));
        Fault { place: (!is_missing).then_some(place), problem: self }
    }
}

/// Where in a file something stands.
#[derive(Clone, Copy)]
pub(super) enum Place {
    /// Counted from 1.
    Line(usize),
    /// A kind of part and its number, as the format counts: from 1, except in glTF.
    Index(&'static str, u64),
}

/// A [`MeshFileError`] that does not know its file yet.
pub(super) struct Fault {
    pub place: Option<Place>,
    pub problem: MeshProblem,
}

impl Fault {
    pub fn in_file(self, name: &str) -> MeshFileError {
        let (line, part) = match self.place {
            Some(Place::Line(line)) => (Some(line), None),
            Some(Place::Index(kind, number)) => (None, Some(format!("{kind} {number}"))),
            None => (None, None),
        };
        MeshFileError { file: name.to_owned(), line, part, problem: self.problem }
    }
}

impl From<MeshProblem> for Fault {
    fn from(problem: MeshProblem) -> Self {
        Self { place: None, problem }
    }
}

/// The start of `text`, short enough for a message.
pub(super) fn excerpt(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
