//! What `tests/peers/faster_rcnn.py` found with the paper's kind of detector on our scenes.

use super::tables::{label, table};
use super::{Report, paper};
use crate::study::table::{Table, Value};
use crate::study::{UnreadableReport, stored};
use serde::Deserialize;

/// The version that the script writes.
const VERSION: u32 = 1;

/// The script's results.
#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct CrossCheck {
    version: u32,
    backbone: String,
    steps: usize,
    batch: usize,
    results: Vec<Score>,
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
struct Score {
    /// The [`Arm::name`](super::Arm::name) of the scenes that it learnt from.
    set: String,
    map: f64,
    std: f64,
}

impl CrossCheck {
    /// Reads what the script printed.
    pub fn from_json(bytes: &[u8]) -> Result<Self, UnreadableReport> {
        stored::from_json(bytes, VERSION, |check: &Self| check.version)
    }

    /// Its results beside the first run of a report, which had the same training and query scenes.
    pub fn table(&self, report: &Report) -> Table {
        let row = |score: &Score| {
            let cell = report.cells.iter().find(|cell| cell.arm.name() == score.set)?;
            let numbers = [Some(score.map), Some(score.std), cell.maps.first().copied(), paper::map(cell.arm)];
            Some([label(cell), Value::Count(cell.arm.views)].into_iter().chain(numbers.map(Value::from)).collect())
        };
        let Self { backbone, steps, batch, .. } = self;
        let title = format!(
            "torchvision's Faster R-CNN on {backbone}, after only {steps} steps of {batch} scenes, beside our detector"
        );
        let columns = ["Planner", "K", "Faster R-CNN's mAP", "Deviation over parts", "Our mAP", "Paper's mAP"];
        table("faster-rcnn", &title, &columns, self.results.iter().filter_map(row).collect())
    }
}
