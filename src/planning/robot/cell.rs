//! A robot's camera and its reach.

use super::Workpiece;
use crate::geometry::{Azimuth, Camera, Intrinsics, Viewpoint};
use serde::{Deserialize, Serialize};

const LARGEST_SIDE: usize = 8192;
/// A part that spans fewer pixels cannot be learnt, and most likely has the wrong unit.
const LEAST_PIXELS: f32 = 16.0;

/// A camera that looks at the middle of the part from a fixed distance.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// How it projects.
    pub intrinsics: Intrinsics,
    /// The working distance in metres.
    pub distance: f32,
    /// The lowest and highest degrees above the horizon that it reaches.
    pub elevation: [f32; 2],
    /// The azimuths that it reaches, from the first anticlockwise to the second.
    pub azimuth: [f32; 2],
}

impl Default for Cell {
    /// A Kinect that goes all round and above an object of 1 m radius.
    fn default() -> Self {
        Self {
            intrinsics: Intrinsics::KINECT,
            distance: Camera::DISTANCE,
            elevation: [0.0, 90.0],
            azimuth: [0.0, 360.0],
        }
    }
}

/// Why a cell cannot do a job.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum CellError {
    #[error(
        "the camera needs a focal length above zero, a centre within its image, and at most {LARGEST_SIDE} pixels a side"
    )]
    Intrinsics,
    #[error(
        "{name} is {diameter:.3} m across and does not fit the camera's image; check its unit, or work from \
         {least:.3} m or more"
    )]
    TooNear { name: String, diameter: f32, least: f32 },
    #[error(
        "{name} is {diameter:.4} m across and would span under {LEAST_PIXELS} pixels; check its unit, or work from \
         {most:.3} m or less"
    )]
    TooFar { name: String, diameter: f32, most: f32 },
    #[error(
        "only {reachable} views lie within reach and above the table, and {budget} are asked for; widen the angles"
    )]
    OutOfReach { reachable: usize, budget: usize },
}

impl Cell {
    /// Whether the camera can stand at a viewpoint. It never goes under the table, whatever its angles allow.
    pub fn reaches(&self, viewpoint: Viewpoint, part: &Workpiece) -> bool {
        let [from, to] = self.azimuth;
        let past_start = |degrees: f32| Azimuth::new(degrees - from).degrees();
        (self.elevation[0]..=self.elevation[1]).contains(&viewpoint.elevation)
            && (to - from >= 360.0 || past_start(viewpoint.azimuth.degrees()) <= past_start(to))
            && viewpoint.direction().z * self.distance > part.table_height()
    }

    /// Checks that a part is seen whole, and large enough, from every side.
    pub fn check(&self, part: &Workpiece) -> Result<(), CellError> {
        let Intrinsics { width, height, focal, centre: [x, y] } = self.intrinsics;
        let margins = [x, y, width as f32 - 1.0 - x, height as f32 - 1.0 - y];
        if !(focal.is_finite()
            && focal > 0.0
            && margins.iter().all(|&margin| margin > 0.0)
            && width.max(height) <= LARGEST_SIDE)
        {
            return Err(CellError::Intrinsics);
        }
        // From this far away the part's bounding sphere has a radius of so many pixels.
        let distance_for = |pixels: f32| part.radius * libm::hypotf(1.0, focal / pixels);
        let (least, most) =
            (distance_for(margins.into_iter().fold(f32::MAX, f32::min)), distance_for(LEAST_PIXELS / 2.0));
        let (name, diameter) = (part.name.clone(), 2.0 * part.radius);
        match self.distance {
            distance if distance > most => Err(CellError::TooFar { name, diameter, most }),
            distance if distance >= least => Ok(()),
            _ => Err(CellError::TooNear { name, diameter, least }),
        }
    }
}
