//! The results of one experiment, as they are shipped, shown and exported.

use super::summary::{Counts, verdicts_by_class};
use super::{Cell, Experiment, Settings, Summary};
use crate::formats::Skipped;
use crate::study::{Provenance, UnreadableReport, stored};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// An experiment, and the settings that it varies.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    /// What is varied.
    pub experiment: Experiment,
    /// Everything else.
    pub settings: Settings,
}

impl Request {
    /// A name for its files, without an extension.
    pub fn name(self) -> String {
        format!("fusion-{}-{}", self.experiment, self.settings.protocol)
    }
}

/// How many objects have a duplicate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Duplicates {
    /// Those with any.
    pub objects: usize,
    /// Those with one in another class.
    pub across_classes: usize,
}

/// What an experiment found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// [`Self::FORMAT`] when it was written.
    pub format: u32,
    /// What was asked for.
    pub request: Request,
    /// How to repeat it.
    pub provenance: Provenance,
    /// The classes' names, sorted.
    pub classes: Vec<String>,
    /// How many objects were scored.
    pub objects: usize,
    /// How many objects the library held.
    pub library_objects: usize,
    /// The label and class of each object scored, if the experiment keeps its mistakes.
    pub queries: Vec<(String, usize)>,
    /// The meshes that took no part.
    pub skipped: Vec<Skipped>,
    /// The duplicates, if the protocol leaves them out.
    pub duplicates: Option<Duplicates>,
    /// The results under each condition.
    pub summaries: Vec<Summary>,
}

impl Report {
    /// Rises with any change to the fields.
    pub const FORMAT: u32 = 1;

    /// The whole report as JSON.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, UnreadableReport> {
        stored::from_json(bytes, Self::FORMAT, |report: &Self| report.format)
    }

    /// The summary that the report is about: a researcher's own model if it has one.
    pub fn subject(&self) -> &Summary {
        self.summaries.last().expect("an experiment has a condition")
    }

    /// How many verdicts were given on each class in one cell.
    pub fn verdicts_by_class(&self) -> Vec<u32> {
        verdicts_by_class(self.classes.len(), self.queries.iter().map(|query| query.1), self.request.settings.runs)
    }

    /// Recall and precision for each class that has queries. The experiment must keep its mistakes.
    pub fn per_class(&self, cell: &Cell) -> Vec<Option<[f64; 2]>> {
        let classes: Vec<usize> = self.queries.iter().map(|query| query.1).collect();
        let counts = Counts::new(&self.verdicts_by_class(), &classes, &cell.mistakes, |_| 1);
        (0..self.classes.len()).map(|class| counts.of_class(class)).collect()
    }

    /// How many verdicts took one class for another, by true and then given class. Pairs with none are left out.
    pub fn confusion(&self, cell: &Cell) -> BTreeMap<[usize; 2], u32> {
        let mut matrix: BTreeMap<_, _> = (0..).map(|class| [class; 2]).zip(self.verdicts_by_class()).collect();
        for mistake in &cell.mistakes {
            let class = self.queries[mistake.object as usize].1;
            *matrix.entry([class; 2]).or_default() -= mistake.runs;
            if let Some(taken_for) = mistake.taken_for {
                *matrix.entry([class, taken_for as usize]).or_default() += mistake.runs;
            }
        }
        matrix.retain(|_, verdicts| *verdicts > 0);
        matrix
    }

    /// The objects behind an entry of [`Self::confusion`], each with its number of runs, the most runs first.
    pub fn confused(&self, cell: &Cell, [class, taken_for]: [usize; 2]) -> Vec<(&str, u32)> {
        let right = class == taken_for;
        let mut runs = vec![if right { self.request.settings.runs } else { 0 }; self.queries.len()];
        for mistake in &cell.mistakes {
            if right {
                runs[mistake.object as usize] -= mistake.runs;
            } else if mistake.taken_for == Some(taken_for as u32) {
                runs[mistake.object as usize] += mistake.runs;
            }
        }
        let objects = self.queries.iter().zip(runs).filter(|(query, runs)| query.1 == class && *runs > 0);
        let mut objects: Vec<_> = objects.map(|((id, _), runs)| (id.as_str(), runs)).collect();
        objects.sort_by_key(|&(_, runs)| std::cmp::Reverse(runs));
        objects
    }
}
