//! A collection on disk: a folder or a zip archive.

use crate::disk::{Folder, open_archive};
use crate::input::one_of;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::path::{Path, PathBuf};
use vantage::formats::{Collection, Files, Skipped};
use vantage::geometry::UpAxis;
use walkdir::WalkDir;

#[derive(clap::Args)]
pub struct CollectionArguments {
    /// A folder or zip of class/[train|test/]mesh. HMM-dep needs each class's meshes to face the same way
    #[arg(value_name = "DIR")]
    pub path: PathBuf,
    /// The axis that points up in the files [default: y for glTF, else z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true, value_parser = one_of::<UpAxis>())]
    pub up: Option<UpAxis>,
}

impl CollectionArguments {
    /// The folder's or archive's own name, without the path to it.
    pub fn name(&self) -> Result<String> {
        Ok(self.path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// Every file within it.
    pub fn paths(&self) -> Result<Vec<String>> {
        if self.path.is_dir() { list_folder(&self.path) } else { Ok(open_archive(&self.path)?.paths()) }
    }

    pub fn files(&self) -> Result<Box<dyn Files + '_>> {
        Ok(if self.path.is_dir() { Box::new(Folder(&self.path)) } else { Box::new(open_archive(&self.path)?) })
    }

    pub fn list(&self) -> Result<Collection> {
        let collection = Collection::new(self.paths()?);
        let path = self.path.display();
        ensure!(!collection.members.is_empty(), "{path} has no meshes laid out as class/[train|test/]mesh");
        Ok(collection)
    }

    /// Does `work` for each item on all cores. Each thread reads the collection through a handle of its own.
    pub fn for_each<T: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(T, &mut dyn Files) -> Result<()> + Sync,
    ) -> Result<()> {
        let queue = std::sync::Mutex::new(items.into_iter());
        let next = || queue.lock().expect("no thread panics").next();
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut files = self.files()?;
            std::iter::from_fn(next).try_for_each(|item| work(item, files.as_mut()))
        })
    }
}

pub fn warn_of(skipped: &[Skipped]) {
    skipped.iter().for_each(|skipped| eprintln!("skipped: {}", skipped.reason));
}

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
