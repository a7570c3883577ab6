//! What a mesh file without faces holds.

use crate::geometry::{Bounds, Rgb};

/// A point cloud in the file's own coordinates. There is at least one point, and all are finite.
#[derive(Debug, Clone, PartialEq)]
pub struct Points {
    /// The places.
    pub positions: Vec<[f64; 3]>,
    /// A colour for each, if the file gives any.
    pub colours: Option<Vec<Rgb>>,
}

impl Points {
    /// The box around them.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.positions.iter().copied())
    }
}
