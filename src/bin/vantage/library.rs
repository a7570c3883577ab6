//! `vantage library`, and the library that is built in.

use crate::collection::{CollectionArguments, warn_of};
use crate::disk::read_file;
use crate::input::{ModelName, one_of, within};
use crate::output::{Output, progress_bar, write_file};
use anyhow::{Context, Result, bail, ensure};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use vantage::descriptor::Model;
use vantage::formats::{Collection, Skipped, Split};
use vantage::geometry::Ring;
use vantage::observation::{Library, LibraryBuilder, Scan, Setup};
use vantage::recognition::{Observer, Recogniser};

static DEFAULT_LIBRARY: &[u8] = include_bytes!("../../../static/modelnet10-train.vlib");

/// The model in a file, or else the built-in one of that name.
pub fn load_recogniser(model: Option<ModelName>, path: Option<&Path>) -> Result<Recogniser> {
    let recogniser = match (path, model) {
        (Some(path), _) => Recogniser::from_bytes(&read_file(path)?).with_context(|| path.display().to_string())?,
        (None, Some(ModelName::Paper(_))) => Recogniser::from_bytes(DEFAULT_LIBRARY)?,
        (None, _) => Recogniser::shipped(),
    };
    match (model, recogniser.observer()) {
        (None, _) | (Some(ModelName::Learned), Observer::Learned(_)) => {}
        (Some(ModelName::Paper(model)), Observer::Paper(library, _)) => {
            let held = library.setup.descriptor.model();
            ensure!(
                model == held,
                "the library holds {held} descriptors; make one with `vantage library build --model {model}` and pass it as --library"
            );
        }
        _ => bail!("the library is for another model; leave out --model"),
    }
    Ok(recogniser)
}

#[derive(clap::Subcommand)]
pub enum Command {
    Build(Build),
    Teach(crate::teach::Teach),
}

#[derive(clap::Args)]
pub struct RingArguments {
    /// Viewpoints on the ring
    #[arg(long, default_value_t = Ring::default().size, value_parser = within(1..=Setup::MAX_VIEWPOINTS))]
    ring: usize,
    /// The ring's degrees above the horizon
    #[arg(long, default_value_t = Ring::default().pitch, allow_negative_numbers = true, value_parser = within(-90.0_f32..=90.0))]
    pitch: f32,
}

impl RingArguments {
    pub fn ring(&self) -> Ring {
        Ring { size: self.ring, pitch: self.pitch }
    }
}

/// Describe a collection of meshes from a ring of cameras
#[derive(clap::Args)]
pub struct Build {
    #[command(flatten)]
    collection: CollectionArguments,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The split to take, train or test. Meshes in neither folder count as train
    #[arg(long, default_value_t = Split::Train)]
    split: Split,
    /// The descriptor
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Model>())]
    model: Model,
    #[command(flatten)]
    ring: RingArguments,
    /// Whose meshes these are and on what terms; stored in the library
    #[arg(long, default_value = "")]
    credit: String,
}

impl Build {
    pub fn run(self, output: Output) -> Result<()> {
        let setup = Setup { ring: self.ring.ring(), descriptor: self.model.descriptor() };
        let (library, skipped) = build_library(&self.collection, self.split, setup, self.credit)?;
        write_file(&self.output, &library.to_bytes())?;
        let (objects, classes) = (library.objects.len(), library.classes.len());
        let skipped: Vec<_> = skipped.iter().map(|skipped| &skipped.reason).collect();
        output.print(
            &json!({ "objects": objects, "classes": library.classes, "skipped": skipped }),
            &format!("Wrote {objects} objects of {classes} classes to {}", self.output.display()),
        )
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

    let bar = progress_bar("Describing", members.len());
    let gathered = Mutex::new((LibraryBuilder::default(), skipped));
    source.for_each(members, |member, files| {
        let scan = member.load(files, source.up).map(|object| Scan::new(&object, setup));
        let (builder, skipped) = &mut *gathered.lock().expect("no thread panics");
        match scan {
            Ok(scan) => builder.add(&member.label.class, &member.label.name, scan),
            Err(reason) => skipped.push(reason),
        }
        bar.inc(1);
        Ok(())
    })?;
    bar.finish_and_clear();

    let (builder, mut skipped) = gathered.into_inner()?;
    skipped.sort();
    warn_of(&skipped);
    let library = builder.finish(setup, credit).with_context(|| {
        format!("{} has no readable {split} meshes laid out as class/[train|test/]mesh", source.path.display())
    })?;
    Ok((library, skipped))
}
