//! `vantage library`

pub mod build;
mod teach;

use crate::output::Output;
use anyhow::Result;
use serde_json::json;
use std::path::Path;
use vantage::formats::Skipped;

#[derive(clap::Subcommand)]
pub enum Command {
    Build(build::Build),
    Teach(teach::Teach),
}

impl Command {
    pub fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Build(command) => command.run(output),
            Self::Teach(command) => command.run(output),
        }
    }
}

/// Says what the library at `path` holds.
fn announce(output: Output, path: &Path, objects: usize, classes: &[String], skipped: &[Skipped]) -> Result<()> {
    let skipped: Vec<_> = skipped.iter().map(|skipped| &skipped.reason).collect();
    output.print(
        &json!({ "objects": objects, "classes": classes, "skipped": skipped }),
        &format!("Wrote {objects} objects of {} classes to {}", classes.len(), path.display()),
    )
}
