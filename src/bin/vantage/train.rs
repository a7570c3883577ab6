//! `vantage train`

use crate::input::within;
use crate::output::{Output, write_file};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use vantage::training::{DEFAULT_STEPS, Losses, Pretraining};

/// Steps between reports, at each of which the weights are saved.
const REPORT: usize = 100;

#[derive(clap::Subcommand)]
pub enum Command {
    Detector(Detector),
}

/// Pre-train the general part of the detector on generated parts, on all cores
#[derive(clap::Args)]
pub struct Detector {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Steps of gradient descent
    #[arg(long, default_value_t = DEFAULT_STEPS, value_parser = within(1..=1_000_000_usize))]
    steps: usize,
    /// Decides the first weights and every scene
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Detector {
    pub fn run(self, output: Output) -> Result<()> {
        let mut training = Pretraining::new(self.seed);
        let mut latest = Losses::default();
        for first in (0..self.steps).step_by(REPORT) {
            let last = self.steps.min(first + REPORT);
            let step =
                |step| training.step(step, self.steps, |shards, work| shards.into_par_iter().map(work).collect());
            let losses: Vec<Losses> = (first..last).map(step).collect();
            let mean = |of: fn(&Losses) -> f32| losses.iter().map(of).sum::<f32>() / losses.len() as f32;
            latest = Losses { recall: mean(|l| l.recall), iou: mean(|l| l.iou), identity: mean(|l| l.identity) };
            write_file(&self.output, &training.network().to_bytes())?;
            let Losses { recall, iou, identity } = latest;
            eprintln!("step {last} of {}: recall {recall:.3}, IoU {iou:.3}, identity loss {identity:.3}", self.steps);
        }
        output.print(&json!({ "steps": self.steps, "losses": latest }), &format!("Wrote {}", self.output.display()))
    }
}
