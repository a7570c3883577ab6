//! The choices behind a verdict, shared by the page and the command line so that a seed means the same in both.

use super::Sighting;
use crate::fusion::{DEFAULT_SIGMA, Fused, Observation, Scheme, odometry};
use crate::geometry::{Azimuth, Ring};
use crate::planning::Policy;
use crate::random::generator;
use serde::{Deserialize, Serialize};

/// How many views are taken unless the person says otherwise: the most that the paper fuses.
pub const DEFAULT_VIEWS: usize = 6;

/// How views are chosen and fused.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The order of views.
    pub policy: Policy,
    /// How they are fused.
    pub scheme: Scheme,
    /// σ of Eq. 3: how many degrees of odometry error the model allows for.
    pub sigma: f32,
    /// How many degrees of error each move truly has, as a standard deviation.
    pub odometry_noise: f32,
    /// Decides the views and the errors.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            policy: Policy::default(),
            scheme: Scheme::default(),
            sigma: DEFAULT_SIGMA,
            odometry_noise: 0.0,
            seed: 0,
        }
    }
}

impl Settings {
    /// The places on the ring to look from, in order.
    pub fn places(&self, ring: Ring, count: usize) -> Vec<usize> {
        self.policy.choose(ring.size, count, &mut generator(self.seed, "views"))
    }

    /// Fuses views in the order taken. `None` if none of them saw anything.
    pub fn fuse<'a>(&self, sightings: impl IntoIterator<Item = &'a Sighting>) -> Option<Fused> {
        let (path, likelihoods): (Vec<Azimuth>, Vec<_>) =
            sightings.into_iter().map(|sighting| (sighting.viewpoint.azimuth, &sighting.likelihood)).unzip();
        let reported = odometry(&path, self.odometry_noise, &mut generator(self.seed, "odometry"));
        let views =
            likelihoods.into_iter().zip(reported).map(|(likelihood, azimuth)| Observation { likelihood, azimuth });
        self.scheme.fuse(&views.collect::<Vec<_>>(), self.sigma)
    }
}
