//! How likely the sensor is to have moved from one viewpoint to another.

use crate::geometry::Azimuth;
use std::sync::Arc;

/// Viewpoints whose scores a trellis keeps in registers together.
pub(super) const BLOCK: usize = 24;

/// ln p(v(k) | v(k-1)). On an even ring it depends only on how many places ahead v(k) lies.
#[derive(Debug, Clone, PartialEq)]
pub struct Transition {
    /// For each number of places ahead, twice round the ring and padded by a [`BLOCK`], so that no reader has to wrap.
    logs: Arc<[f32]>,
}

impl Transition {
    fn new(logs: &[f32]) -> Self {
        Self { logs: [logs, logs, &[0.0; BLOCK]].concat().into() }
    }

    /// Eq. 3: a Gaussian with deviation `sigma` on the difference between the measured `turn` and the viewpoints'
    /// own, all in degrees, scaled to sum to 1. The difference is wrapped. The printed equation does not wrap it, and
    /// would then favour paths that start at the object's front.
    pub fn dependent(viewpoints: usize, turn: f32, sigma: f32) -> Self {
        let squared_miss = |ahead: usize| {
            let miss = Azimuth::new(turn).turn_from(Azimuth::new(360.0 * ahead as f32 / viewpoints as f32));
            miss * miss
        };
        // Relative to the best move, so that a small σ does not underflow.
        let least = (0..viewpoints).map(squared_miss).fold(f32::INFINITY, f32::min);
        let spread = (2.0 * sigma * sigma).max(f32::MIN_POSITIVE);
        let mut logs: Vec<f32> = (0..viewpoints).map(|ahead| (least - squared_miss(ahead)) / spread).collect();
        let log_total = libm::logf(logs.iter().map(|&log| libm::expf(log)).sum());
        logs.iter_mut().for_each(|log| *log -= log_total);
        Self::new(&logs)
    }

    /// Section 3.2.1: every move has probability 1/|V|.
    pub fn uniform(viewpoints: usize) -> Self {
        Self::new(&vec![-libm::logf(viewpoints as f32); viewpoints])
    }

    /// The log probability of moving 0, 1, 2… places ahead.
    #[inline]
    pub fn logs(&self) -> &[f32] {
        &self.logs[..(self.logs.len() - BLOCK) / 2]
    }

    /// The log probability of one move.
    #[inline]
    pub fn log(&self, from: usize, to: usize) -> f32 {
        self.logs[self.logs().len() + to - from]
    }

    /// For viewpoint 0, 1, 2…, the log probabilities of moving from it to `to` and the viewpoints after that.
    #[inline(always)]
    pub(super) fn arrivals(&self, to: usize) -> impl Iterator<Item = &[f32; BLOCK]> {
        self.logs[to + 1..][..self.logs().len() + BLOCK - 1].array_windows().rev()
    }
}
