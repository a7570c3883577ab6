//! The results of the study, as they are shipped, shown and exported.

use super::Records;
use super::examiner::CHOOSERS;
use super::figures::by_views;
use super::tables::accuracies;
use crate::study::figure::{Chart, Figure, LineChart};
use crate::study::table::Table;
use crate::study::{Provenance, UnreadableReport, stored};
use serde::{Deserialize, Serialize};

/// What the study found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// [`Self::FORMAT`] when it was written.
    pub format: u32,
    /// How to repeat it.
    pub provenance: Provenance,
    /// How many labelled objects were scored.
    pub objects: usize,
    /// Its tables.
    pub tables: Vec<Table>,
    /// Each figure's name, caption and curves.
    charts: Vec<(String, String, LineChart)>,
}

impl Report {
    /// Rises with any change to the fields.
    pub const FORMAT: u32 = 1;
    /// Where the shipped report lies within `static/`.
    pub const SHIPPED: &str = "studies/recognition.json";

    /// The whole report as JSON.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, UnreadableReport> {
        stored::from_json(bytes, Self::FORMAT, |report: &Self| report.format)
    }

    /// Its figures.
    pub fn figures(&self) -> Vec<Figure> {
        let figure = |(name, title, chart)| Figure { name, title, chart: Chart::Lines(chart) };
        self.charts.iter().cloned().map(figure).collect()
    }
}

impl Records {
    /// Adds them up.
    pub fn report(&self, provenance: Provenance) -> Report {
        let curves = [0, 1].map(|model| Vec::from_iter((0..CHOOSERS.len()).map(|chooser| self.curve(model, chooser))));
        Report {
            format: Report::FORMAT,
            provenance,
            objects: self.objects.len(),
            tables: vec![accuracies(&curves), self.conditions(), self.confidence(), self.unknown(), self.policies()],
            charts: vec![by_views(&curves), self.reliability()],
        }
    }
}
