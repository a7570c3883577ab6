//! A collection on disk: a folder or a zip archive.

use crate::arguments::one_of;
use crate::disk::{Folder, list_folder, open_archive};
use crate::progress;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use vantage::formats::{Collection, Files, Skipped};
use vantage::geometry::UpAxis;

#[derive(clap::Args)]
pub struct CollectionArguments {
    /// A folder or zip of class/[train|test/]mesh. Each class's meshes should face the same way
    #[arg(value_name = "DIR")]
    pub path: PathBuf,
    /// The axis that points up in the files [default: y for glTF, else z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true, value_parser = one_of::<UpAxis>())]
    pub up: Option<UpAxis>,
}

impl CollectionArguments {
    /// A collection whose meshes keep their formats' up axes.
    pub fn at(path: &Path) -> Self {
        Self { path: path.to_owned(), up: None }
    }

    /// The folder's or archive's own name, without the path to it.
    pub fn name(&self) -> Result<String> {
        Ok(self.path.canonicalize()?.file_name().unwrap_or_default().to_string_lossy().into_owned())
    }

    /// Every file within it.
    pub fn paths(&self) -> Result<Vec<String>> {
        if self.path.is_dir() { list_folder(&self.path) } else { Ok(open_archive(&self.path)?.paths()) }
    }

    pub fn files(&self) -> Result<Box<dyn Files>> {
        Ok(if self.path.is_dir() { Box::new(Folder(self.path.clone())) } else { Box::new(open_archive(&self.path)?) })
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
        let queue = Mutex::new(items.into_iter());
        let next = || queue.lock().expect("no thread panics").next();
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut files = self.files()?;
            std::iter::from_fn(next).try_for_each(|item| work(item, files.as_mut()))
        })
    }

    /// [`Self::for_each`] under a progress bar, with the results in the items' order. An item whose work fails with
    /// [`Skipped`] is left out, and joins those that were `skipped` before. All of them are warned of and returned.
    pub fn gather<T: Send, R: Send>(
        &self,
        title: &'static str,
        items: Vec<T>,
        mut skipped: Vec<Skipped>,
        work: impl Fn(T, &mut dyn Files) -> Result<R> + Sync,
    ) -> Result<(Vec<R>, Vec<Skipped>)> {
        let (bar, mut results) = (progress::bar(title, items.len()), BTreeMap::new());
        let gathered = Mutex::new((&mut results, &mut skipped));
        self.for_each(items.into_iter().enumerate().collect(), |(place, item), files| {
            let result = work(item, files);
            let (results, skipped) = &mut *gathered.lock().expect("no thread panics");
            match result {
                Ok(result) => _ = results.insert(place, result),
                Err(error) => skipped.push(error.downcast()?),
            }
            bar.inc(1);
            Ok(())
        })?;
        bar.finish_and_clear();
        skipped.sort();
        warn_of(&skipped);
        Ok((results.into_values().collect(), skipped))
    }
}

pub fn warn_of(skipped: &[Skipped]) {
    skipped.iter().for_each(|skipped| eprintln!("skipped: {skipped}"));
}
