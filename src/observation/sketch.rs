//! A view at a low resolution, in channels that keep what averaging would lose. The learned model reads one, and a
//! taught library stores them.

use crate::sensor::{Image, Window, normals};
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

const SIDE: usize = Window::SIDE;

/// The normal's X, Y and Z, the depth about its mean, the mask, and how sharply the surface bends across and down.
/// All are zero on the background, and none is far beyond ±1.
pub type Sketch = [Image<f32>; 7];

/// Averages each channel over squares of the window, so that `side` of them fit across it. `side` is a power of two.
pub fn sketch(window: &Window, side: usize) -> Sketch {
    dispatch!(Level::new(), simd => kernel(simd, window, side))
}

#[simd]
fn kernel<S: Simd>(_: S, window: &Window, side: usize) -> Sketch {
    let normals = normals(&window.depth, &window.intrinsics);
    let padded = window.depth.padded(1);
    // A window is one unit wide at the mean depth.
    let mean = window.intrinsics.focal / SIDE as f32;
    let block = SIDE / side;
    let mut sketch: Sketch = std::array::from_fn(|_| Image::blank(side, side));
    for cell_row in 0..side {
        let mut sums = [[0.0_f32; SIDE]; 7];
        for row in cell_row * block..(cell_row + 1) * block {
            let line = |down: usize, across: usize| &padded.row(row + down)[across..][..SIDE];
            let (above, before, here, after, below) = (line(0, 1), line(1, 0), line(1, 1), line(1, 2), line(2, 1));
            for (sums, channel) in sums.iter_mut().zip(&normals) {
                sums.iter_mut().zip(channel.row(row)).for_each(|(sum, value)| *sum += value);
            }
            for column in 0..SIDE {
                let z = here[column];
                sums[3][column] += if z > 0.0 { 3.0 * (z - mean) } else { 0.0 };
                sums[4][column] += if z > 0.0 { 1.0 } else { 0.0 };
                sums[5][column] += bend(before[column], z, after[column]);
                sums[6][column] += bend(above[column], z, below[column]);
            }
        }
        for (channel, sums) in sketch.iter_mut().zip(&sums) {
            for (cell, sums) in channel.row_mut(cell_row).iter_mut().zip(sums.chunks_exact(block)) {
                *cell = sums.iter().sum::<f32>() / (block * block) as f32;
            }
        }
    }
    sketch
}

/// The second difference in pixel widths, squashed so that a drawer's seam counts nearly as much as a deep step.
#[inline(always)]
fn bend(before: f32, here: f32, after: f32) -> f32 {
    let second = (before + after - 2.0 * here).abs() * SIDE as f32;
    if before * here * after > 0.0 { 3.0 * second / (second + 1.0) } else { 0.0 }
}
