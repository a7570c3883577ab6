//! `vantage train`

pub mod detector;
pub mod recogniser;

use crate::output::Output;
use anyhow::Result;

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
