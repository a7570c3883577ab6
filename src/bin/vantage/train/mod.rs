//! `vantage train`

pub mod detector;
pub mod recogniser;

use crate::output::Output;
use crate::progress;
use anyhow::Result;

/// Steps between reports.
const ROUND: usize = 100;

#[derive(clap::Subcommand)]
pub enum Command {
    Recogniser(recogniser::Recogniser),
    Detector(detector::Detector),
}

impl Command {
    pub fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Recogniser(command) => command.run(output),
            Self::Detector(command) => command.run(output),
        }
    }
}

/// Takes every step under a progress bar. After each round, prints what `report` says of its steps' losses.
fn descend<L>(steps: usize, mut step: impl FnMut(usize) -> L, mut report: impl FnMut(&[L]) -> String) {
    let bar = progress::bar("Training", steps);
    for first in (0..steps).step_by(ROUND) {
        let last = steps.min(first + ROUND);
        let losses: Vec<L> = (first..last).map(&mut step).inspect(|_| bar.inc(1)).collect();
        bar.suspend(|| eprintln!("step {last} of {steps}: {}", report(&losses)));
    }
}
