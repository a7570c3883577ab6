//! What it takes to repeat a result. Every export carries one.

use serde::{Deserialize, Serialize};

/// Where a result came from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Provenance {
    /// The program and its version.
    pub software: String,
    /// The command that computes it, with its settings and seed.
    pub command: String,
    /// The data that the command was given.
    pub data: String,
}

impl Provenance {
    /// For a result of this version of Vantage.
    pub fn new(command: String, data: String) -> Self {
        Self { software: concat!("Vantage ", env!("CARGO_PKG_VERSION")).to_owned(), command, data }
    }
}

/// One line, whatever the data's name holds.
impl std::fmt::Display for Provenance {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let line = format!("{}: {} | Data: {}", self.software, self.command, self.data);
        formatter.write_str(&line.replace(char::is_control, " "))
    }
}
