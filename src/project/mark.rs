//! How a link names a file that it cannot hold.

use super::form::Text;
use serde::{Deserialize, Serialize};

/// A file's name for the person, and enough about its bytes to tell it from another of that name.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct FileMark {
    /// Without any folder.
    pub name: String,
    /// In bytes.
    pub size: u64,
    /// The CRC-32 of the bytes.
    pub checksum: u32,
}

impl FileMark {
    /// Marks a file that is in memory.
    pub fn of(name: &str, bytes: &[u8]) -> Self {
        Self { name: name.to_owned(), size: bytes.len() as u64, checksum: crc32fast::hash(bytes) }
    }

    /// The same for the same bytes, whatever the file is called.
    pub fn content(&self) -> String {
        format!("{}:{:08x}", self.size, self.checksum)
    }
}

impl Text for FileMark {
    fn print(&self) -> String {
        format!("{}:{}", self.name, self.content())
    }

    fn parse(text: &str) -> Option<Self> {
        let (rest, checksum) = text.rsplit_once(':').filter(|(_, checksum)| checksum.len() == 8)?;
        let (name, size) = rest.rsplit_once(':')?;
        Some(Self {
            name: name.to_owned(),
            size: size.parse().ok()?,
            checksum: u32::from_str_radix(checksum, 16).ok()?,
        })
    }
}
