//! One level of the two-dimensional discrete wavelet transform.

use crate::sensor::Image;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_1_SQRT_2;
use std::ops::{Add, Mul, Sub};

/// A level's approximation, then its horizontal, vertical and diagonal detail, each half as wide and high.
pub type Bands = [Image<f32>; 4];

/// Daubechies' orthogonal wavelets, under PyWavelets' names.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Wavelet {
    /// Two taps: sums and differences of neighbours.
    #[default]
    Haar,
    /// Four taps.
    Db2,
    /// Eight taps.
    Db4,
}

impl Wavelet {
    /// The scaling filter.
    fn taps(self) -> &'static [f32] {
        match self {
            Self::Haar => &[FRAC_1_SQRT_2, FRAC_1_SQRT_2],
            Self::Db2 => &[0.482_962_9, 0.836_516_3, 0.224_143_86, -0.129_409_52],
            Self::Db4 => &[
                0.230_377_81,
                0.714_846_55,
                0.630_880_8,
                -0.027_983_77,
                -0.187_034_81,
                0.030_841_382,
                0.032_883_01,
                -0.010_597_402,
            ],
        }
    }

    /// Splits an image with even sides into its bands. The image repeats beyond its border. The result is half of
    /// PyWavelets' `dwt2(image, name, "periodization")`, so that every level keeps the image's range.
    pub fn split(self, image: &Image<f32>) -> Bands {
        if self == Self::Haar {
            return dispatch!(Level::new(), simd => haar(simd, image));
        }
        let taps = self.taps();
        let filters: Vec<[f32; 2]> = (0..taps.len())
            .map(|tap| [taps[tap], taps[taps.len() - 1 - tap] * if tap % 2 == 0 { 1.0 } else { -1.0 }])
            .map(|low_and_high| low_and_high.map(|weight| weight * FRAC_1_SQRT_2))
            .collect();
        dispatch!(Level::new(), simd => kernel(simd, image, &filters))
    }
}

/// What [`kernel`] gives for two taps, in one pass. Each 2×2 block of pixels stands alone.
#[simd]
fn haar<S: Simd>(simd: S, image: &Image<f32>) -> Bands {
    /// For vectors and for single values.
    #[inline(always)]
    fn sum_and_difference<T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>>(a: T, b: T) -> (T, T) {
        let weight = FRAC_1_SQRT_2 * FRAC_1_SQRT_2;
        (a * weight + b * weight, a * weight - b * weight)
    }

    let (lanes, width, height) = (S::f32s::LEN, image.width() / 2, image.height() / 2);
    let mut bands = [(); 4].map(|()| Image::blank(width, height));
    let [approximation, horizontal, vertical, diagonal] = bands.each_mut().map(Image::pixels_mut);
    for row in 0..height {
        let (above, below) = (image.row(2 * row), image.row(2 * row + 1));
        let mut pixel = row * width;
        for (above, below) in above.chunks_exact(2 * lanes).zip(below.chunks_exact(2 * lanes)) {
            let above =
                S::f32s::from_slice(simd, &above[..lanes]).deinterleave(S::f32s::from_slice(simd, &above[lanes..]));
            let below =
                S::f32s::from_slice(simd, &below[..lanes]).deinterleave(S::f32s::from_slice(simd, &below[lanes..]));
            let (even, odd) = (sum_and_difference(above.0, below.0), sum_and_difference(above.1, below.1));
            let (low, high) = (sum_and_difference(even.0, odd.0), sum_and_difference(even.1, odd.1));
            low.0.store_slice(&mut approximation[pixel..][..lanes]);
            low.1.store_slice(&mut vertical[pixel..][..lanes]);
            high.0.store_slice(&mut horizontal[pixel..][..lanes]);
            high.1.store_slice(&mut diagonal[pixel..][..lanes]);
            pixel += lanes;
        }
        for (pixel, column) in (pixel..).zip(width / lanes * lanes..width) {
            let even = sum_and_difference(above[2 * column], below[2 * column]);
            let odd = sum_and_difference(above[2 * column + 1], below[2 * column + 1]);
            (approximation[pixel], vertical[pixel]) = sum_and_difference(even.0, odd.0);
            (horizontal[pixel], diagonal[pixel]) = sum_and_difference(even.1, odd.1);
        }
    }
    bands
}

#[simd]
fn kernel<S: Simd>(_: S, image: &Image<f32>, filters: &[[f32; 2]]) -> Bands {
    let (width, height, taps) = (image.width(), image.height(), filters.len());
    // Output i draws on inputs 2i - lead, 2i - lead + 1, and so on.
    let lead = taps / 2 - 1;
    let mut bands = [(); 4].map(|()| Image::blank(width / 2, height / 2));
    let (mut low, mut high) = (vec![0.0; width], vec![0.0; width]);
    let mut phases = [(); 2].map(|()| vec![0.0; width / 2 + lead]);

    for row in 0..height / 2 {
        let source_row = |tap: usize| image.row((2 * row + tap + taps * height - lead) % height);
        filter(filters, source_row, &mut low, &mut high);
        let [approximation, horizontal, vertical, diagonal] = &mut bands;
        for (line, smooth, detail) in [(&mut low, approximation, vertical), (&mut high, horizontal, diagonal)] {
            // With even and odd columns apart, a tap reads a contiguous run.
            line.rotate_right(lead % width);
            let [even, odd] = &mut phases;
            for ((even, odd), pair) in even.iter_mut().zip(odd.iter_mut()).zip(line.as_chunks::<2>().0) {
                [*even, *odd] = *pair;
            }
            for wrapped in 0..lead {
                (even[width / 2 + wrapped], odd[width / 2 + wrapped]) = (even[wrapped], odd[wrapped]);
            }
            filter(filters, |tap| &phases[tap % 2][tap / 2..], smooth.row_mut(row), detail.row_mut(row));
        }
    }
    bands
}

/// Weighted sums of the lines that `source` gives for each tap.
#[inline(always)]
fn filter<'a>(filters: &[[f32; 2]], source: impl Fn(usize) -> &'a [f32], low: &mut [f32], high: &mut [f32]) {
    for (pair, [first, second]) in filters.as_chunks::<2>().0.iter().enumerate() {
        let inputs = source(2 * pair).iter().zip(source(2 * pair + 1));
        for ((low, high), (a, b)) in low.iter_mut().zip(high.iter_mut()).zip(inputs) {
            let (low_so_far, high_so_far) = if pair == 0 { (0.0, 0.0) } else { (*low, *high) };
            *low = low_so_far + first[0] * a + second[0] * b;
            *high = high_so_far + first[1] * a + second[1] * b;
        }
    }
}
