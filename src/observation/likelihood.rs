//! Eq. 1: from distances to a value for each state.

use crate::log_sum_exp;
use serde::{Deserialize, Serialize};

/// A distance of zero counts as this, which is under half the least distance between two different codes.
const LEAST_DISTANCE: f32 = 0.02;

/// ω, a hidden state: a class seen from a viewpoint of the ring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct State {
    /// The class's place in the library's list.
    pub class: usize,
    /// The viewpoint's place on the ring.
    pub viewpoint: usize,
}

impl State {
    /// The state at a place in a list that runs class by class.
    pub fn at(place: usize, viewpoints: usize) -> Self {
        Self { class: place / viewpoints, viewpoint: place % viewpoints }
    }
}

/// ln P(ω | x) for every state, class by class. The values sum to 1 and rank the states, but Eq. 1's are no
/// confidence: the largest is often near 0.01 when the class is beyond doubt.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Likelihood {
    viewpoints: usize,
    #[serde(with = "crate::packed")]
    logs: Vec<f32>,
}

impl Likelihood {
    /// Eq. 1: each state's share is inversely proportional to its nearest view's distance.
    pub fn from_distances(viewpoints: usize, distances: impl IntoIterator<Item = f32>) -> Self {
        Self::from_weights(viewpoints, distances.into_iter().map(|distance| 1.0 / distance.max(LEAST_DISTANCE)))
    }

    /// Shares in proportion to finite weights of zero or more. If all are zero, no state is preferred.
    pub fn from_weights(viewpoints: usize, weights: impl IntoIterator<Item = f32>) -> Self {
        let mut logs: Vec<f32> = weights.into_iter().collect();
        let (total, even) = (logs.iter().sum::<f32>(), 1.0 / logs.len() as f32);
        logs.iter_mut().for_each(|value| *value = libm::logf(if total > 0.0 { *value / total } else { even }));
        Self { viewpoints, logs }
    }

    /// Shares in proportion to the exponentials of `logits`.
    pub fn from_logits(viewpoints: usize, logits: &[f32]) -> Self {
        let total = log_sum_exp(logits);
        Self { viewpoints, logs: logits.iter().map(|logit| logit - total).collect() }
    }

    /// No state is preferred.
    pub fn even(classes: usize, viewpoints: usize) -> Self {
        Self::from_weights(viewpoints, vec![1.0; classes * viewpoints])
    }

    /// Each value to a power, which sharpens or flattens them. They no longer sum to 1.
    pub fn raised(&self, power: f32) -> Self {
        Self { viewpoints: self.viewpoints, logs: self.logs.iter().map(|log| log * power).collect() }
    }

    /// Each class's log value, summed over its viewpoints.
    pub fn class_logs(&self) -> impl Iterator<Item = f32> {
        self.logs.chunks(self.viewpoints).map(log_sum_exp)
    }

    /// |V|, the states a class.
    pub fn viewpoints(&self) -> usize {
        self.viewpoints
    }

    /// |S|, the number of classes.
    pub fn classes(&self) -> usize {
        self.logs.len() / self.viewpoints
    }

    /// Every state's log value.
    pub fn logs(&self) -> &[f32] {
        &self.logs
    }

    /// One class's log values around the ring.
    pub fn of_class(&self, class: usize) -> &[f32] {
        &self.logs[class * self.viewpoints..][..self.viewpoints]
    }

    /// Eq. 10: the likeliest state, and its log value.
    pub fn best(&self) -> (State, f32) {
        let (place, log) = crate::first_largest(self.logs.iter().copied());
        (State::at(place, self.viewpoints), log)
    }

    /// Whether some state is preferred to another. A view that sees nothing prefers none.
    pub fn is_informative(&self) -> bool {
        self.logs.iter().any(|&log| log != self.logs[0])
    }

    /// Eq. 11: Shannon's entropy in nats.
    pub fn entropy(&self) -> f32 {
        -self.logs.iter().filter(|log| log.is_finite()).map(|&log| libm::expf(log) * log).sum::<f32>()
    }
}
