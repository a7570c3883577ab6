//! s1, the informativeness of one RGB-D frame (OLIVE, section 2.2).
//!
//! The paper names the four measures and defines none. Each is scaled to [0, 1] by a fixed constant, so a view's
//! value does not depend on which other views were taken.

use crate::geometry::{Camera, Intrinsics, Object, Rgb, Viewpoint};
use crate::sensor::{CapturedView, Frame, Image, normals};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_1_SQRT_2;

/// Pixels across the exploring camera's square frame.
const FRAME_SIDE: usize = CapturedView::SIDE;
/// A silhouette this many frame widths long scores 1. The unit sphere's is about 3.
const LONG_SILHOUETTE: f32 = 8.0;
/// Bins for depth and for curvature. An odd number puts flat surfaces in the middle of one.
const BINS: usize = 31;
/// Levels a colour channel.
const LEVELS: usize = 16;
/// Colours with this entropy score 1.
const RICH_COLOUR_BITS: f32 = 6.0;

/// The frame that an exploring camera takes from a viewpoint, `distance` object radii away.
pub fn capture(object: &Object, viewpoint: Viewpoint, distance: f32) -> Frame {
    Frame::render(
        object,
        &Camera::orbiting(Intrinsics::around_unit_sphere_from(FRAME_SIDE, distance), viewpoint, distance),
    )
}

/// One of s1's parts. Its number is its place in [`Measures`] and [`Weights`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::VariantArray)]
pub enum Measure {
    /// The length of the mask's outline, holes included.
    Silhouette,
    /// 1 - Σh² over the histogram of depths.
    Depth,
    /// The entropy of the histogram of mean curvature.
    Curvature,
    /// The entropy of the histogram of colours.
    Colour,
}

impl Measure {
    /// Its name in the paper.
    pub fn label(self) -> &'static str {
        match self {
            Self::Silhouette => "Silhouette length",
            Self::Depth => "Depth distribution",
            Self::Curvature => "Curvature entropy",
            Self::Colour => "Colour entropy",
        }
    }
}

/// Each [`Measure`] of a frame, from 0 to 1.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Measures(pub [f32; 4]);

/// How much each [`Measure`] counts. Only their ratios matter.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Weights(pub [f32; 4]);

impl Default for Weights {
    fn default() -> Self {
        Self([1.0; 4])
    }
}

impl Measures {
    /// s1: the weighted average, or zero if nothing has weight.
    pub fn goodness(self, weights: Weights) -> f32 {
        let weighted: f32 = self.0.iter().zip(weights.0).map(|(measure, weight)| measure * weight).sum();
        weighted / weights.0.iter().sum::<f32>().max(f32::MIN_POSITIVE)
    }
}

/// A frame's measures, and what they were computed from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Analysis {
    /// The frame after segmentation.
    pub frame: Frame,
    /// The length of outline that passes the upper left corner of each pixel.
    pub outline: Image<f32>,
    /// Signed square root of mean curvature, from -1 (hollow) to 1 (bulging).
    pub curvature: Image<f32>,
    /// Shares of the mask from near to far, across the unit sphere.
    pub depth_histogram: Vec<f32>,
    /// Shares of the mask by [`Self::curvature`].
    pub curvature_histogram: Vec<f32>,
    /// The colours that occur, with their shares of the mask.
    pub colour_histogram: Vec<(Rgb, f32)>,
    /// The result.
    pub measures: Measures,
}

impl Analysis {
    /// Measures the frame that [`capture`] takes from the usual distance.
    pub fn of_object(object: &Object, viewpoint: Viewpoint) -> Self {
        Self::new(capture(object, viewpoint, Camera::DISTANCE), Camera::DISTANCE)
    }

    /// Measures the object in a real frame.
    pub fn of_captured(view: &CapturedView) -> Self {
        Self::new(view.frame.clone(), view.distance)
    }

    /// Segments a frame from [`capture`] by depth and measures it. It knows only the frame and the working distance.
    pub fn new(frame: Frame, distance: f32) -> Self {
        let nearest = distance - 1.0;
        let frame = frame.segmented(nearest - 1e-3..=nearest + 2.001);
        let (outline, curvature) = (outline(&frame.depth), curvature(&frame));

        let bin = |fraction: f32| ((fraction * BINS as f32) as usize).min(BINS - 1);
        let depth_histogram = histogram(&frame.depth, &frame.depth, BINS, |depth| bin((depth - nearest) / 2.0));
        let curvature_histogram = histogram(&frame.depth, &curvature, BINS, |value| bin((value + 1.0) / 2.0));
        let colour_shares = frame
            .colour
            .as_ref()
            .map_or_else(Vec::new, |colour| histogram(&frame.depth, colour, LEVELS.pow(3), colour_bin));

        let spread = depth_histogram.iter().map(|share| share * (1.0 - share)).sum::<f32>();
        let measures = [
            outline.pixels().iter().sum::<f32>() / frame.depth.width() as f32 / LONG_SILHOUETTE,
            spread / (1.0 - 1.0 / BINS as f32),
            entropy_bits(&curvature_histogram) / libm::log2f(BINS as f32),
            entropy_bits(&colour_shares) / RICH_COLOUR_BITS,
        ];
        let occurring = colour_shares.into_iter().enumerate().filter(|&(_, share)| share > 0.0);
        let colour_histogram = occurring.map(|(bin, share)| (bin_colour(bin), share)).collect();
        let measures = Measures(measures.map(|measure| measure.min(1.0)));
        Self { frame, outline, curvature, depth_histogram, curvature_histogram, colour_histogram, measures }
    }
}

/// Marching squares, whose diagonals measure a slanted edge within 8% where counting pixel sides is off by 41%.
fn outline(depth: &Image<f32>) -> Image<f32> {
    let mask = depth.map(|depth| u8::from(depth > 0.0)).padded(1);
    let mut lengths = Image::blank(depth.width() + 1, depth.height() + 1);
    for row in 0..lengths.height() {
        let squares = mask.row(row).array_windows().zip(mask.row(row + 1).array_windows());
        for (length, (&[a, b], &[c, d])) in lengths.row_mut(row).iter_mut().zip(squares) {
            *length = match a + b + c + d {
                1 | 3 => FRAC_1_SQRT_2,
                2 if a == d => 2.0 * FRAC_1_SQRT_2,
                2 => 1.0,
                _ => 0.0,
            };
        }
    }
    lengths
}

/// The divergence of the normals between neighbours on the mask. The square root spreads the many small values.
fn curvature(frame: &Frame) -> Image<f32> {
    let [across, down, _] = normals(&frame.depth, &frame.intrinsics);
    let (width, height) = (frame.depth.width(), frame.depth.height());
    let mut curvature = Image::blank(width, height);
    for row in 0..height - 1 {
        let (depth, depth_below) = (&frame.depth.row(row)[..width], &frame.depth.row(row + 1)[..width]);
        let (across, down, down_below) =
            (&across.row(row)[..width], &down.row(row)[..width], &down.row(row + 1)[..width]);
        for (column, value) in curvature.row_mut(row)[..width - 1].iter_mut().enumerate() {
            let divergence = (across[column + 1] - across[column] + down_below[column] - down[column]) / 2.0;
            let inside = depth[column] * depth[column + 1] * depth_below[column] > 0.0;
            *value = if inside { divergence.abs().sqrt().copysign(divergence).clamp(-1.0, 1.0) } else { 0.0 };
        }
    }
    curvature
}

/// Shares of the pixels that have a depth; all zero if there are none.
fn histogram<T: Copy + Default>(
    depth: &Image<f32>,
    image: &Image<T>,
    bins: usize,
    bin: impl Fn(T) -> usize,
) -> Vec<f32> {
    let mut counts = vec![0_u32; bins];
    for (_, &pixel) in depth.pixels().iter().zip(image.pixels()).filter(|&(&depth, _)| depth > 0.0) {
        counts[bin(pixel)] += 1;
    }
    let total = counts.iter().sum::<u32>().max(1) as f32;
    counts.into_iter().map(|count| count as f32 / total).collect()
}

fn colour_bin(colour: Rgb) -> usize {
    colour.into_iter().fold(0, |bin, channel| bin * LEVELS + usize::from(channel) * LEVELS / 256)
}

fn bin_colour(bin: usize) -> Rgb {
    [bin / LEVELS / LEVELS, bin / LEVELS, bin].map(|level| ((level % LEVELS * 256 + 128) / LEVELS) as u8)
}

fn entropy_bits(shares: &[f32]) -> f32 {
    shares.iter().filter(|&&share| share > 0.0).fold(0.0, |bits, &share| bits - share * libm::log2f(share))
}
