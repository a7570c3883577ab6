//! `vantage study olive`

use super::{export, text};
use crate::arguments::{one_of, within};
use crate::collection::{CollectionArguments, warn_of};
use crate::disk::{create_folder, parse_file, write_file};
use crate::models::shipped_network;
use crate::output::Output;
use crate::progress::{self, StudyBar, during};
use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use rayon::prelude::*;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use vantage::detection::{Gov, Studio};
use vantage::geometry::UpAxis;
use vantage::planning::Method;
use vantage::study::olive::{Bench, BuiltinSet, Cell, OwnPlan, PartSet, Report, Run, SMALLEST_SIZE, Settings, paper};
use vantage::study::statistics::mean;

/// Rerun the OLIVE paper's experiments: train a detector on each planner's views and score it, on all cores
#[derive(clap::Args)]
pub struct Olive {
    /// A folder or zip with a mesh for each part, all in one unit; or builtin:parts or builtin:generated
    #[arg(value_name = "DIR")]
    path: PathBuf,
    /// The planners of Table 2 [default: all]
    #[arg(long, value_name = "M,…", value_delimiter = ',', ignore_case = true, value_parser = one_of::<Method>())]
    method: Vec<Method>,
    /// How EVS-PI and OLIVE judge a view [default: both ways]
    #[arg(long, value_name = "G,…", value_delimiter = ',', value_parser = one_of::<Gov>())]
    gov: Vec<Gov>,
    /// How many views to keep of each part [default: 1,3,5,7,9,11]
    #[arg(long, value_name = "K,…", value_delimiter = ',')]
    budget: Vec<usize>,
    /// The paper's tables to compute [default: 1,2, or 2 with --method, --gov, --budget or --plan]
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = within(1..=2_u8))]
    table: Vec<u8>,
    /// How often to repeat everything, each time with the next seed
    #[arg(long, value_name = "N", default_value_t = Settings::default().runs)]
    runs: usize,
    /// Decides the first run's plans and training scenes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Your planner's views as JSON: [{"azimuth": 30, "elevation": 45}, …], or such a list under each part's name
    #[arg(long, value_name = "FILE")]
    plan: Option<PathBuf>,
    /// The axis that points up in the files [default: y for glTF, else z]
    #[arg(long, value_name = "AXIS", allow_hyphen_values = true, ignore_case = true, value_parser = one_of::<UpAxis>())]
    up: Option<UpAxis>,
    /// Write every table as CSV, JSON and LaTeX and every figure as SVG
    #[arg(long, value_name = "FOLDER")]
    export: Option<PathBuf>,
    /// Write the query scenes and the first run's training scenes as zips in COCO format
    #[arg(long, value_name = "FOLDER")]
    coco: Option<PathBuf>,
}

impl Olive {
    pub fn run(self, output: Output) -> Result<()> {
        let (settings, own) =
            (self.settings()?, self.plan.as_deref().map(|path| parse_file(path, OwnPlan::from_json)).transpose()?);
        let set = load_parts(&self.path, self.up)?;
        let run = Run::new(&set, settings, own.as_ref())?;
        self.export.iter().chain(&self.coco).try_for_each(|folder| create_folder(folder))?;
        let bench = Bench::new(Studio::new(shipped_network()?, &[]), set);
        let report = drive(run, &bench);

        let remarks = [Report::CAVEAT.to_owned(), report.provenance.to_string()];
        output.print(&results(&report), &text(&report.main_tables(), &remarks))?;
        if let Some(folder) = &self.export {
            export(folder, &report.tables(), &report.figures(), &report.provenance)?;
            write_file(&folder.join("olive.json"), report.to_json().as_bytes())?;
        }
        if let Some(folder) = &self.coco {
            write_file(&folder.join("queries.zip"), &during("Exporting query scenes", || bench.query_archive()))?;
            for cell in
                report.cells.iter().progress_with(progress::bar("Exporting training scenes", report.cells.len()))
            {
                write_file(&folder.join(cell.arm.name() + ".zip"), &bench.training_archive(cell, self.seed))?;
            }
        }
        Ok(())
    }

    fn settings(&self) -> Result<Settings> {
        fn given<T: Ord + Copy>(values: &[T], default: BTreeSet<T>) -> BTreeSet<T> {
            if values.is_empty() { default } else { values.iter().copied().collect() }
        }
        let narrowed = self.method.len() + self.gov.len() + self.budget.len() > 0 || self.plan.is_some();
        let tables = given(&self.table, if narrowed { [2].into() } else { [1, 2].into() });
        ensure!(tables.contains(&2) || !narrowed, "--method, --gov, --budget and --plan go only with --table 2");
        let Settings { mut methods, govs, mut budgets, .. } = Settings::default();
        if !tables.contains(&2) {
            (methods, budgets) = Default::default();
        }
        let (methods, govs, budgets) =
            (given(&self.method, methods), given(&self.gov, govs), given(&self.budget, budgets));
        Ok(Settings { hypothesis: tables.contains(&1), methods, govs, budgets, runs: self.runs, seed: self.seed })
    }
}

/// Reads a set, and warns of the meshes that are skipped or enlarged.
pub fn load_parts(path: &Path, up: Option<UpAxis>) -> Result<PartSet> {
    let set = match path.to_str().and_then(|path| path.strip_prefix("builtin:")) {
        Some(name) => {
            ensure!(up.is_none(), "--up goes only with files; the built-in parts already stand upright");
            let set: BuiltinSet =
                name.parse().ok().context("the built-in sets are builtin:parts and builtin:generated")?;
            PartSet::builtin(set)
        }
        None => {
            let source = CollectionArguments { path: path.to_owned(), up };
            let (paths, name, mut files) = (source.paths()?, source.name()?, source.files()?);
            during("Reading", || PartSet::load(&name, paths, files.as_mut(), up))
                .with_context(|| path.display().to_string())?
        }
    };
    warn_of(&set.skipped);
    if !set.enlarged.is_empty() {
        eprintln!("enlarged to {SMALLEST_SIZE} of the largest part's size: {}", set.enlarged.join(", "));
    }
    Ok(set)
}

/// Runs every stage on all cores.
pub fn drive(mut run: Run, bench: &Bench) -> Report {
    let bar = StudyBar::new();
    while let Some(stage) = run.next_stage() {
        bar.begin(stage.title);
        let run = Mutex::new(&mut run);
        let run = || run.lock().expect("no thread panics");
        (0..stage.tasks).par_bridge().for_each(|index| {
            let task = run().task(index);
            let outcome = bench.perform(task);
            let mut run = run();
            run.accept(outcome);
            bar.show(run.progress());
        });
    }
    run.report()
}

fn results(report: &Report) -> Value {
    let result = |cell: &Cell| {
        let ((method, gov), map) = (cell.arm.planner.method_and_gov(), cell.map());
        json!({
            "method": method, "gov": gov, "views": cell.arm.views, "map": map.value, "std": cell.deviation(),
            "interval": [map.low, map.high], "captures": cell.captures, "travel": cell.travel,
        })
    };
    let hypothesis = paper::TABLE_1.iter().filter_map(|row| report.contrast(row.views)).map(|contrast| {
        let group =
            |cell: &Cell| json!({ "goodness": mean(&cell.goodness), "map": cell.map().value, "std": cell.deviation() });
        json!({
            "views": contrast.low.arm.views, "low": group(contrast.low), "high": group(contrast.high),
            "difference": contrast.high.lead_over(contrast.low), "t": contrast.t_test(), "r": contrast.correlation(),
        })
    });
    json!({
        "objects": report.parts.len(),
        "results": report.rows().flatten().map(result).collect::<Vec<_>>(),
        "hypothesis": hypothesis.collect::<Vec<_>>(),
        "enlarged": report.enlarged,
        "skipped": report.skipped,
        "provenance": report.provenance,
    })
}
