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

impl std::fmt::Display for Points {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Bounds { min, max } = self.bounds();
        let [min, max] = [min, max].map(|corner| corner.map(|coordinate| coordinate as f32));
        write!(formatter, "{} points with an area of 0, from {min:?} to {max:?}", self.positions.len())
    }
}

impl Points {
    /// The box around them.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.positions.iter().copied())
    }
}
