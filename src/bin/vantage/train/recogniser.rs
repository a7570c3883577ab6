//! `vantage train recogniser`

use crate::collection::{CollectionArguments, warn_of};
use crate::disk::read_file;
use crate::input::{one_of, within};
use crate::output::{Output, write_file};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use std::sync::Mutex;
use vantage::first_largest;
use vantage::formats::Label;
use vantage::fusion::Calibration;
use vantage::geometry::Object;
use vantage::observation::{Classifier, Design};
use vantage::recognition::LearnedModel;
use vantage::study::fusion::Protocol;
use vantage::training::{HeldOut, gain_experience};

/// Steps for the shipped weights.
pub const DEFAULT_STEPS: usize = 8000;

/// Train the learned model on a collection's training split, and calibrate it on a held-out part, on all cores
#[derive(clap::Args)]
pub struct Recogniser {
    #[command(flatten)]
    collection: CollectionArguments,
    /// The file to write, which `vantage classify --library` reads
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// The network's shape
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Design>())]
    design: Design,
    /// Steps of gradient descent, each on 128 new views
    #[arg(long, default_value_t = DEFAULT_STEPS, value_parser = within(1..=1_000_000_usize))]
    steps: usize,
    /// Decides the first weights and every view
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Keep this model's network, and only calibrate it again
    #[arg(long, value_name = "FILE", conflicts_with_all = ["design", "steps", "seed"])]
    calibrate: Option<PathBuf>,
    /// Whose meshes these are and on what terms; stored in the file
    #[arg(long, default_value = "")]
    credit: String,
}

impl Recogniser {
    pub fn run(self, output: Output) -> Result<()> {
        let folder = self.output.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(|folder| folder.is_dir()), "cannot write {}: no such folder", self.output.display());
        let read =
            |path: &PathBuf| LearnedModel::from_bytes(&read_file(path)?).with_context(|| path.display().to_string());
        let kept = self.calibrate.as_ref().map(read).transpose()?;
        let lesson = Lesson::load(&self.collection)?;
        let (model, accuracy) = match kept {
            Some(kept) => {
                ensure!(kept.classes == lesson.classes, "the model's classes are {}", kept.classes.join(", "));
                kept.check_unseen(lesson.validation.iter().map(|(label, _)| label))?;
                let (model, accuracy) = lesson.calibrate(kept.classifier, kept.credit);
                (LearnedModel { trained_on: kept.trained_on, ..model }, accuracy)
            }
            None => lesson.calibrate(lesson.fit(self.design, self.steps, self.seed)?, self.credit),
        };
        write_file(&self.output, &model.to_bytes())?;
        let calibration = model.experience.calibration;
        output.print(
            &json!({ "accuracy": accuracy, "calibration": calibration, "unknown_above": model.experience.unknown_above }),
            &format!("Wrote {}. One view names {accuracy:.1}% of the validation objects.", self.output.display()),
        )
    }
}

/// A collection's training split, with its validation part set aside.
pub struct Lesson {
    classes: Vec<String>,
    training: Vec<(Label, Object)>,
    validation: Vec<(Label, Object)>,
}

impl Lesson {
    pub fn load(source: &CollectionArguments) -> Result<Self> {
        let mut members = source.list()?.members;
        members.retain(|member| member.label.is_training());
        let loaded = Mutex::new(Vec::new());
        source.for_each(members, |member, files| {
            match member.load(files, source.up) {
                Ok(object) => loaded.lock().expect("no thread panics").push((member.label, object)),
                Err(skipped) => warn_of(&[skipped]),
            }
            Ok(())
        })?;
        let mut objects = loaded.into_inner()?;
        objects.sort_by(|a, b| a.0.cmp(&b.0));
        let (held_out, _) = Protocol::Validation.divide(&objects.iter().map(|object| &object.0).collect::<Vec<_>>());
        let mut lesson = Self { classes: Vec::new(), training: Vec::new(), validation: Vec::new() };
        for (place, object) in objects.into_iter().enumerate() {
            lesson.classes.extend((lesson.classes.last() != Some(&object.0.class)).then(|| object.0.class.clone()));
            if held_out.contains(&place) { &mut lesson.validation } else { &mut lesson.training }.push(object);
        }
        ensure!(
            !held_out.is_empty() && (2..=100).contains(&lesson.classes.len()),
            "training needs 2 to 100 classes, each with at least two readable training meshes"
        );
        Ok(lesson)
    }

    fn class(&self, label: &Label) -> usize {
        self.classes.binary_search(&label.class).expect("every class is listed")
    }

    #[cfg(feature = "train")]
    pub fn fit(&self, design: Design, steps: usize, seed: u64) -> Result<Classifier> {
        use vantage::training::recogniser::{Fitting, Stock};
        const REPORT: usize = 100;
        let stock = Stock::new(self.training.iter().map(|(label, object)| (self.class(label), object)));
        let mut fitting = Fitting::new(design, stock, seed);
        for first in (0..steps).step_by(REPORT) {
            let last = steps.min(first + REPORT);
            let loss = (first..last).map(|step| fitting.step(step, steps)).sum::<f32>() / (last - first) as f32;
            eprintln!("step {last} of {steps}: loss {loss:.3}");
        }
        Ok(fitting.classifier())
    }

    #[cfg(not(feature = "train"))]
    pub fn fit(&self, _: Design, _: usize, _: u64) -> Result<Classifier> {
        anyhow::bail!("this vantage was built without Burn; build it with `./run build`, or with `--features train`")
    }

    /// The model, and the percentage of the validation objects' single views that it names.
    pub fn calibrate(&self, classifier: Classifier, credit: String) -> (LearnedModel, f32) {
        let read = |(label, object): &(Label, Object)| HeldOut::read(&classifier, self.class(label), object);
        let held_out: Vec<_> = self.validation.par_iter().map(read).collect();
        let views = || held_out.iter().flat_map(|object| object.likelihoods.iter().map(|view| (object.class, view)));
        let right = views().filter(|(class, view)| first_largest(view.class_logs()).0 == *class).count();
        let model = LearnedModel {
            experience: gain_experience(Classifier::ring(), &held_out, &[], Calibration::FOR_PROBABILITIES),
            trained_on: self.training.iter().map(|(label, _)| LearnedModel::fingerprint(label)).collect(),
            classes: self.classes.clone(),
            classifier,
            credit,
        };
        (model, 100.0 * right as f32 / views().count() as f32)
    }
}
