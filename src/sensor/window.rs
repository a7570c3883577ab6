//! The square around an object's mask, at a fixed resolution. It removes the object's size and place in the frame.

use super::projection::Projection;
use super::rasteriser::rasterise;
use super::{Frame, Image};
use crate::geometry::{Camera, Intrinsics, Object};
use serde::{Deserialize, Serialize};

/// The square is this much wider than the mask.
const MARGIN: f32 = 1.05;
/// Resampling does not blend across a step in depth of more than this many of its own radii.
const STEP_IN_RADII: f32 = 5.0;

/// A view cut to its object. A view that sees nothing is all zeros.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Window {
    /// The pinhole that would see just this square. Its centre may lie outside the image.
    pub intrinsics: Intrinsics,
    /// Depth in window widths, as wide as the window is at the object's mean depth. Zero on the background.
    pub depth: Image<f32>,
    /// That width, in the unit of the depth that was measured: object radii, if it was rendered.
    pub width: f32,
}

impl Window {
    /// Pixels across and down.
    pub const SIDE: usize = 128;

    /// Rasterises straight into the window, which agrees with [`Self::crop`] of the full frame and is faster.
    pub fn render(object: &Object, camera: &Camera) -> Self {
        let projection = Projection::new(object, camera);
        let intrinsics = square_around(projection.extent());
        Self::in_window_widths(intrinsics, rasterise::<false>(&projection, intrinsics).depth)
    }

    /// Cuts the window out of a segmented frame, with a tent filter that blends neither background nor another
    /// surface into a pixel.
    pub fn crop(frame: &Frame) -> Self {
        let source = frame.intrinsics;
        let intrinsics = square_around(mask_extent(frame));
        let radius = (source.focal / intrinsics.focal).max(1.0);
        let taps_along = |axis: usize, length: usize| -> Vec<Taps> {
            let place = |pixel: usize| (pixel as f32 - intrinsics.centre[axis]) / intrinsics.focal * source.focal;
            (0..Self::SIDE).map(|pixel| Taps::new(place(pixel) + source.centre[axis], radius, length)).collect()
        };
        let (across, down) = (taps_along(0, source.width), taps_along(1, source.height));
        let depth = Image::from_fn(Self::SIDE, Self::SIDE, |column, row| {
            resample(&frame.depth, &across[column], &down[row], STEP_IN_RADII * radius / source.focal)
        });
        Self::in_window_widths(intrinsics, depth)
    }

    /// Whether it sees nothing.
    pub fn is_empty(&self) -> bool {
        self.depth.pixels().iter().all(|&depth| depth == 0.0)
    }

    fn in_window_widths(intrinsics: Intrinsics, mut depth: Image<f32>) -> Self {
        // Column sums vectorise, and add in the same order on every machine.
        let (mut sums, mut counts) = ([0.0_f32; Self::SIDE], [0_u32; Self::SIDE]);
        for row in depth.pixels().as_chunks::<{ Self::SIDE }>().0 {
            for column in 0..Self::SIDE {
                sums[column] += row[column];
                counts[column] += u32::from(row[column] > 0.0);
            }
        }
        let seen: u32 = counts.iter().sum();
        let mut width = 0.0;
        if seen > 0 {
            let scale = intrinsics.focal / Self::SIDE as f32 * seen as f32 / sums.iter().sum::<f32>();
            depth.pixels_mut().iter_mut().for_each(|depth| *depth *= scale);
            width = 1.0 / scale;
        }
        Self { intrinsics, depth, width }
    }
}

/// The window's pinhole, given the least and greatest (x/z, y/z) of the mask.
fn square_around([min, max]: [[f32; 2]; 2]) -> Intrinsics {
    let side = (max[0] - min[0]).max(max[1] - min[1]) * MARGIN;
    if side <= 0.0 {
        return Intrinsics::around_unit_sphere(Window::SIDE);
    }
    let focal = Window::SIDE as f32 / side;
    let centre = [0, 1].map(|axis| (Window::SIDE as f32 - 1.0) / 2.0 - (min[axis] + max[axis]) / 2.0 * focal);
    Intrinsics { width: Window::SIDE, height: Window::SIDE, focal, centre }
}

fn mask_extent(frame: &Frame) -> [[f32; 2]; 2] {
    let (mut min, mut max) = ([f32::INFINITY; 2], [f32::NEG_INFINITY; 2]);
    for row in 0..frame.depth.height() {
        let seen = || frame.depth.row(row).iter();
        if let (Some(first), Some(last)) = (seen().position(|&z| z > 0.0), seen().rposition(|&z| z > 0.0)) {
            min = [min[0].min(first as f32 - 0.5), min[1].min(row as f32 - 0.5)];
            max = [max[0].max(last as f32 + 0.5), row as f32 + 0.5];
        }
    }
    [min, max].map(|[column, row]| frame.intrinsics.ray(column, row).xy().into())
}

/// The source pixels along one axis that a window pixel draws on.
struct Taps {
    nearest: Option<usize>,
    first: usize,
    weights: Vec<f32>,
}

impl Taps {
    fn new(place: f32, radius: f32, length: usize) -> Self {
        let nearest = (0.0..length as f32).contains(&(place + 0.5)).then_some((place + 0.5) as usize);
        let pixels = (place - radius).ceil() as usize..((place + radius).ceil() as usize).min(length);
        let first = pixels.start;
        Self { nearest, first, weights: pixels.map(|pixel| 1.0 - (pixel as f32 - place).abs() / radius).collect() }
    }
}

fn resample(depth: &Image<f32>, across: &Taps, down: &Taps, relative_step: f32) -> f32 {
    let nearest = across.nearest.zip(down.nearest).map_or(0.0, |(column, row)| depth.at(column, row));
    if nearest == 0.0 {
        return 0.0;
    }
    let (mut sum, mut total) = (0.0, 0.0);
    for (row, row_weight) in (down.first..).zip(&down.weights) {
        for (&z, weight) in depth.row(row)[across.first..].iter().zip(&across.weights) {
            let weight =
                if z > 0.0 && (z - nearest).abs() < relative_step * nearest { weight * row_weight } else { 0.0 };
            sum += weight * (z - nearest);
            total += weight;
        }
    }
    nearest + sum / total
}
