//! One generator for each of ModelNet10's classes, in centimetres.

mod bathtub;
mod bed;
mod chair;
mod chests;
mod drawers;
mod monitor;
mod sofa;
mod tables;
mod toilet;

pub(super) use bathtub::BATHTUB;
pub(super) use bed::BED;
pub(super) use chair::CHAIR;
pub(super) use chests::{DRESSER, NIGHT_STAND};
pub(super) use monitor::MONITOR;
pub(super) use sofa::SOFA;
pub(super) use tables::{DESK, TABLE};
pub(super) use toilet::TOILET;

use std::ops::Range;

/// Cuts a range into the whole number of equal parts that is nearest to `count`, and at least one.
fn divide(range: Range<f64>, count: f64) -> impl Iterator<Item = Range<f64>> {
    let count = count.round().max(1.0);
    let size = (range.end - range.start) / count;
    (0..count as u32).map(move |index| range.start + size * f64::from(index)).map(move |start| start..start + size)
}
