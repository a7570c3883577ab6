//! `vantage study fusion`

use super::{export, text};
use crate::arguments::{ModelName, RingArguments, model_name, one_of};
use crate::collection::{CollectionArguments, warn_of};
use crate::disk::{check_destination, create_folder, parse_file, write_file};
use crate::output::Output;
use crate::progress::{StudyBar, during};
use anyhow::{Result, ensure};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use vantage::descriptor::{Descriptor, Model, Wavelet, WaveletMoments};
use vantage::fusion::DEFAULT_SIGMA;
use vantage::observation::Setup;
use vantage::planning::Policy;
use vantage::sensor::Disturbance;
use vantage::study::fusion::{Bench, Experiment, OwnModel, Protocol, Report, Request, Roster, Run, Settings};

/// Rerun the fusion paper's experiments on a collection, on all cores
#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Fusion {
    #[command(flatten)]
    collection: CollectionArguments,
    /// What to vary: schemes gives Table 2 and Fig. 4, and models Table 1 [default: schemes, or own with --own]
    #[arg(long, ignore_case = true, value_parser = one_of::<Experiment>())]
    experiment: Option<Experiment>,
    /// Leave-one-out, the same without duplicates, the test split, or a held-out part of the training split
    /// [default: loo, or split for the learned model]
    #[arg(long, ignore_case = true, value_parser = one_of::<Protocol>())]
    protocol: Option<Protocol>,
    /// The learned model, or the paper's with one of its descriptors
    #[arg(long, default_value = "wavelet", ignore_case = true, value_parser = model_name())]
    model: ModelName,
    /// How the views are chosen
    #[arg(long, default_value_t, ignore_case = true, value_parser = one_of::<Policy>())]
    policy: Policy,
    /// How many times each object's views are drawn
    #[arg(long, value_name = "N", default_value_t = Settings::default().runs)]
    runs: u32,
    /// Decides the views, the errors and the bootstrap
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Your model's descriptors or scores as .npz, to compare with ours on the same views
    #[arg(long, value_name = "FILE")]
    own: Option<PathBuf>,
    /// Write every table as CSV, JSON and LaTeX and every figure as SVG
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    /// Write every view's descriptor as .npz
    #[arg(long, value_name = "FILE")]
    descriptors: Option<PathBuf>,
    /// Write every query view's likelihoods as .npz
    #[arg(long, value_name = "FILE")]
    likelihoods: Option<PathBuf>,
    /// Degrees of odometry error that bayes and HMM-dep allow for
    #[arg(long, value_name = "DEGREES", default_value_t = DEFAULT_SIGMA, help_heading = "Assumptions")]
    sigma: f32,
    /// Degrees of error in each measured move, as a standard deviation
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, help_heading = "Assumptions")]
    odometry_noise: f32,
    /// Percent chance that the object is turned to a random heading between two views
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, help_heading = "Assumptions")]
    turning: f32,
    /// Depth noise in the queries' views, as a multiple of a Kinect's
    #[arg(long, value_name = "MULTIPLE", default_value_t = 0.0, help_heading = "Assumptions")]
    noise: f32,
    /// Give the library's views that noise too
    #[arg(long, help_heading = "Assumptions")]
    noisy_library: bool,
    /// Percent of each query view that is hidden
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, help_heading = "Assumptions")]
    occlusion: f32,
    /// Degrees by which the queries' camera stands above the library's ring
    #[arg(long, value_name = "DEGREES", default_value_t = 0.0, help_heading = "Assumptions")]
    tilt: f32,
    /// The wavelet model's wavelet [default: haar]
    #[arg(long, ignore_case = true, value_parser = one_of::<Wavelet>(), help_heading = "Assumptions")]
    wavelet: Option<Wavelet>,
    /// The wavelet model's levels [default: 6]
    #[arg(long, value_name = "N", help_heading = "Assumptions")]
    levels: Option<usize>,
    #[command(flatten, next_help_heading = "Assumptions")]
    ring: RingArguments,
}

impl Fusion {
    pub fn run(self, output: Output) -> Result<()> {
        let (request, own) = (self.request()?, self.own.as_deref().map(load_own_model).transpose()?);
        let source = &self.collection;
        let collection = source.list()?;
        let run = Run::new(Roster::of_meshes(&source.name()?, collection, source.up), vec![request], own)?;
        self.export.as_deref().map(create_folder).transpose()?;
        self.descriptors.iter().chain(&self.likelihoods).try_for_each(|path| check_destination(path))?;
        let run = drive(if self.likelihoods.is_some() { run.keeping_likelihoods() } else { run }, source)?;

        let report = run.reports().remove(0);
        let remarks = [report.findings().join("\n"), report.provenance.to_string()];
        output.print(&results(&report), &text(&report.main_tables(), &remarks))?;
        if let Some(folder) = &self.export {
            export(folder, &report.tables(), &report.figures(), &report.provenance)?;
            write_file(&folder.join(format!("{}.json", request.name())), report.to_json().as_bytes())?;
        }
        self.descriptors.map(|path| write_file(&path, &during("Packing", || run.descriptors_npz()))).transpose()?;
        self.likelihoods.map(|path| write_file(&path, &during("Packing", || run.likelihoods_npz()))).transpose()?;
        Ok(())
    }

    fn request(&self) -> Result<Request> {
        let experiment =
            self.experiment.unwrap_or(if self.own.is_some() { Experiment::Own } else { Experiment::Schemes });
        ensure!(self.own.is_none() || experiment == Experiment::Own, "--own goes only with --experiment own");
        let learned = self.model == ModelName::Learned;
        ensure!(!learned || self.descriptors.is_none(), "the learned model has no descriptors; ask for --likelihoods");
        let protocol = self.protocol.unwrap_or(if learned { Protocol::Split } else { Protocol::Loo });
        let mut descriptor =
            if let ModelName::Paper(model) = self.model { model.descriptor() } else { Descriptor::default() };
        if self.wavelet.is_some() || self.levels.is_some() {
            ensure!(
                self.model == ModelName::Paper(Model::Wavelet),
                "--wavelet and --levels go only with --model wavelet"
            );
            let WaveletMoments { wavelet, levels } = WaveletMoments::default();
            let (wavelet, levels) = (self.wavelet.unwrap_or(wavelet), self.levels.unwrap_or(levels));
            descriptor = Descriptor::Wavelet(WaveletMoments { wavelet, levels });
        }
        let &Self { policy, runs, seed, sigma, odometry_noise, turning, noisy_library, .. } = self;
        let settings = Settings {
            protocol,
            setup: Setup { ring: self.ring.ring(), descriptor },
            own_model: false,
            learned,
            disturbance: Disturbance { noise: self.noise, occlusion: self.occlusion, tilt: self.tilt },
            noisy_library,
            policy,
            sigma,
            odometry_noise,
            turning,
            runs,
            seed,
        };
        Ok(Request { experiment, settings })
    }
}

fn load_own_model(path: &Path) -> Result<OwnModel> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    parse_file(path, |bytes| during("Reading", || OwnModel::from_npz(&name, bytes)))
}

/// Runs every stage on all cores, and warns of the meshes that were skipped.
pub fn drive(mut run: Run, source: &CollectionArguments) -> Result<Run> {
    let bar = StudyBar::new();
    while let Some(stage) = run.next_stage()? {
        bar.begin(stage.title);
        let (bench, run) = (Bench::new(stage.gallery), Mutex::new(&mut run));
        source.for_each(stage.tasks, |task, files| {
            let outcome = bench.perform(task, files);
            let mut run = run.lock().expect("no thread panics");
            run.accept(outcome);
            bar.show(run.progress());
            Ok(())
        })?;
    }
    drop(bar);
    warn_of(run.skipped());
    Ok(run)
}

fn results(report: &Report) -> Value {
    let results = report.summaries.iter().flat_map(|summary| {
        summary.cells.iter().map(|cell| {
            json!({
                "condition": summary.condition.label,
                "scheme": cell.scheme,
                "views": cell.views,
                "recall": cell.recall.value,
                "precision": cell.precision.value,
                "accuracy": cell.accuracy.value,
                "intervals": {
                    "recall": [cell.recall.low, cell.recall.high],
                    "precision": [cell.precision.low, cell.precision.high],
                    "accuracy": [cell.accuracy.low, cell.accuracy.high],
                },
            })
        })
    });
    json!({
        "objects": report.objects,
        "library_objects": report.library_objects,
        "classes": report.classes,
        "results": results.collect::<Vec<_>>(),
        "duplicates": report.duplicates,
        "skipped": report.skipped,
        "provenance": report.provenance,
    })
}
