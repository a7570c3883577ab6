//! Files on disk.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use vantage::formats::{Archive, FileError, Files, read_if_within_limit};
use walkdir::WalkDir;

/// Refuses a file past the limit before reading any of it.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    read_as(&path.to_string_lossy(), path)
}

fn read_as(name: &str, path: &Path) -> Result<Vec<u8>, FileError> {
    let size = fs::metadata(path).map_err(|error| FileError::unreadable(name, error))?.len();
    read_if_within_limit(name, size, || fs::read(path))
}

/// Reads a file and parses it. An error names the file.
pub fn parse_file<T, E>(path: &Path, parse: impl FnOnce(&[u8]) -> Result<T, E>) -> Result<T>
where
    E: std::error::Error + Send + Sync + 'static,
{
    parse(&read_file(path)?).with_context(|| path.display().to_string())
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

pub struct Folder(pub PathBuf);

impl Files for Folder {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        read_as(path, &self.0.join(path))
    }

    fn read_within(&mut self, folder: &str, relative: &str) -> Option<Vec<u8>> {
        read_companion(&self.0.join(folder), relative)
    }
}

/// The path from a folder to everything in its tree.
pub fn list_folder(folder: &Path) -> Result<Vec<String>> {
    let path = |entry: walkdir::Result<walkdir::DirEntry>| match entry {
        Ok(entry) => Ok(entry.into_path()),
        // A dangling link is listed, and is then skipped like any other mesh that cannot be read.
        Err(error) if error.path().is_some_and(Path::is_symlink) => Ok(error.path().unwrap_or(folder).to_owned()),
        Err(error) => Err(error),
    };
    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    entries.map(|entry| Ok(path(entry)?.strip_prefix(folder)?.to_string_lossy().into_owned())).collect()
}

pub fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {}", folder.display()))
}

/// Refuses, before any long work, a place that [`write_file`] would refuse after it.
pub fn check_destination(path: &Path) -> Result<()> {
    let folder = Path::new(".").join(path.parent().unwrap_or(path));
    ensure!(folder.is_dir(), "cannot write {}: no such folder", path.display());
    ensure!(!path.is_dir(), "cannot write {}: it is a folder; name a file", path.display());
    Ok(())
}

/// The file gets its name only once it is whole, so an interruption leaves the earlier one as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // Renaming would replace a link, a pipe or a device instead of writing to it.
    let written = if path.symlink_metadata().is_ok_and(|existing| !existing.is_file()) {
        fs::write(path, bytes)
    } else {
        let partial = path.with_added_extension(format!("{}.partial", std::process::id()));
        fs::write(&partial, bytes)
            .and_then(|()| fs::rename(&partial, path))
            .inspect_err(|_| _ = fs::remove_file(&partial))
    };
    written.with_context(|| format!("cannot write {}", path.display()))
}
