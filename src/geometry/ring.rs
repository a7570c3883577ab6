//! The fusion paper's ring of cameras (Fig. 1).

use super::Viewpoint;
use serde::{Deserialize, Serialize};

/// Evenly spaced viewpoints at one pitch. The first lies on +X.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Ring {
    /// |V|, the number of viewpoints.
    pub size: usize,
    /// Degrees above the horizon.
    pub pitch: f32,
}

impl Default for Ring {
    fn default() -> Self {
        Self { size: 20, pitch: 30.0 }
    }
}

impl Ring {
    /// Viewpoint `index`, at θ = 360° · index / |V|.
    pub fn viewpoint(self, index: usize) -> Viewpoint {
        Viewpoint::new(360.0 * index as f32 / self.size as f32, self.pitch)
    }

    /// Every viewpoint in order.
    pub fn viewpoints(self) -> impl Iterator<Item = Viewpoint> {
        (0..self.size).map(move |index| self.viewpoint(index))
    }
}
