//! One exposure of the camera.

use super::Image;
use super::projection::Projection;
use super::rasteriser::rasterise;
use super::shading::shade;
use crate::geometry::{Camera, Intrinsics, Object, Rgb};
use serde::{Deserialize, Serialize};
use std::ops::RangeInclusive;

/// A depth image, perhaps with colour.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// How it was projected.
    pub intrinsics: Intrinsics,
    /// Distance along the optical axis. Zero means that nothing was measured.
    pub depth: Image<f32>,
    /// The colour image, pixel for pixel.
    pub colour: Option<Image<Rgb>>,
}

impl Frame {
    /// Renders depth alone.
    pub fn render_depth(object: &Object, camera: &Camera) -> Self {
        let projection = Projection::new(object, camera);
        let depth = rasterise::<false>(&projection, camera.intrinsics).depth;
        Self { intrinsics: camera.intrinsics, depth, colour: None }
    }

    /// Renders depth and shaded colour on a black background.
    pub fn render(object: &Object, camera: &Camera) -> Self {
        let raster = rasterise::<true>(&Projection::new(object, camera), camera.intrinsics);
        let colour = Some(shade(object, camera, &raster));
        Self { intrinsics: camera.intrinsics, depth: raster.depth, colour }
    }

    /// Segments by depth: what lies outside `range` becomes background.
    pub fn segmented(mut self, range: RangeInclusive<f32>) -> Self {
        for depth in self.depth.pixels_mut() {
            *depth = if range.contains(depth) { *depth } else { 0.0 };
        }
        self
    }
}
