//! The view library (the paper's ground truth Y), and the file that holds one.

use super::{Index, State, encode};
use crate::descriptor::Descriptor;
use crate::geometry::Ring;
use crate::sensor::{Image, Window};
use serde::{Deserialize, Serialize};

const MAGIC: &[u8; 8] = b"VANTLIB\n";
/// Rises with any change to the layout, or to how views are rendered, described or encoded.
const VERSION: u32 = 1;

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

/// Why some bytes are no library.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LibraryError {
    /// The signature is missing.
    #[error("this is not a Vantage view library; `vantage library build` makes one")]
    NotALibrary,
    /// A later Vantage wrote it.
    #[error("this view library has format {0}, and this Vantage reads format {VERSION}; update Vantage")]
    Version(u32),
    /// The checksum or the contents are wrong.
    #[error("this view library is damaged or incomplete; download or build it again")]
    Damaged,
}

impl Library {
    /// Pixels across a state's average picture.
    pub const PICTURE_SIDE: usize = 64;

    /// The file: signature, version and CRC-32 of the rest (both little-endian), then this struct in postcard.
    pub fn to_bytes(&self) -> Vec<u8> {
        let body = postcard::to_stdvec(self).expect("every field has a known length");
        [MAGIC.as_slice(), &VERSION.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    /// Reads and checks what [`Self::to_bytes`] wrote.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, LibraryError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(LibraryError::NotALibrary)?;
        let (version, rest) = rest.split_first_chunk().ok_or(LibraryError::Damaged)?;
        if u32::from_le_bytes(*version) != VERSION {
            return Err(LibraryError::Version(u32::from_le_bytes(*version)));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(LibraryError::Damaged)?;
        if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(LibraryError::Damaged);
        }
        postcard::from_bytes(body).ok().filter(Self::is_consistent).ok_or(LibraryError::Damaged)
    }

    /// The checksum in a file's header, which tells one library from another without reading it.
    ///
    /// # Panics
    /// If the file is shorter than its header.
    pub const fn stated_checksum(file: &[u8]) -> u32 {
        u32::from_le_bytes(*file.split_at(MAGIC.len() + size_of::<u32>()).1.first_chunk().expect("a whole header"))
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
