//! Zip archives, read one file at a time so that the whole never has to fit in memory.

use super::{FileError, Files, read_if_within_limit};
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

/// A large file that is packed more tightly than this is a zip bomb. Meshes reach about 10, and zeros 1,000.
const MAX_RATIO: u64 = 200;
/// Files up to this size unpack in a moment, however tightly they are packed.
const SMALL_BYTES: u64 = 50_000_000;

/// Why some bytes are no archive.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("this is not a zip archive, or not a whole one ({0}); download or pack it again")]
pub struct ArchiveError(String);

/// An open zip archive.
pub struct Archive<R> {
    zip: ZipArchive<R>,
    length: u64,
}

impl<R: Read + Seek> Archive<R> {
    /// Reads the archive's list of files. Reads are small, so `reader` should be buffered.
    pub fn new(mut reader: R) -> Result<Self, ArchiveError> {
        let length = reader.seek(SeekFrom::End(0)).map_err(|error| ArchiveError(error.to_string()))?;
        Ok(Self { zip: ZipArchive::new(reader).map_err(|error| ArchiveError(error.to_string()))?, length })
    }

    /// The path of every file and folder.
    pub fn paths(&self) -> Vec<String> {
        self.zip.file_names().flatten().map(String::from).collect()
    }
}

impl<R: Read + Seek> Files for Archive<R> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let file = self.zip.by_name(path).map_err(|error| FileError::unreadable(path, error))?;
        let (size, packed) = (file.size(), file.compressed_size().min(self.length));
        read_if_within_limit(path, size, || {
            if size > SMALL_BYTES && size / MAX_RATIO > packed {
                let cause =
                    format!("like a zip bomb, it unpacks to over {MAX_RATIO} times its size; unpack it yourself");
                return Err(io::Error::other(cause));
            }
            // One byte more than is declared reaches the end, where the checksum is checked.
            let mut bytes = Vec::with_capacity(size as usize + 1);
            file.take(size + 1).read_to_end(&mut bytes)?;
            if bytes.len() as u64 == size { Ok(bytes) } else { Err(io::Error::other("the archive is damaged")) }
        })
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
