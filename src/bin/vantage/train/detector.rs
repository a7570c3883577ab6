//! `vantage train detector`

use super::descend;
use crate::arguments::within;
use crate::disk::{check_destination, write_file};
use crate::output::Output;
use crate::progress::during;
use anyhow::Result;
use rayon::prelude::*;
use serde_json::json;
use std::path::PathBuf;
use vantage::detection::Network;
use vantage::training::{DEFAULT_STEPS, Losses, Pretraining};

/// Pre-train the general part of the detector on generated parts, on all cores
#[derive(clap::Args)]
pub struct Detector {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Steps of gradient descent
    #[arg(long, value_name = "N", default_value_t = DEFAULT_STEPS, value_parser = within(1..=1_000_000_usize))]
    steps: usize,
    /// Decides the first weights and every scene
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Detector {
    pub fn run(self, output: Output) -> Result<()> {
        check_destination(&self.output)?;
        let (network, losses) = pretrain(self.steps, self.seed);
        write_file(&self.output, &network.to_bytes())?;
        output.print(&json!({ "steps": self.steps, "losses": losses }), &format!("Wrote {}", self.output.display()))
    }
}

/// Trains on all cores. Returns the network, and its mean losses over the last round.
pub fn pretrain(steps: usize, seed: u64) -> (Network, Losses) {
    let mut training = during("Generating parts", || Pretraining::new(seed));
    let mut latest = Losses::default();
    let step = |step| training.step(step, steps, |shards, work| shards.into_par_iter().map(work).collect());
    descend(steps, step, |losses| {
        let mean = |of: fn(&Losses) -> f32| losses.iter().map(of).sum::<f32>() / losses.len() as f32;
        let (recall, iou, identity) = (mean(|step| step.recall), mean(|step| step.iou), mean(|step| step.identity));
        latest = Losses { recall, iou, identity };
        format!("recall {recall:.3}, IoU {iou:.3}, identity loss {identity:.3}")
    });
    (training.network().clone(), latest)
}
