//! `vantage study`

mod bop;
mod captures;
pub mod fusion;
pub mod olive;
pub mod recognition;
mod views;

use crate::disk::write_file;
use crate::output::Output;
use anyhow::Result;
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

/// Tables for a terminal, with a paragraph for each of some remarks under them.
fn text(tables: &[Table], remarks: &[String]) -> String {
    tables.iter().map(Table::to_text).chain(remarks.iter().cloned()).collect::<Vec<_>>().join("\n\n")
}
