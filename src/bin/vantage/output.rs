//! Results on standard output.

use anyhow::Result;
use serde::Serialize;
use std::io::{ErrorKind, Write};

#[derive(clap::Args, Clone, Copy)]
pub struct Output {
    /// Print JSON instead of text for people
    #[arg(long, global = true)]
    json: bool,
}

impl Output {
    /// Prints `data` or `text`. A reader that has stopped listening, as `head` does, is no error.
    pub fn print(self, data: &impl Serialize, text: &str) -> Result<()> {
        let printed = if self.json { &serde_json::to_string(data)? } else { text };
        match writeln!(std::io::stdout(), "{printed}") {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            written => Ok(written?),
        }
    }
}
