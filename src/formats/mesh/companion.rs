//! The files that a mesh names, kept to its own folder tree, and the pictures among them.

use std::collections::BTreeMap;
use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageReader};

use super::error::{MeshProblem, excerpt};
use crate::formats::MAX_FILE_BYTES;
use crate::formats::path::{SEPARATORS, parts};
use crate::geometry::Texture;

const MAX_PICTURE_PIXELS: u64 = 8192 * 8192;
/// For a mesh's pictures together. Each counts as [`LEAST_PIXELS`] or more, which also limits their number.
const MAX_PIXELS: u64 = 8 * MAX_PICTURE_PIXELS;
const LEAST_PIXELS: u64 = 1024 * 1024;

/// A view is a few hundred pixels wide, so it resolves no more than this of a texture.
const KEPT_SIDE: usize = 1024;
/// Where there are more textures than this, each covers little, and the further ones are kept at a quarter the side.
const SHARP_TEXTURES: usize = 32;

const MOST_WARNINGS: usize = 5;

/// Fetches a file by its path from the mesh's folder.
pub type Beside<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

/// What is left of [`MAX_FILE_BYTES`], which also limits a mesh's buffers together.
pub struct Allowance(u64);

impl Default for Allowance {
    fn default() -> Self {
        Self(MAX_FILE_BYTES)
    }
}

impl Allowance {
    pub fn spend(&mut self, bytes: u64) -> Result<(), MeshProblem> {
        let left = self.0.checked_sub(bytes);
        self.0 = left.unwrap_or(0);
        left.map(drop).ok_or(MeshProblem::TooManyBytes)
    }
}

pub struct Companions<'a> {
    beside: Beside<'a>,
    bytes: Allowance,
    pixels_left: u64,
    by_name: BTreeMap<String, Option<u16>>,
    pub textures: Vec<Texture>,
    /// What the mesh lacks in colour, and why. The shape never depends on these.
    pub warnings: Vec<String>,
}

impl<'a> Companions<'a> {
    pub fn new(beside: Beside<'a>) -> Self {
        let (by_name, textures, warnings) = Default::default();
        Self { beside, bytes: Allowance::default(), pixels_left: MAX_PIXELS, by_name, textures, warnings }
    }

    pub fn fetch(&mut self, path: &str) -> Result<Vec<u8>, MeshProblem> {
        let parts: Vec<&str> = parts(path).collect();
        // The colon covers both URL schemes and Windows drives.
        if path.starts_with(SEPARATORS) || path.contains(':') || parts.contains(&"..") {
            return Err(MeshProblem::OutsideFolder(excerpt(path, 100)));
        }
        self.bytes.spend(1)?;
        let bytes = (self.beside)(&parts.join("/")).ok_or_else(|| MeshProblem::MissingCompanion(excerpt(path, 100)))?;
        self.bytes.spend(bytes.len() as u64)?;
        Ok(bytes)
    }

    /// For materials and pictures. Exporters often write the path that one had on its author's machine, so it is
    /// also looked for right beside the mesh.
    pub fn find(&mut self, path: &str) -> Option<Vec<u8>> {
        self.fetch(path).ok().or_else(|| self.fetch(path.rsplit_once(SEPARATORS)?.1).ok())
    }

    /// The number of the texture called `name`, which `load` is asked for once. If there is none, a warning says why.
    pub fn texture(&mut self, name: &str, load: impl FnOnce(&mut Self) -> Option<Vec<u8>>) -> Option<u16> {
        if let Some(&known) = self.by_name.get(name) {
            return known;
        }
        let decoded = load(self).ok_or(MISSING).and_then(|bytes| self.decode(&bytes));
        let number = decoded.inspect_err(|cause| self.warn("texture", name, cause)).ok().map(|texture| {
            self.textures.push(texture);
            self.textures.len() as u16 - 1
        });
        self.by_name.insert(name.to_owned(), number);
        number
    }

    pub fn warn(&mut self, kind: &str, name: &str, cause: &str) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings
                .push(format!("The {kind} {:?} is left out: {cause}.", excerpt(&name.replace('\\', "/"), 100)));
        }
    }

    fn decode(&mut self, bytes: &[u8]) -> Result<Texture, &'static str> {
        const DAMAGED: &str = "it is damaged; save it again";
        let cause = |error| match error {
            ImageError::Unsupported(_) => "only PNG and JPEG are read; convert it",
            ImageError::Limits(_) => TOO_LARGE,
            _ => DAMAGED,
        };
        let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().expect("memory can be read");
        let decoder = reader.into_decoder().map_err(cause)?;
        let (width, height) = decoder.dimensions();
        match u64::from(width) * u64::from(height) {
            0 => return Err(DAMAGED),
            pixels if pixels > MAX_PICTURE_PIXELS => return Err(TOO_LARGE),
            pixels => self.pixels_left = self.pixels_left.checked_sub(pixels.max(LEAST_PIXELS)).ok_or(TOO_MANY)?,
        }
        let picture = DynamicImage::from_decoder(decoder).map_err(cause)?.into_rgb8();
        let side = if self.textures.len() < SHARP_TEXTURES { KEPT_SIDE } else { KEPT_SIDE / 4 };
        Ok(Texture::new(width as usize, picture.as_chunks().0.to_vec(), side))
    }
}

pub const MISSING: &str = "it is not in the mesh's folder; supply the two together";
const TOO_LARGE: &str = "it has more pixels than the limit of 8,192 × 8,192; scale it down";
const TOO_MANY: &str = "the textures together are past the limit; merge them or scale them down";
