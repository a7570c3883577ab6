//! A frame from a real sensor, before anything is cut out of it.

use super::Image;
use crate::geometry::{Intrinsics, Rgb};
use nalgebra::{IsometryMatrix3, Vector3};
use serde::{Deserialize, Serialize};

/// Frames wider than this are thinned out: a window has only 128 pixels across.
const WIDEST: usize = 1280;
/// Neighbouring pixels lie on one surface if their depths differ by less than this share.
const STEP: f32 = 0.025;

/// A real pinhole, whose pixels need not be square.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Lens {
    /// fx and fy, in pixels.
    pub focal: [f32; 2],
    /// cx and cy: the column and row of the optical axis.
    pub centre: [f32; 2],
}

impl Lens {
    /// The point at depth 1 that a pixel sees.
    #[inline]
    pub fn ray(&self, column: f32, row: f32) -> Vector3<f32> {
        Vector3::new((column - self.centre[0]) / self.focal[0], (row - self.centre[1]) / self.focal[1], 1.0)
    }

    /// The column and row at which a point appears.
    pub fn pixel(&self, point: Vector3<f32>) -> [f32; 2] {
        [0, 1].map(|axis| point[axis] / point.z * self.focal[axis] + self.centre[axis])
    }
}

impl From<Intrinsics> for Lens {
    fn from(intrinsics: Intrinsics) -> Self {
        Self { focal: [intrinsics.focal; 2], centre: intrinsics.centre }
    }
}

/// What a sensor measured, in the camera's frame: X right, Y down and Z forward.
#[derive(Debug, Clone, PartialEq)]
pub struct Exposure {
    /// How it was projected.
    pub lens: Lens,
    /// Metres along the optical axis. Zero means that nothing was measured.
    pub depth: Image<f32>,
    /// The colour image, pixel for pixel.
    pub colour: Option<Image<Rgb>>,
    /// Where the camera stood, in metres, if that is known.
    pub world_from_camera: Option<IsometryMatrix3<f32>>,
}

impl Exposure {
    /// The point that a pixel saw, by the pixel's place in reading order.
    #[inline]
    pub fn point(&self, pixel: usize) -> Vector3<f32> {
        let width = self.depth.width();
        self.lens.ray((pixel % width) as f32, (pixel / width) as f32) * self.depth.pixels()[pixel]
    }

    /// Thins out a very large frame, and closes holes one pixel wide. Depth that has been mapped into a colour camera
    /// is criss-crossed by such holes.
    pub fn tidied(mut self) -> Self {
        let stride = self.depth.width().max(self.depth.height()).div_ceil(WIDEST);
        self.lens.focal = self.lens.focal.map(|focal| focal / stride as f32);
        self.lens.centre = self.lens.centre.map(|centre| centre / stride as f32);
        self.depth = thinned(&self.depth, stride);
        self.colour = self.colour.map(|colour| thinned(&colour, stride));

        let width = self.depth.width();
        let depths = self.depth.pixels_mut();
        for reach in [1, width] {
            for pixel in reach..depths.len().saturating_sub(reach) {
                let (before, after) = (depths[pixel - reach], depths[pixel + reach]);
                if depths[pixel] == 0.0 && on_one_surface(before, after) {
                    depths[pixel] = before.midpoint(after);
                }
            }
        }
        self
    }
}

/// Whether two neighbouring pixels both have a depth, with no step between them.
#[inline]
pub(super) fn on_one_surface(depth: f32, other: f32) -> bool {
    (depth - other).abs() < STEP * depth
}

fn thinned<T: Copy + Default>(image: &Image<T>, stride: usize) -> Image<T> {
    let (width, height) = (image.width().div_ceil(stride), image.height().div_ceil(stride));
    Image::from_fn(width, height, |column, row| image.at(column * stride, row * stride))
}
