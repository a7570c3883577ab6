//! Directions from which the object is seen.

use nalgebra::{Matrix3, Rotation3, Vector3};
use serde::{Deserialize, Serialize};

/// An angle about the up axis in degrees, from +X towards +Y, kept in [0, 360).
///
/// ```
/// use vantage::geometry::Azimuth;
/// assert_eq!(Azimuth::new(-18.0).degrees(), 342.0);
/// assert_eq!(Azimuth::new(10.0).turn_from(Azimuth::new(350.0)), 20.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "f32")]
pub struct Azimuth(f32);

impl Azimuth {
    /// Wraps any angle.
    pub fn new(degrees: f32) -> Self {
        // A remainder is slow, and most angles need none.
        let within_a_turn = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
        let positive = if within_a_turn < 0.0 { within_a_turn + 360.0 } else { within_a_turn };
        // A tiny negative angle rounds up to 360.
        Self(if positive == 360.0 { 0.0 } else { positive })
    }

    /// The angle in [0, 360).
    pub fn degrees(self) -> f32 {
        self.0
    }

    /// The turn about Z that takes +X here.
    pub fn rotation(self) -> Rotation3<f32> {
        let (sin, cos) = libm::sincosf(self.0.to_radians());
        Rotation3::from_matrix_unchecked(Matrix3::new(cos, -sin, 0.0, sin, cos, 0.0, 0.0, 0.0, 1.0))
    }

    /// The shortest signed turn from `start` to here, in [-180, 180).
    pub fn turn_from(self, start: Self) -> f32 {
        let turn = Self::new(self.0 - start.0).0;
        if turn >= 180.0 { turn - 360.0 } else { turn }
    }
}

impl From<f32> for Azimuth {
    fn from(degrees: f32) -> Self {
        Self::new(degrees)
    }
}

/// A direction from the object's centre to the camera.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Viewpoint {
    /// The angle about the up axis.
    pub azimuth: Azimuth,
    /// Degrees above the horizon, from -90 to 90.
    pub elevation: f32,
}

impl Viewpoint {
    /// A viewpoint from two angles in degrees.
    pub fn new(azimuth: f32, elevation: f32) -> Self {
        Self { azimuth: Azimuth::new(azimuth), elevation }
    }

    /// The unit vector towards the camera.
    pub fn direction(self) -> Vector3<f32> {
        let (sin_azimuth, cos_azimuth) = libm::sincosf(self.azimuth.degrees().to_radians());
        let (sin_elevation, cos_elevation) = libm::sincosf(self.elevation.to_radians());
        Vector3::new(cos_elevation * cos_azimuth, cos_elevation * sin_azimuth, sin_elevation)
    }

    /// Degrees of arc along a sequence of viewpoints.
    pub fn travel(viewpoints: impl IntoIterator<Item = Self>) -> f32 {
        let viewpoints: Vec<Self> = viewpoints.into_iter().collect();
        viewpoints.array_windows().fold(0.0, |travel, [from, to]| travel + from.angle_to(*to))
    }

    /// The great-circle angle to another viewpoint, in degrees.
    pub fn angle_to(self, other: Self) -> f32 {
        let (a, b) = (self.direction(), other.direction());
        libm::atan2f(a.cross(&b).norm(), a.dot(&b)).to_degrees()
    }
}
