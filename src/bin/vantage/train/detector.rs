//! `vantage train detector`

use crate::input::within;
use crate::output::{Output, write_file};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use vantage::detection::Network;
use vantage::training::{DEFAULT_STEPS, Losses, Pretraining};

/// Steps between reports.
const REPORT: usize = 100;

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
        let (_, losses) = pretrain(self.steps, self.seed, |network| write_file(&self.output, &network.to_bytes()))?;
        output.print(&json!({ "steps": self.steps, "losses": losses }), &format!("Wrote {}", self.output.display()))
    }
}

/// Trains on all cores, and calls `save` at each report. Returns the network and its last report.
pub fn pretrain(steps: usize, seed: u64, save: impl Fn(&Network) -> Result<()>) -> Result<(Network, Losses)> {
    let mut training = Pretraining::new(seed);
    let mut latest = Losses::default();
    for first in (0..steps).step_by(REPORT) {
        let last = steps.min(first + REPORT);
        let step = |step| training.step(step, steps, |shards, work| shards.into_par_iter().map(work).collect());
        let losses: Vec<Losses> = (first..last).map(step).collect();
        let mean = |of: fn(&Losses) -> f32| losses.iter().map(of).sum::<f32>() / losses.len() as f32;
        let (recall, iou, identity) = (mean(|step| step.recall), mean(|step| step.iou), mean(|step| step.identity));
        save(training.network())?;
        eprintln!("step {last} of {steps}: recall {recall:.3}, IoU {iou:.3}, identity loss {identity:.3}");
        latest = Losses { recall, iou, identity };
    }
    Ok((training.network().clone(), latest))
}
