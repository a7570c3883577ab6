//! How far a model's views can be trusted, alone and together.

use crate::geometry::Azimuth;
use serde::{Deserialize, Serialize};

/// Two views this many degrees apart show about 60% of the same.
const ALIKE: f32 = 30.0;

/// What the `bayes` scheme needs so that its probabilities can be taken at their word.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    /// The power to which a lone view's likelihood is raised.
    pub sharpness: f32,
    /// How much even opposite views of one object repeat each other, from 0 to 1. An odd chair is odd from all sides.
    pub correlation: f32,
}

impl Calibration {
    /// A guess for likelihoods that are meant as probabilities.
    pub const FOR_PROBABILITIES: Self = Self { sharpness: 1.0, correlation: 0.5 };
    /// A guess for Eq. 1, which is far flatter than the truth.
    pub const FOR_DISTANCES: Self = Self { sharpness: 20.0, correlation: 0.5 };

    /// The power for each view: the sharpness, shared among all the views that repeat it.
    pub fn powers(self, azimuths: &[Azimuth]) -> Vec<f32> {
        let shared = |one, other| self.correlation + (1.0 - self.correlation) * overlap(one, other);
        azimuths
            .iter()
            .map(|&one| self.sharpness / azimuths.iter().map(|&other| shared(one, other)).sum::<f32>())
            .collect()
    }
}

/// How much two views show of the same surface: 1 from the same side, and nearly 0 at right angles.
fn overlap(one: Azimuth, other: Azimuth) -> f32 {
    let apart = one.turn_from(other) / ALIKE;
    libm::expf(-apart * apart / 2.0)
}
