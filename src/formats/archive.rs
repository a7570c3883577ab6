//! Zip archives, read one file at a time so that the whole never has to fit in memory.

use super::{FileError, Files, MAX_MESH_BYTES};
use std::io::{Cursor, Read, Seek, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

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

/// Builds a zip archive in memory. Files are stored as they are, since most are PNGs.
pub struct ArchiveWriter(ZipWriter<Cursor<Vec<u8>>>);

impl Default for ArchiveWriter {
    fn default() -> Self {
        Self(ZipWriter::new(Cursor::default()))
    }
}

impl ArchiveWriter {
    /// Adds a file under a path that is not yet in use.
    pub fn add(&mut self, path: &str, bytes: &[u8]) {
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
        self.0.start_file(path, options).expect("paths differ");
        self.0.write_all(bytes).expect("memory takes any bytes");
    }

    /// The archive.
    pub fn finish(self) -> Vec<u8> {
        self.0.finish().expect("memory takes any bytes").into_inner()
    }
}
