//! A convolution as one matrix product.
//!
//! A feature map is a [`Matrix`] with a row for each cell and a column for each channel. Several square maps may
//! follow each other in one matrix. Beyond a map's border lie zeros.

use super::Matrix;

/// The shape of a convolution. With a side and kernel of 1 it is a fully connected layer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layer {
    /// Cells across the map that it reads.
    pub side: usize,
    /// Channels read.
    pub inputs: usize,
    /// Channels written.
    pub outputs: usize,
    /// Taps across.
    pub kernel: usize,
    /// Cells from one output to the next.
    pub stride: usize,
    /// Cells from one tap to the next.
    pub dilation: usize,
    /// Whether negative outputs become zero.
    pub rectified: bool,
}

impl Layer {
    /// A rectified 3×3 convolution.
    pub(crate) const fn convolution(side: usize, [inputs, outputs]: [usize; 2], stride: usize) -> Self {
        Self { side, inputs, outputs, kernel: 3, stride, dilation: 1, rectified: true }
    }

    /// A layer that reads one cell at a time.
    pub(crate) const fn pointwise(side: usize, [inputs, outputs]: [usize; 2], rectified: bool) -> Self {
        Self { side, inputs, outputs, kernel: 1, stride: 1, dilation: 1, rectified }
    }

    /// The numbers that one output reads. The weights have a row for each, and then a row of biases.
    pub const fn patch_length(self) -> usize {
        self.kernel * self.kernel * self.inputs
    }

    /// A row for each output cell, holding what that cell reads.
    pub fn patches(self, maps: &Matrix) -> Matrix {
        let mut patches = Matrix::zeros(maps.height() / (self.stride * self.stride), self.patch_length());
        let (from, to) = (maps.values(), patches.values_mut());
        self.for_each_run(maps.height(), |in_patches, in_maps, length| {
            to[in_patches..][..length].copy_from_slice(&from[in_maps..][..length]);
        });
        patches
    }

    /// The outputs for some [`Self::patches`].
    pub fn apply(self, weights: &Matrix, patches: &Matrix) -> Matrix {
        let mut outputs = Matrix::new(self.outputs, weights.row(self.patch_length()).repeat(patches.height()));
        outputs.add_product(patches, weights);
        if self.rectified {
            // `f32::max` is a library call in WebAssembly.
            outputs.values_mut().iter_mut().for_each(|value| *value = if *value > 0.0 { *value } else { 0.0 });
        }
        outputs
    }

    /// Calls `visit` with each run of numbers that patches take from maps with `cells` cells in all: its start in the
    /// patches, its start in the maps, and its length.
    #[inline]
    pub fn for_each_run(self, cells: usize, mut visit: impl FnMut(usize, usize, usize)) {
        let Self { side, inputs, kernel, stride, dilation, .. } = self;
        let border = (kernel - 1) / 2 * dilation;
        let taps = |output: usize| {
            let first = border.saturating_sub(output * stride).div_ceil(dilation);
            first..(side + border - output * stride).div_ceil(dilation).min(kernel)
        };
        let taps: Vec<_> = (0..side / stride).map(taps).collect();
        let cell = |output: usize, tap: usize| output * stride + tap * dilation - border;
        let mut patch = 0;
        for map in 0..cells / (side * side) {
            for (row, downs) in taps.iter().enumerate() {
                for (column, acrosses) in taps.iter().enumerate() {
                    for down in downs.clone() {
                        let mut run = |across: usize, taps: usize| {
                            let source = (map * side + cell(row, down)) * side + cell(column, across);
                            visit(patch + (down * kernel + across) * inputs, source * inputs, taps * inputs);
                        };
                        if dilation == 1 {
                            run(acrosses.start, acrosses.len());
                        } else {
                            acrosses.clone().for_each(|across| run(across, 1));
                        }
                    }
                    patch += self.patch_length();
                }
            }
        }
    }
}
