//! Files on disk.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use vantage::formats::{Archive, FileError, Files, read_if_within_limit};

/// Refuses a file past the limit before reading any of it.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    read_as(&path.to_string_lossy(), path)
}

fn read_as(name: &str, path: &Path) -> Result<Vec<u8>, FileError> {
    let size = fs::metadata(path).map_err(|error| FileError::unreadable(name, error))?.len();
    read_if_within_limit(name, size, || fs::read(path))
}

pub fn open_archive(path: &Path) -> Result<Archive<BufReader<File>>> {
    let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
    Archive::new(BufReader::new(file)).with_context(|| path.display().to_string())
}

/// A file that a mesh in `folder` names. Nothing outside that folder's tree is read, wherever a link leads.
pub fn read_companion(folder: &Path, relative: &str) -> Option<Vec<u8>> {
    let folder = Path::new(".").join(folder).canonicalize().ok()?;
    let inside = |path: PathBuf| path.canonicalize().ok().filter(|path| path.starts_with(&folder));
    let path = relative.split('/').try_fold(folder.clone(), |path, name| inside(in_any_case(&path, name)?))?;
    read_file(path.is_file().then_some(&path)?).ok()
}

/// Models made on Windows or macOS often spell their companions' names in another letter case.
fn in_any_case(folder: &Path, name: &str) -> Option<PathBuf> {
    let alike = || fs::read_dir(folder).ok()?.flatten().find(|entry| entry.file_name().eq_ignore_ascii_case(name));
    Some(folder.join(name)).filter(|path| path.exists()).or_else(|| Some(alike()?.path()))
}

pub struct Folder<'a>(pub &'a Path);

impl Files for Folder<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        read_as(path, &self.0.join(path))
    }

    fn read_within(&mut self, folder: &str, relative: &str) -> Option<Vec<u8>> {
        read_companion(&self.0.join(folder), relative)
    }
}
