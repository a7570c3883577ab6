//! `vantage library`, and the library that is built in.

use crate::input::{load_object, one_of, within};
use crate::output::{Output, progress_bar, write_file};
use anyhow::{Context, Result};
use indicatif::ParallelProgressIterator;
use rayon::prelude::*;
use serde_json::json;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use vantage::descriptor::Model;
use vantage::formats::{Label, Split};
use vantage::geometry::{Ring, UpAxis};
use vantage::observation::{Library, LibraryBuilder, Scan, Setup};
use walkdir::WalkDir;

static DEFAULT_LIBRARY: &[u8] = include_bytes!("../../../static/modelnet10-train.vlib");

pub fn load_library(path: Option<&Path>) -> Result<Library> {
    let Some(path) = path else { return Ok(Library::from_bytes(DEFAULT_LIBRARY)?) };
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Library::from_bytes(&bytes).with_context(|| path.display().to_string())
}

#[derive(clap::Subcommand)]
pub enum Command {
    Build(Build),
}

/// Describe a collection of meshes from a ring of cameras. HMM-dep needs each class's meshes to face the same way
#[derive(clap::Args)]
pub struct Build {
    /// A folder of class/[train|test/]mesh
    collection: PathBuf,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The split to take, train or test. Meshes in neither folder count as train
    #[arg(long, default_value_t = Split::Train)]
    split: Split,
    /// The descriptor
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Model>())]
    model: Model,
    /// Viewpoints on the ring
    #[arg(long, default_value_t = Ring::default().size, value_parser = within(1..=Setup::MAX_VIEWPOINTS))]
    ring: usize,
    /// The ring's degrees above the horizon
    #[arg(long, default_value_t = Ring::default().pitch, allow_negative_numbers = true, value_parser = within(-90.0_f32..=90.0))]
    pitch: f32,
    /// The axis that points up in the files [default: y for glTF, else z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true, value_parser = one_of::<UpAxis>())]
    up: Option<UpAxis>,
    /// Whose meshes these are and on what terms; stored in the library
    #[arg(long, default_value = "")]
    credit: String,
}

impl Build {
    pub fn run(self, output: Output) -> Result<()> {
        let setup = Setup { ring: Ring { size: self.ring, pitch: self.pitch }, descriptor: self.model.descriptor() };
        let mut meshes = find_meshes(&self.collection)?;
        meshes.retain(|(label, _)| label.split.unwrap_or(Split::Train) == self.split);

        let builder = Mutex::new(LibraryBuilder::default());
        let add = |(label, path): &(Label, PathBuf)| -> Result<()> {
            let scan = Scan::new(&load_object(path, self.up)?, setup);
            builder.lock().expect("no thread panics").add(&label.class, &label.name, scan);
            Ok(())
        };
        let results = meshes.par_iter().progress_with(progress_bar("Describing", meshes.len())).map(add);
        let skipped: Vec<String> = results.filter_map(|result| Some(format!("{:#}", result.err()?))).collect();
        skipped.iter().for_each(|reason| eprintln!("skipped: {reason}"));

        let library = builder.into_inner()?.finish(setup, self.credit).with_context(|| {
            format!(
                "{} has no readable {} meshes laid out as class/[train|test/]mesh",
                self.collection.display(),
                self.split
            )
        })?;
        write_file(&self.output, &library.to_bytes())?;
        let (objects, classes) = (library.objects.len(), library.classes.len());
        output.print(
            &json!({ "objects": objects, "classes": library.classes, "skipped": skipped }),
            &format!("Wrote {objects} objects of {classes} classes to {}", self.output.display()),
        )
    }
}

fn find_meshes(folder: &Path) -> Result<Vec<(Label, PathBuf)>> {
    let mut meshes = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).sort_by_file_name() {
        let path = entry?.into_path();
        meshes.extend(Label::of(&path.strip_prefix(folder)?.to_string_lossy()).map(|label| (label, path)));
    }
    Ok(meshes)
}
