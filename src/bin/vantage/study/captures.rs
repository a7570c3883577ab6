//! `vantage study captures`

use crate::collection::{CollectionArguments, warn_of};
use crate::disk::read_file;
use crate::input::within;
use crate::library::load_recogniser;
use crate::output::{Output, progress_bar};
use anyhow::{Context, Result, ensure};
use serde_json::json;
use std::path::PathBuf;
use std::sync::Mutex;
use vantage::formats::{Member, evenly};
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
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl Captures {
    pub fn run(self, output: Output) -> Result<()> {
        let recogniser = load_recogniser(None, self.library.as_deref())?;
        let members = self.members()?;
        if let Observer::Learned(model) = recogniser.observer() {
            model.check_unseen(members.iter().map(|member| &member.label))?;
        }
        let (bar, outcomes) = (progress_bar("Capturing", members.len()), Mutex::new(Vec::new()));
        self.collection.for_each(members, |member, files| {
            let class = recogniser.profile().classes.iter().position(|class| *class == member.label.class);
            let class = class.with_context(|| format!("the model has no class {}", member.label.class))?;
            match member.load(files, self.collection.up) {
                Ok(object) => {
                    let outcome = Outcome::new(&recogniser, &object, &member.label.to_string(), class, self.seed);
                    outcomes.lock().expect("no thread panics").push((member.label, outcome));
                }
                Err(skipped) => warn_of(&[skipped]),
            }
            bar.inc(1);
            Ok(())
        })?;
        bar.finish_and_clear();

        let mut outcomes = outcomes.into_inner()?;
        outcomes.sort_by(|a, b| a.0.cmp(&b.0));
        let outcomes: Vec<Outcome> = outcomes.into_iter().map(|(_, outcome)| outcome).collect();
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

    fn members(&self) -> Result<Vec<Member>> {
        let mut members = self.collection.list()?.members;
        let list = self.only.as_deref().map(read_file).transpose()?;
        let list = list.as_deref().map(|bytes| encoding_rs::UTF_8.decode(bytes).0);
        members.retain(|Member { label, .. }| match &list {
            Some(list) => list.lines().any(|line| line.trim() == label.to_string()),
            None => !label.is_training(),
        });
        Ok(evenly(&members, self.objects.unwrap_or(usize::MAX)).cloned().collect())
    }
}
