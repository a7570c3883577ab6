//! The fusion paper's baseline descriptor (Fig. 3): moments of the wavelet bands of a normal image.

use super::{Bands, Wavelet, bilateral};
use crate::sensor::{Image, Normals, Window, normals};
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

/// The descriptor's settings.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct WaveletMoments {
    /// The wavelet.
    pub wavelet: Wavelet,
    /// How often the approximation is split, from 1 to [`Self::MAX_LEVELS`].
    pub levels: usize,
}

/// On the validation split a sixth level adds about three points of recall from one view.
impl Default for WaveletMoments {
    fn default() -> Self {
        Self { wavelet: Wavelet::Haar, levels: 6 }
    }
}

/// Everything that is computed on the way from a window to its descriptor.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WaveletStages {
    /// The depth after the bilateral filter.
    pub filtered: Image<f32>,
    /// Its normals.
    pub normals: Normals,
    /// For each normal channel, the bands of each level from the finest.
    pub pyramids: [Vec<Bands>; 3],
    /// Mean, standard deviation and skewness, for each band of each level of each channel.
    pub values: Vec<f32>,
}

impl WaveletMoments {
    /// The last level's bands are then 2×2, the smallest with a spread.
    pub const MAX_LEVELS: usize = 6;

    /// Three channels, four bands a level and three moments a band.
    pub fn length(self) -> usize {
        3 * self.levels * 4 * 3
    }

    /// Runs the pipeline.
    pub fn stages(self, window: &Window) -> WaveletStages {
        let filtered = bilateral(window);
        let normals = normals(&filtered, &window.intrinsics);
        let pyramids = normals.each_ref().map(|channel| self.pyramid(channel));
        let level = Level::new();
        let bands = pyramids.iter().flatten().flatten();
        let values = bands.flat_map(|band| dispatch!(level, simd => moments(simd, band.pixels()))).collect();
        WaveletStages { filtered, normals, pyramids, values }
    }

    fn pyramid(self, channel: &Image<f32>) -> Vec<Bands> {
        let mut pyramid: Vec<Bands> = Vec::with_capacity(self.levels);
        for _ in 0..self.levels {
            let approximation = pyramid.last().map_or(channel, |bands| &bands[0]);
            pyramid.push(self.wavelet.split(approximation));
        }
        pyramid
    }
}

/// Sums are kept in this many parts on every machine, so that they round alike.
const PARTS: usize = 16;

/// Mean, standard deviation and cube root of the third central moment of the absolute coefficients. Signed
/// coefficients would average near zero, and a Canberra term is 1 whenever signs differ.
#[simd]
fn moments<S: Simd>(simd: S, band: &[f32]) -> [f32; 3] {
    let (chunks, rest) = band.as_chunks::<PARTS>();
    let rest = || rest.iter().map(|value| value.abs());
    let [mut sums, mut squares, mut cubes] = [f32x16::splat(simd, 0.0); 3];
    for chunk in chunks {
        sums += f32x16::load_array_ref(simd, chunk).abs();
    }
    let mean = total(sums.as_slice(), rest()) / band.len() as f32;
    for chunk in chunks {
        let deviation = f32x16::load_array_ref(simd, chunk).abs() - mean;
        squares += deviation * deviation;
        cubes += deviation * deviation * deviation;
    }
    let variance = total(squares.as_slice(), rest().map(|size| (size - mean) * (size - mean))) / band.len() as f32;
    let third =
        total(cubes.as_slice(), rest().map(|size| (size - mean) * (size - mean) * (size - mean))) / band.len() as f32;
    [mean, variance.sqrt(), libm::cbrtf(third)]
}

#[inline(always)]
fn total(parts: &[f32], rest: impl Iterator<Item = f32>) -> f32 {
    parts.iter().copied().chain(rest).sum()
}
