//! Smoothing that keeps edges.

use crate::lanes::larger;
use crate::sensor::{Image, Window};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

const RADIUS: usize = 2;
const TAPS: usize = 2 * RADIUS + 1;
const SIGMA_PIXELS: f32 = 1.5;
const SIGMA_WINDOW_WIDTHS: f32 = 0.015;

/// The window's depth under a 5×5 bilateral filter. Background stays background and, being far away at depth
/// zero, has no weight; so has everything beyond the border. The Gaussian on depth, exp(-t), is taken as
/// (1 - t/8)⁸, which is within 0.04 of it.
pub fn bilateral(window: &Window) -> Image<f32> {
    dispatch!(Level::new(), simd => kernel(simd, &window.depth))
}

#[simd]
fn kernel<S: Simd>(simd: S, depth: &Image<f32>) -> Image<f32> {
    let offset = |tap: usize| (tap as f32 - RADIUS as f32) / SIGMA_PIXELS;
    let nearness: [f32; TAPS] = std::array::from_fn(|tap| libm::expf(-0.5 * offset(tap) * offset(tap)));
    let nearness = nearness.map(|row| nearness.map(|column| S::f32s::splat(simd, row * column)));
    let falloff = 0.5 / (SIGMA_WINDOW_WIDTHS * SIGMA_WINDOW_WIDTHS) / 8.0;
    let (zero, one) = (S::f32s::splat(simd, 0.0), S::f32s::splat(simd, 1.0));
    let lanes = S::f32s::LEN;

    let padded = depth.padded(RADIUS);
    let mut filtered = depth.clone();
    for row in 0..Window::SIDE {
        for (column, pixels) in (0..).step_by(lanes).zip(filtered.row_mut(row).chunks_exact_mut(lanes)) {
            let here = S::f32s::from_slice(simd, pixels);
            let seen = here.simd_gt(0.0);
            if seen.all_false() {
                continue;
            }
            let (mut sum, mut total) = (zero, zero);
            for (down, nearness) in nearness.iter().enumerate() {
                let neighbours = &padded.row(row + down)[column..][..lanes + TAPS - 1];
                for (across, &nearness) in nearness.iter().enumerate() {
                    if (down, across) == (RADIUS, RADIUS) {
                        total += one;
                        continue;
                    }
                    let step = S::f32s::from_slice(simd, &neighbours[across..][..lanes]) - here;
                    let root = larger::<S>(one - step * step * falloff, zero);
                    let square = root * root;
                    let fourth = square * square;
                    let weight = fourth * fourth * nearness;
                    sum += weight * step;
                    total += weight;
                }
            }
            seen.select(here + sum / total, zero).store_slice(pixels);
        }
    }
    filtered
}
