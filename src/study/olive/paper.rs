//! The paper's own numbers, from Kinect photographs of T-LESS and a full-sized Faster R-CNN.

use super::{Arm, Planner};
use crate::detection::Gov;
use crate::planning::Method;

/// The values of K in Table 2.
pub const BUDGETS: [usize; 6] = [1, 3, 5, 7, 9, 11];

/// One setting of Table 1, with the tests that section 3.2 reports. Pairs are low, then high goodness.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Hypothesis {
    /// Views kept.
    pub views: usize,
    /// Mean goodness.
    pub goodness: [f64; 2],
    /// mAP.
    pub map: [f64; 2],
    /// The paired t.
    pub t: f64,
    /// Pearson's r.
    pub r: f64,
}

/// Table 1.
pub const TABLE_1: [Hypothesis; 2] = [
    Hypothesis { views: 1, goodness: [0.21, 0.42], map: [0.23, 0.25], t: 2.93, r: 0.32 },
    Hypothesis { views: 3, goodness: [0.54, 0.76], map: [0.51, 0.61], t: 2.73, r: 0.28 },
];

/// Table 2's mAP at each of [`BUDGETS`].
const TABLE_2: [(Planner, [f64; 6]); 5] = [
    (Planner::Method(Method::RandomGrid, None), [0.23, 0.53, 0.68, 0.74, 0.79, 0.83]),
    (Planner::Method(Method::EvsPi, Some(Gov::S1)), [0.15, 0.31, 0.57, 0.79, 0.83, 0.85]),
    (Planner::Method(Method::EvsPi, Some(Gov::S1AndS2)), [0.16, 0.30, 0.53, 0.78, 0.84, 0.85]),
    (Planner::Method(Method::Olive, Some(Gov::S1)), [0.27, 0.63, 0.70, 0.74, 0.79, 0.83]),
    (Planner::Method(Method::Olive, Some(Gov::S1AndS2)), [0.32, 0.57, 0.69, 0.79, 0.78, 0.82]),
];

/// An entry of Table 2, if the paper has it.
pub fn map(arm: Arm) -> Option<f64> {
    let (_, row) = TABLE_2.iter().find(|(planner, _)| *planner == arm.planner)?;
    Some(row[BUDGETS.iter().position(|&budget| budget == arm.views)?])
}
