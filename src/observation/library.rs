//! The view library (the paper's ground truth Y), and the file that holds one.

use super::{Index, State, encode};
use crate::descriptor::Descriptor;
use crate::geometry::Ring;
use crate::sealed::{Broken, Seal};
use crate::sensor::{Image, Window};
use serde::{Deserialize, Serialize};

/// The version rises with any change to the layout, or to how views are rendered, described or encoded.
const SEAL: Seal = Seal { signature: b"VANTLIB\n", version: 1 };

/// How a library's views were taken and described. Queries must be described the same way.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    /// Where the cameras stood.
    pub ring: Ring,
    /// What was computed from each view.
    pub descriptor: Descriptor,
}

impl Setup {
    /// The most viewpoints that a ring may have.
    pub const MAX_VIEWPOINTS: usize = 360;

    /// A view's descriptor, a byte a value.
    pub fn codes(self, window: &Window) -> Vec<u8> {
        self.descriptor.describe(window).into_iter().map(encode).collect()
    }

    /// Whether views can be taken and described this way.
    pub fn is_valid(self) -> bool {
        (1..=Self::MAX_VIEWPOINTS).contains(&self.ring.size)
            && self.ring.pitch.abs() <= 90.0
            && self.descriptor.is_valid()
    }
}

/// One object of a library.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Its file's name without the extension.
    pub name: String,
    /// Its class's place in [`Library::classes`].
    pub class: usize,
    /// Its encoded descriptors, viewpoint by viewpoint.
    #[serde(with = "serde_bytes")]
    pub codes: Vec<u8>,
}

/// Described views of labelled objects.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Library {
    /// How the views were made.
    pub setup: Setup,
    /// Whose meshes they show, and on what terms.
    pub credit: String,
    /// The classes' names, sorted.
    pub classes: Vec<String>,
    /// The objects, sorted by class and name.
    pub objects: Vec<Entry>,
    /// Each state's average picture, row by row, or nothing.
    #[serde(with = "serde_bytes")]
    pub pictures: Vec<u8>,
}

/// Why some bytes are no library or learned model.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LibraryError {
    /// The signature is missing.
    #[error("this is not a Vantage view library; `vantage library` makes one")]
    NotALibrary,
    /// A later Vantage wrote it.
    #[error("this view library has format {0}, which this Vantage does not read; update Vantage")]
    Version(u32),
    /// The checksum or the contents are wrong.
    #[error("this view library is damaged or incomplete; download or build it again")]
    Damaged,
    /// A taught library has no specimens.
    #[error("this library holds no meshes; teach it some first")]
    Empty,
}

impl From<Broken> for LibraryError {
    fn from(broken: Broken) -> Self {
        match broken {
            Broken::Signature => Self::NotALibrary,
            Broken::Version(version) => Self::Version(version),
            Broken::Damaged => Self::Damaged,
        }
    }
}

impl Library {
    /// Pixels across a state's average picture.
    pub const PICTURE_SIDE: usize = 64;

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        SEAL.close(self)
    }

    /// Reads and checks what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        Some(SEAL.open(bytes)?).filter(Self::is_consistent).ok_or(LibraryError::Damaged)
    }

    fn is_consistent(&self) -> bool {
        let Setup { ring, descriptor } = self.setup;
        let fits =
            |entry: &Entry| entry.class < self.classes.len() && entry.codes.len() == ring.size * descriptor.length();
        self.setup.is_valid() && (1..=self.objects.len()).contains(&self.classes.len()) && self.objects.iter().all(fits)
    }

    /// Lays the views out for search. Its objects are numbered as [`Self::objects`].
    pub fn index(&self) -> Index {
        let objects = self.objects.iter().map(|entry| (entry.class, entry.codes.as_slice()));
        Index::new(self.classes.len(), self.setup.ring.size, self.setup.descriptor.length(), objects)
    }

    /// How brightly a state's views are lit on average, from 0 (always background) to 255.
    pub fn picture(&self, state: State) -> Option<Image<u8>> {
        let mut pictures = self.pictures.chunks_exact(Self::PICTURE_SIDE * Self::PICTURE_SIDE);
        let pixels = pictures.nth(state.class * self.setup.ring.size + state.viewpoint)?;
        Some(Image::new(Self::PICTURE_SIDE, pixels.to_vec()))
    }
}
