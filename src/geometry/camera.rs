//! The pinhole camera. Its frame is OpenCV's: X right, Y down, Z forward, and pixel centres at whole numbers.

use super::Viewpoint;
use nalgebra::{IsometryMatrix3, Matrix3, Rotation3, Translation3, Vector3};
use serde::{Deserialize, Serialize};

/// A pinhole with square pixels.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Intrinsics {
    /// Pixels across.
    pub width: usize,
    /// Pixels down.
    pub height: usize,
    /// The focal length in pixels.
    pub focal: f32,
    /// The column and row of the optical axis.
    pub centre: [f32; 2],
}

impl Intrinsics {
    /// The depth camera of the first Kinect, which the fusion paper simulates.
    pub const KINECT: Self = Self { width: 640, height: 480, focal: 525.0, centre: [319.5, 239.5] };

    /// A square image that the unit sphere just fits into, seen from [`Camera::DISTANCE`].
    pub fn around_unit_sphere(side: usize) -> Self {
        Self::around_unit_sphere_from(side, Camera::DISTANCE)
    }

    /// The same from any distance over 1.
    pub fn around_unit_sphere_from(side: usize, distance: f32) -> Self {
        let focal = 0.49 * side as f32 * (distance * distance - 1.0).sqrt();
        Self { width: side, height: side, focal, centre: [(side as f32 - 1.0) / 2.0; 2] }
    }

    /// The point at depth 1 that a pixel sees.
    #[inline]
    pub fn ray(&self, column: f32, row: f32) -> Vector3<f32> {
        Vector3::new((column - self.centre[0]) / self.focal, (row - self.centre[1]) / self.focal, 1.0)
    }
}

/// A pinhole at a place.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Camera {
    /// How it projects.
    pub intrinsics: Intrinsics,
    /// Where it is.
    pub camera_from_world: IsometryMatrix3<f32>,
}

impl Camera {
    /// The distance from the object's centre, in object radii, at which the unit sphere fits a Kinect's frame.
    pub const DISTANCE: f32 = 2.6;

    /// An upright camera that looks at the origin from `distance` away.
    pub fn orbiting(intrinsics: Intrinsics, viewpoint: Viewpoint, distance: f32) -> Self {
        let forward = -viewpoint.direction();
        let (sin, cos) = libm::sincosf(viewpoint.azimuth.degrees().to_radians());
        let right = Vector3::new(-sin, cos, 0.0);
        let axes = Matrix3::from_columns(&[right, forward.cross(&right), forward]);
        let rotation = Rotation3::from_matrix_unchecked(axes.transpose());
        let camera_from_world = IsometryMatrix3::from_parts(Translation3::new(0.0, 0.0, distance), rotation);
        Self { intrinsics, camera_from_world }
    }

    /// A Kinect at [`Self::DISTANCE`].
    pub fn kinect(viewpoint: Viewpoint) -> Self {
        Self::orbiting(Intrinsics::KINECT, viewpoint, Self::DISTANCE)
    }
}
