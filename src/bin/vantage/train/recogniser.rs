//! `vantage train recogniser`

use crate::arguments::{one_of, within};
use crate::collection::CollectionArguments;
use crate::disk::{check_destination, parse_file, write_file};
use crate::output::Output;
use crate::progress::during;
use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use vantage::first_largest;
use vantage::formats::{Collection, Label};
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
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS, value_parser = within(1..=1_000_000_usize))]
    steps: usize,
    /// Decides the first weights and every view
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Keep this model's network, and only calibrate it again
    #[arg(long, value_name = "FILE", conflicts_with_all = ["design", "steps", "seed"])]
    calibrate: Option<PathBuf>,
    /// Whose meshes these are and on what terms; stored in the file
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    credit: String,
}

impl Recogniser {
    pub fn run(self, output: Output) -> Result<()> {
        check_destination(&self.output)?;
        let kept = self.calibrate.as_deref().map(|path| parse_file(path, LearnedModel::from_bytes)).transpose()?;
        let set = TrainingSet::load(&self.collection)?;
        let (model, accuracy) = match kept {
            Some(kept) => {
                ensure!(kept.classes == set.classes, "the model's classes are {}", kept.classes.join(", "));
                kept.check_unseen(set.validation.iter().map(|(label, _)| label))?;
                let (model, accuracy) = set.calibrate(kept.classifier, kept.credit);
                (LearnedModel { trained_on: kept.trained_on, ..model }, accuracy)
            }
            None => set.calibrate(set.fit(self.design, self.steps, self.seed)?, self.credit),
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
pub struct TrainingSet {
    classes: Vec<String>,
    training: Vec<(Label, Object)>,
    validation: Vec<(Label, Object)>,
}

impl TrainingSet {
    pub fn load(source: &CollectionArguments) -> Result<Self> {
        let Collection { mut members, skipped } = source.list()?;
        members.retain(|member| member.label.is_training());
        let (objects, _) = source.gather("Reading", members, skipped, |member, files| {
            let object = member.load(files, source.up)?;
            Ok((member.label, object))
        })?;
        let (held_out, _) = Protocol::Validation.divide(&objects.iter().map(|object| &object.0).collect::<Vec<_>>());
        let mut set = Self { classes: Vec::new(), training: Vec::new(), validation: Vec::new() };
        for (place, object) in objects.into_iter().enumerate() {
            set.classes.extend((set.classes.last() != Some(&object.0.class)).then(|| object.0.class.clone()));
            if held_out.contains(&place) { &mut set.validation } else { &mut set.training }.push(object);
        }
        ensure!(
            !held_out.is_empty() && (2..=100).contains(&set.classes.len()),
            "training needs 2 to 100 classes, each with at least two readable training meshes"
        );
        Ok(set)
    }

    fn class(&self, label: &Label) -> usize {
        self.classes.binary_search(&label.class).expect("every class is listed")
    }

    #[cfg(feature = "train")]
    pub fn fit(&self, design: Design, steps: usize, seed: u64) -> Result<Classifier> {
        use vantage::training::recogniser::{Fitting, Stock};
        let objects = self.training.iter().map(|(label, object)| (self.class(label), object));
        let stock = during("Generating unknown objects", || Stock::new(objects));
        let mut fitting = Fitting::new(design, stock, seed);
        let report = |losses: &[f32]| format!("loss {:.3}", losses.iter().sum::<f32>() / losses.len() as f32);
        super::descend(steps, |step| fitting.step(step, steps), report);
        Ok(fitting.classifier())
    }

    #[cfg(not(feature = "train"))]
    pub fn fit(&self, _: Design, _: usize, _: u64) -> Result<Classifier> {
        anyhow::bail!("this vantage was built without Burn; build it with `./run build`, or with `--features train`")
    }

    /// The model, and the percentage of the validation objects' single views that it names.
    pub fn calibrate(&self, classifier: Classifier, credit: String) -> (LearnedModel, f32) {
        let read = |(label, object): &(Label, Object)| HeldOut::read(&classifier, self.class(label), object);
        let held_out: Vec<_> = during("Calibrating", || self.validation.par_iter().map(read).collect());
        let views = || held_out.iter().flat_map(|object| object.likelihoods.iter().map(|view| (object.class, view)));
        let right = views().filter(|(class, view)| first_largest(view.class_logs()).0 == *class).count();
        let model = LearnedModel {
            experience: during("Calibrating", || {
                gain_experience(Classifier::ring(), &held_out, &[], Calibration::FOR_PROBABILITIES)
            }),
            trained_on: self.training.iter().map(|(label, _)| LearnedModel::fingerprint(label)).collect(),
            classes: self.classes.clone(),
            classifier,
            credit,
        };
        (model, 100.0 * right as f32 / views().count() as f32)
    }
}
