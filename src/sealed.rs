//! The wrapping of Vantage's binary files: an 8-byte signature, then a version and the CRC-32 of the rest (both
//! little-endian), then a value in postcard.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// A kind of file.
pub struct Seal {
    pub signature: &'static [u8; 8],
    pub version: u32,
}

/// Why some bytes do not hold the value.
pub enum Broken {
    Signature,
    Version(u32),
    Damaged,
}

impl Seal {
    pub fn close(&self, value: &impl Serialize) -> Vec<u8> {
        let body = postcard::to_stdvec(value).expect("every field has a known length");
        [self.signature.as_slice(), &self.version.to_le_bytes(), &crc32fast::hash(&body).to_le_bytes(), &body].concat()
    }

    pub fn open<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<T, Broken> {
        let rest = bytes.strip_prefix(self.signature).ok_or(Broken::Signature)?;
        let (version, rest) = rest.split_first_chunk().ok_or(Broken::Damaged)?;
        if u32::from_le_bytes(*version) != self.version {
            return Err(Broken::Version(u32::from_le_bytes(*version)));
        }
        let (checksum, body) = rest.split_first_chunk().ok_or(Broken::Damaged)?;
        if u32::from_le_bytes(*checksum) != crc32fast::hash(body) {
            return Err(Broken::Damaged);
        }
        postcard::from_bytes(body).map_err(|_| Broken::Damaged)
    }
}

/// The checksum in a file's header, which tells one file from another without reading it.
///
/// # Panics
/// If the file is shorter than its header.
pub fn stated_checksum(file: &[u8]) -> u32 {
    u32::from_le_bytes(*file.split_at(12).1.first_chunk().expect("a whole header"))
}
