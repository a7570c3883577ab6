//! Industrial parts in the spirit of T-LESS, in millimetres. Each has holes through it and details on one side only,
//! so that its views differ in goodness.

mod bracket;
mod gear;
mod pipework;
mod plug;

pub(super) use bracket::BRACKET;
pub(super) use gear::GEAR;
pub(super) use pipework::{ELBOW, FLANGE, VALVE};
pub(super) use plug::PLUG;

use super::kit::{Outline, circle, polar, shifted};

/// A drilled hole.
fn hole(radius: f64, centre: [f64; 2]) -> Outline {
    shifted(circle(radius, 20), centre)
}

/// The angles that share a full turn among the whole number nearest to `count`.
fn around(count: f64) -> impl Iterator<Item = f64> {
    let count = count.round();
    (0..count as u32).map(move |index| 360.0 * f64::from(index) / count)
}

/// `count` holes, evenly spaced at `distance` from the origin.
fn bolt_circle(count: f64, distance: f64, radius: f64) -> Vec<Outline> {
    around(count).map(|angle| hole(radius, polar(distance, angle + 45.0))).collect()
}
