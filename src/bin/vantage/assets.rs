//! `vantage assets`

use crate::collection::CollectionArguments;
use crate::disk::{create_folder, write_file};
use crate::library::build::build_library;
use crate::models::shipped_network;
use crate::output::Output;
use crate::progress::during;
use crate::study::fusion::drive;
use crate::study::olive::load_parts;
use crate::study::recognition::{DEFAULT_SEEDS, Recognition};
use crate::train::detector::pretrain;
use crate::train::recogniser::{self, TrainingSet};
use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use vantage::detection::{Network, Studio};
use vantage::formats::{Label, Split};
use vantage::fusion::Calibration;
use vantage::lessons::Sample;
use vantage::observation::{Design, Entry, Library, Setup};
use vantage::study::fusion::{Protocol, Roster, Run, shipped};
use vantage::study::olive;
use vantage::study::recognition::Report;
use vantage::training::{DEFAULT_STEPS, HeldOut, gain_experience};

const CREDIT: &str = "ModelNet10: Wu et al., 3D ShapeNets, CVPR 2015. For academic research only; the models' authors \
                      keep their copyright.";
const TLESS: &str = "the 30 CAD models of T-LESS (Hodaň et al., WACV 2017, CC BY 4.0)";

/// Recompute what the project ships under static/
#[derive(clap::Args)]
pub struct Assets {
    /// The folder that holds ModelNet10/, tless/models_cad/, and sweethome3d/ from scripts/sweethome3d.py
    data: PathBuf,
    /// Only the files whose names contain one of these, such as train, validation or fusion-odometry
    #[arg(value_name = "PART")]
    parts: Vec<String>,
    /// The folder to write into
    #[arg(short, long, value_name = "FOLDER", default_value = "static")]
    output: PathBuf,
}

impl Assets {
    pub fn run(self, output: Output) -> Result<()> {
        let mut written = Vec::new();
        let mut write = |name: &str, bytes: &[u8]| {
            let path = self.output.join(name);
            create_folder(path.parent().expect("a file lies in a folder"))?;
            write_file(&path, bytes)?;
            written.push(path.display().to_string());
            Ok(())
        };
        self.modelnet(&mut write)?;
        self.recognition(&mut write)?;
        self.detection(&mut write)?;
        ensure!(!written.is_empty(), "no file under static/ has {} in its name", self.parts.join(" or "));
        output.print(&json!({ "written": written }), &format!("Wrote {}", written.join(", ")))
    }

    fn wants(&self, name: &str) -> bool {
        self.parts.is_empty() || self.parts.iter().any(|part| name.contains(part))
    }

    /// Our own study. It scores the models that are built in, so new weights need a new build first.
    fn recognition(&self, write: &mut dyn FnMut(&str, &[u8]) -> Result<()>) -> Result<()> {
        if !self.wants(Report::SHIPPED) {
            return Ok(());
        }
        let study = Recognition {
            path: self.data.join("ModelNet10"),
            protocol: Protocol::Split,
            seeds: DEFAULT_SEEDS,
            others: Some(self.data.join("sweethome3d")),
            unknown: vec![self.data.join("tless/models_cad")],
            export: None,
        };
        write(Report::SHIPPED, study.report()?.to_json().as_bytes())
    }

    /// The detector's weights, and what it scores on T-LESS.
    fn detection(&self, write: &mut dyn FnMut(&str, &[u8]) -> Result<()>) -> Result<()> {
        let (name, mut network) = ("detector.vdet", shipped_network()?);
        if self.wants(name) {
            let weights = pretrain(DEFAULT_STEPS, 0).0.to_bytes();
            write(name, &weights)?;
            // The file rounds the weights, and the study should see them as everyone else will.
            network = Network::from_bytes(&weights)?;
        }
        if self.wants(olive::SHIPPED_REPORT) {
            let set =
                olive::PartSet { name: TLESS.to_owned(), ..load_parts(&self.data.join("tless/models_cad"), None)? };
            let run = olive::Run::new(&set, olive::Settings::default(), None)?;
            let report = crate::study::olive::drive(run, &olive::Bench::new(Studio::new(network, &[]), set));
            write(olive::SHIPPED_REPORT, report.to_json().as_bytes())?;
        }
        Ok(())
    }

    /// Everything that is computed from ModelNet10.
    fn modelnet(&self, write: &mut dyn FnMut(&str, &[u8]) -> Result<()>) -> Result<()> {
        let source = CollectionArguments::at(&self.data.join("ModelNet10"));
        for split in [Split::Train, Split::Test] {
            let name = format!("modelnet10-{split}.vlib");
            if self.wants(&name) {
                let (mut library, _) = build_library(&source, split, Setup::default(), CREDIT.to_owned())?;
                if split == Split::Test {
                    library.pictures.clear();
                }
                write(&name, &library.to_bytes())?;
            }
        }

        let train = || {
            let path = self.output.join("modelnet10-train.vlib");
            std::fs::read(&path).with_context(|| format!("{} has to be made first", path.display()))
        };
        if self.wants(Sample::FILE) {
            write(Sample::FILE, &Sample::cut(Library::from_bytes(&train()?)?).to_bytes())?;
        }
        if self.wants("modelnet10-train.vexp") {
            write("modelnet10-train.vexp", &during("Calibrating", || experience_with(&train()?))?)?;
        }
        if self.wants("recogniser.vnet") {
            let set = TrainingSet::load(&source)?;
            let classifier = set.fit(Design::default(), recogniser::DEFAULT_STEPS, 0)?;
            write("recogniser.vnet", &set.calibrate(classifier, CREDIT.to_owned()).0.to_bytes())?;
        }

        let name = "modelnet10-validation.txt";
        if self.wants(name) {
            let members = source.list()?.members;
            let labels: Vec<_> = members.iter().map(|member| &member.label).collect();
            let (held_out, _) = Protocol::Validation.divide(&labels);
            write(name, held_out.iter().map(|&object| format!("{}\n", labels[object])).collect::<String>().as_bytes())?;
        }

        let mut requests = shipped();
        requests.retain(|request| self.wants(&request.shipped_path()));
        if !requests.is_empty() {
            let roster = Roster::of_meshes("ModelNet10", source.list()?, None);
            for report in drive(Run::new(roster, requests, None)?, &source)?.reports() {
                write(&report.request.shipped_path(), report.to_json().as_bytes())?;
            }
        }
        Ok(())
    }
}

/// Calibrates a library of the training split on its validation objects, each left out of it in turn.
fn experience_with(file: &[u8]) -> Result<Vec<u8>> {
    let library = Library::from_bytes(file)?;
    let label = |entry: &Entry| Label {
        class: library.classes[entry.class].clone(),
        split: Some(Split::Train),
        name: entry.name.clone(),
    };
    let labels: Vec<_> = library.objects.iter().map(label).collect();
    let (validation, others) = Protocol::Validation.divide(&labels.iter().collect::<Vec<_>>());
    let index = library.index();
    let [validation, others]: [Vec<_>; 2] = [validation, others]
        .map(|objects| objects.into_par_iter().map(|object| HeldOut::left_out(&library, &index, object)).collect());
    Ok(gain_experience(library.setup.ring, &validation, &others, Calibration::FOR_DISTANCES).to_bytes(file))
}
