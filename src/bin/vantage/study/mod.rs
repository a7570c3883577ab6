//! `vantage study`

mod bop;
mod captures;
pub mod fusion;
pub mod olive;
pub mod recognition;
mod views;

use crate::output::{Output, write_file};
use anyhow::{Context, Result};
use std::path::Path;
use vantage::study::Provenance;
use vantage::study::figure::{Figure, PRINT_WIDTH};
use vantage::study::table::Table;

#[derive(clap::Subcommand)]
pub enum Command {
    Fusion(fusion::Fusion),
    Olive(olive::Olive),
    Recognition(recognition::Recognition),
    Views(views::Views),
    Captures(captures::Captures),
    Bop(bop::Bop),
}

impl Command {
    pub fn run(self, output: Output) -> Result<()> {
        match self {
            Self::Fusion(command) => command.run(output),
            Self::Olive(command) => command.run(output),
            Self::Recognition(command) => command.run(output),
            Self::Views(command) => command.run(output),
            Self::Captures(command) => command.run(output),
            Self::Bop(command) => command.run(output),
        }
    }
}

pub fn create_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot create the folder {}", folder.display()))
}

/// Writes each table as CSV, JSON and LaTeX, and each figure as SVG.
fn export(folder: &Path, tables: &[Table], figures: &[Figure], provenance: &Provenance) -> Result<()> {
    let write =
        |name: &str, extension, text: String| write_file(&folder.join(format!("{name}.{extension}")), text.as_bytes());
    for table in tables {
        write(&table.name, "csv", table.to_csv(provenance))?;
        write(&table.name, "json", table.to_json(provenance))?;
        write(&table.name, "tex", table.to_latex(provenance))?;
    }
    figures.iter().try_for_each(|figure| write(&figure.name, "svg", figure.to_svg(PRINT_WIDTH, provenance)))
}
