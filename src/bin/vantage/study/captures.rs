//! `vantage study captures`

use crate::arguments::within;
use crate::collection::CollectionArguments;
use crate::disk::read_file;
use crate::models::load_recogniser;
use crate::output::Output;
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::path::PathBuf;
use vantage::formats::{Collection, Member, evenly};
use vantage::recognition::Observer;
use vantage::study::captures::{Outcome, Row, summarise};

/// Compare recognition from simulated noisy captures on a floor with recognition from clean views
#[derive(clap::Args)]
pub struct Captures {
    #[command(flatten)]
    collection: CollectionArguments,
    /// Score the objects that this file names, one class/split/name a line [default: the test split]
    #[arg(long, value_name = "FILE")]
    only: Option<PathBuf>,
    /// Score at most this many, evenly spaced [default: all]
    #[arg(long, value_name = "N", value_parser = within(1..=1_000_000_usize))]
    objects: Option<usize>,
    /// A model's file [default: the learned model]
    #[arg(long, value_name = "FILE")]
    library: Option<PathBuf>,
    /// Decides the views and the noise
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
}

impl Captures {
    pub fn run(self, output: Output) -> Result<()> {
        let recogniser = load_recogniser(None, self.library.as_deref())?;
        let Collection { members, skipped } = self.collection.list()?;
        let members = self.chosen(members)?;
        if let Observer::Learned(model) = recogniser.observer() {
            model.check_unseen(members.iter().map(|member| &member.label))?;
        }
        let (outcomes, _) = self.collection.gather("Capturing", members, skipped, |member, files| {
            let class = recogniser.profile().classes.iter().position(|class| *class == member.label.class);
            let class = class.with_context(|| format!("the model has no class {}", member.label.class))?;
            let object = member.load(files, self.collection.up)?;
            Ok(Outcome::new(&recogniser, &object, &member.label.to_string(), class, self.seed))
        })?;
        ensure!(!outcomes.is_empty(), "{} has none of the objects to score", self.collection.path.display());
        let rows = summarise(&outcomes, self.seed);
        let mut lines =
            vec![format!("{:<22}  clean  captured  loss (95% interval)", format!("{} objects", outcomes.len()))];
        lines.extend(rows.iter().map(|Row { condition, clean, captured, loss }| {
            format!(
                "{condition:<22}  {clean:5.1}  {captured:8.1}  {:4.1} ({:.1} to {:.1})",
                loss.value, loss.low, loss.high
            )
        }));
        output.print(&json!({ "objects": outcomes.len(), "results": rows }), &lines.join("\n"))
    }

    fn chosen(&self, mut members: Vec<Member>) -> Result<Vec<Member>> {
        let list = self.only.as_deref().map(read_file).transpose()?;
        let list = list.as_deref().map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
        members.retain(|Member { label, .. }| match &list {
            Some(list) => list.lines().any(|line| line.trim() == label.to_string()),
            None => !label.is_training(),
        });
        Ok(evenly(&members, self.objects.unwrap_or(usize::MAX)).cloned().collect())
    }
}
