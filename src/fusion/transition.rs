//! How likely the sensor is to have moved from one viewpoint to another.

use crate::geometry::Azimuth;

/// ln p(v(k) | v(k-1)). On an even ring it depends only on how many places ahead v(k) lies.
#[derive(Debug, Clone, PartialEq)]
pub struct Transition {
    logs: Vec<f32>,
}

impl Transition {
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
        let logs: Vec<f32> = (0..viewpoints).map(|ahead| (least - squared_miss(ahead)) / spread).collect();
        let log_total = libm::logf(logs.iter().map(|&log| libm::expf(log)).sum());
        Self { logs: logs.into_iter().map(|log| log - log_total).collect() }
    }

    /// Section 3.2.1: every move has probability 1/|V|.
    pub fn uniform(viewpoints: usize) -> Self {
        Self { logs: vec![-libm::logf(viewpoints as f32); viewpoints] }
    }

    /// The log probability of moving 0, 1, 2… places ahead.
    pub fn logs(&self) -> &[f32] {
        &self.logs
    }

    /// The log probability of one move.
    pub fn log(&self, from: usize, to: usize) -> f32 {
        self.logs[if from <= to { to - from } else { to + self.logs.len() - from }]
    }
}
