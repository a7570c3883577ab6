//! What a mesh file without faces holds.

use super::{MeshFile, MeshFileError, MeshProblem};
use crate::geometry::{Bounds, Rgb};
use crate::sensor::{FEWEST_POINTS, splat};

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

impl MeshFileError {
    /// If the only fault is that the file is a cloud, its points as discs. Too few points stay an error.
    pub fn splatted(self) -> Result<MeshFile, Self> {
        let MeshProblem::OnlyPoints(points @ Points { positions, colours }) = &self.problem else { return Err(self) };
        let (count, cloud) = (positions.len(), Some(points.bounds()));
        let mesh = (count >= FEWEST_POINTS).then(|| splat(positions, colours.as_deref()).ok()).flatten().ok_or(self)?;
        let warning = format!("It has no faces, so its {count} points are drawn as small discs.");
        Ok(MeshFile { mesh, up: None, in_metres: false, warnings: vec![warning], cloud })
    }
}
