//! `vantage library build`

use super::announce;
use crate::arguments::{RingArguments, one_of};
use crate::collection::CollectionArguments;
use crate::disk::{check_destination, write_file};
use crate::output::Output;
use anyhow::{Context, Result};
use std::path::PathBuf;
use std::sync::Mutex;
use vantage::descriptor::Model;
use vantage::formats::{Collection, Skipped, Split};
use vantage::observation::{Library, LibraryBuilder, Scan, Setup};

/// Build the paper's view library from a collection of upright, aligned meshes
#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    collection: CollectionArguments,
    /// The file to write, which `vantage classify --library` reads
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The split to take. Meshes in neither folder count as train
    #[arg(long, default_value_t = Split::Train, ignore_case = true, value_parser = one_of::<Split>())]
    split: Split,
    /// The descriptor
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Model>())]
    model: Model,
    #[command(flatten)]
    ring: RingArguments,
    /// Whose meshes these are and on what terms; stored in the library
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    credit: String,
}

impl Build {
    pub fn run(self, output: Output) -> Result<()> {
        check_destination(&self.output)?;
        let setup = Setup { ring: self.ring.ring(), descriptor: self.model.descriptor() };
        let (library, skipped) = build_library(&self.collection, self.split, setup, self.credit)?;
        write_file(&self.output, &library.to_bytes())?;
        announce(output, &self.output, library.objects.len(), &library.classes, &skipped)
    }
}

/// Describes one split, and warns of the meshes that it skips.
pub fn build_library(
    source: &CollectionArguments,
    split: Split,
    setup: Setup,
    credit: String,
) -> Result<(Library, Vec<Skipped>)> {
    let Collection { mut members, skipped } = source.list()?;
    members.retain(|member| member.label.is_training() == (split == Split::Train));

    // Scans are added as they come, since all their pictures together would fill hundreds of megabytes.
    let builder = Mutex::new(LibraryBuilder::default());
    let (_, skipped) = source.gather("Describing", members, skipped, |member, files| {
        let scan = Scan::new(&member.load(files, source.up)?, setup);
        builder.lock().expect("no thread panics").add(&member.label.class, &member.label.name, scan);
        Ok(())
    })?;
    let library = builder.into_inner()?.finish(setup, credit).with_context(|| {
        format!("{} has no readable {split} meshes laid out as class/[train|test/]mesh", source.path.display())
    })?;
    Ok((library, skipped))
}
