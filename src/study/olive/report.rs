//! The results of a study, as they are shipped, shown and exported.

use super::{Arm, Level, Planner, Settings};
use crate::formats::Skipped;
use crate::study::statistics::{
    Interval, RESAMPLES, Test, bootstrap, mean, mean_interval, paired_t_test, pearson, standard_deviation,
};
use crate::study::{Provenance, UnreadableReport, stored};
use serde::{Deserialize, Serialize};

/// How one arm did.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// The planner and K.
    pub arm: Arm,
    /// Each part's AP, as a mean over the runs.
    pub precisions: Vec<f64>,
    /// For Table 1, G of each part's views as a mean over the runs. Otherwise empty.
    pub goodness: Vec<f64>,
    /// Each run's mAP.
    pub maps: Vec<f64>,
    /// The mean number of frames taken of a part, kept or not.
    pub captures: f64,
    /// The mean degrees of arc that the camera moved around a part.
    pub travel: f64,
    /// The views of the [`ViewSphere`](crate::geometry::ViewSphere) that the first run kept of each part.
    pub first_plan: Vec<Vec<usize>>,
}

impl Cell {
    /// mAP, with its interval from a bootstrap over the parts.
    pub fn map(&self) -> Interval {
        mean_interval(&self.precisions)
    }

    /// The standard deviation of AP over the parts, which the paper puts in brackets. Zero for one part.
    pub fn deviation(&self) -> f64 {
        if self.precisions.len() > 1 { standard_deviation(&self.precisions) } else { 0.0 }
    }

    /// Its mAP less another's, with the interval paired by part.
    pub fn lead_over(&self, other: &Self) -> Interval {
        mean_interval(&self.precisions.iter().zip(&other.precisions).map(|(a, b)| a - b).collect::<Vec<_>>())
    }
}

/// Low against high goodness for one number of views: two rows of Table 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Contrast<'a> {
    /// The low group.
    pub low: &'a Cell,
    /// The high group.
    pub high: &'a Cell,
}

impl Contrast<'_> {
    /// The paired t-test of high against low, over the parts.
    pub fn t_test(self) -> Option<Test> {
        paired_t_test(&self.high.precisions, &self.low.precisions)
    }

    /// Pearson's r between goodness and AP, over both groups.
    pub fn correlation(self) -> Option<Test> {
        let (goodness, precisions): (Vec<f64>, Vec<f64>) = self.points().unzip();
        pearson(&goodness, &precisions)
    }

    /// The least-squares line of AP on goodness at some values of goodness, with a bootstrap over the parts.
    pub fn regression(self, at: &[f64]) -> Vec<Interval> {
        bootstrap(&vec![0; self.low.precisions.len()], RESAMPLES, 0, |drawn| {
            let repeated =
                self.points().zip(drawn.iter().cycle()).flat_map(|(point, &times)| vec![point; times as usize]);
            let (x, y): (Vec<f64>, Vec<f64>) = repeated.unzip();
            let slope = pearson(&x, &y).map_or(0.0, |r| r.statistic * standard_deviation(&y) / standard_deviation(&x));
            at.iter().map(|goodness| mean(&y) + slope * (goodness - mean(&x))).collect()
        })
    }

    fn points(self) -> impl Iterator<Item = (f64, f64)> {
        [self.low, self.high]
            .into_iter()
            .flat_map(|cell| cell.goodness.iter().copied().zip(cell.precisions.iter().copied()))
    }
}

/// What a study found.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// [`Self::FORMAT`] when it was written.
    pub format: u32,
    /// What was asked for.
    pub settings: Settings,
    /// How to repeat it.
    pub provenance: Provenance,
    /// The parts' names.
    pub parts: Vec<String>,
    /// Those that were enlarged to [`SMALLEST_SIZE`](super::SMALLEST_SIZE).
    pub enlarged: Vec<String>,
    /// The meshes that took no part.
    pub skipped: Vec<Skipped>,
    /// Every arm's results, planner by planner.
    pub cells: Vec<Cell>,
}

impl Report {
    /// Rises with any change to the fields.
    pub const FORMAT: u32 = 1;
    /// What to say wherever these results stand beside the paper's.
    pub const CAVEAT: &str = "Our views are rendered from meshes, not photographed, and our detector is a small one \
        that is not the paper's Faster R-CNN. Compare planners with each other; the paper's numbers are only a guide.";

    /// The whole report as JSON.
    pub fn to_json(&self) -> String {
        stored::to_json(self)
    }

    /// Reads what [`Self::to_json`] wrote.
    pub fn from_json(bytes: &[u8]) -> Result<Self, UnreadableReport> {
        stored::from_json(bytes, Self::FORMAT, |report: &Self| report.format)
    }

    /// One arm's results, if it took part.
    pub fn cell(&self, planner: Planner, views: usize) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.arm == Arm { planner, views })
    }

    /// The cells of Table 2, a slice for each planner.
    pub fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        let rows = self.cells.chunk_by(|a, b| a.arm.planner == b.arm.planner);
        rows.filter(|row| !matches!(row[0].arm.planner, Planner::Level(_)))
    }

    /// Table 1's comparison for one or three views, if it was computed.
    pub fn contrast(&self, views: usize) -> Option<Contrast<'_>> {
        let [low, high] = [Level::Low, Level::High].map(|level| self.cell(Planner::Level(level), views));
        Some(Contrast { low: low?, high: high? })
    }
}
