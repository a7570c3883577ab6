//! Zip archives, read one file at a time so that the whole never has to fit in memory.

use super::{FileError, Files, MAX_MESH_BYTES};
use std::io::{Read, Seek};
use zip::ZipArchive;

/// Why some bytes are no archive.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("this is not a zip archive, or not a whole one ({0}); download or pack it again")]
pub struct ArchiveError(String);

/// An open zip archive.
pub struct Archive<R>(ZipArchive<R>);

impl<R: Read + Seek> Archive<R> {
    /// Reads the archive's list of files. Reads are small, so `reader` should be buffered.
    pub fn new(reader: R) -> Result<Self, ArchiveError> {
        ZipArchive::new(reader).map(Self).map_err(|error| ArchiveError(error.to_string()))
    }

    /// The path of every file and folder.
    pub fn paths(&self) -> Vec<String> {
        self.0.file_names().flatten().map(String::from).collect()
    }
}

impl<R: Read + Seek> Files for Archive<R> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let file = self.0.by_name(path).map_err(|error| FileError::unreadable(path, error))?;
        let size = file.size();
        if size > MAX_MESH_BYTES {
            return Err(FileError::TooLarge(path.to_owned()));
        }
        // One byte more than is declared reaches the end, where the checksum is checked.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(size + 1).read_to_end(&mut bytes).map_err(|error| FileError::unreadable(path, error))?;
        if bytes.len() as u64 != size {
            return Err(FileError::unreadable(path, "the archive is damaged"));
        }
        Ok(bytes)
    }
}
