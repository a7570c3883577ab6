//! Results on standard output, progress on standard error, and files.

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use std::io::{ErrorKind, Write};
use std::path::Path;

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

/// A bar that shows only on a terminal, and clears itself.
pub fn progress_bar(message: &'static str, length: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left").expect("the template is valid");
    ProgressBar::new(length as u64).with_style(style).with_message(message).with_finish(ProgressFinish::AndClear)
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    std::fs::write(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
