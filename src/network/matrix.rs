//! The matrix product in which the networks spend nearly all their time.
//!
//! Every entry is summed in the same order, without fused multiply-add, so the bits do not depend on the processor.

use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;
use serde::{Deserialize, Serialize};

/// The right-hand side of a product has a multiple of this many columns.
pub const LANES: usize = 16;

/// Numbers in rows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Matrix {
    columns: usize,
    #[serde(with = "crate::packed")]
    values: Vec<f32>,
}

impl Matrix {
    /// Wraps whole rows.
    ///
    /// # Panics
    /// If the last row is incomplete.
    pub fn new(columns: usize, values: Vec<f32>) -> Self {
        assert!(columns > 0 && values.len().is_multiple_of(columns), "a matrix has whole rows");
        Self { columns, values }
    }

    /// All zero.
    pub fn zeros(rows: usize, columns: usize) -> Self {
        Self::new(columns, vec![0.0; rows * columns])
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.values.len() / self.columns
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.columns
    }

    /// Row after row.
    pub fn values(&self) -> &[f32] {
        &self.values
    }

    /// Row after row, to change.
    pub fn values_mut(&mut self) -> &mut [f32] {
        &mut self.values
    }

    /// One row.
    pub fn row(&self, row: usize) -> &[f32] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// One row, to change.
    pub fn row_mut(&mut self, row: usize) -> &mut [f32] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// Every row.
    pub fn rows(&self) -> impl Iterator<Item = &[f32]> {
        self.values.chunks_exact(self.columns)
    }

    /// Every row, to change.
    pub fn rows_mut(&mut self) -> impl Iterator<Item = &mut [f32]> {
        self.values.chunks_exact_mut(self.columns)
    }

    /// Adds whole rows at the bottom.
    pub fn push(&mut self, rows: &[f32]) {
        assert!(rows.len().is_multiple_of(self.columns), "a matrix has whole rows");
        self.values.extend_from_slice(rows);
    }

    /// The sum of the rows.
    pub fn column_sums(&self) -> Vec<f32> {
        let mut sums = vec![0.0; self.columns];
        self.rows().for_each(|row| sums.iter_mut().zip(row).for_each(|(sum, value)| *sum += value));
        sums
    }

    /// Rows as columns, with columns of zeros up to a multiple of [`LANES`].
    pub fn transposed(&self) -> Self {
        let mut result = Self::zeros(self.columns, self.height().max(1).next_multiple_of(LANES));
        for (band, rows) in self.values.chunks(LANES * self.columns).enumerate() {
            for (column, target) in result.rows_mut().enumerate() {
                for (value, row) in target[band * LANES..].iter_mut().zip(rows.chunks_exact(self.columns)) {
                    *value = row[column];
                }
            }
        }
        result
    }

    /// Adds `factor` times a matrix of the same shape.
    pub fn add_scaled(&mut self, factor: f32, other: &Self) {
        self.values.iter_mut().zip(&other.values).for_each(|(value, other)| *value += factor * other);
    }

    /// Multiplies every entry.
    pub fn scale(&mut self, factor: f32) {
        self.values.iter_mut().for_each(|value| *value *= factor);
    }

    /// `self · right`.
    pub fn times(&self, right: &Self) -> Self {
        let mut product = Self::zeros(self.height(), right.columns);
        product.add_product(self, right);
        product
    }

    /// Adds `left · right`. Rows of `right` beyond the width of `left` take no part.
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        assert!(left.columns <= right.height() && left.height() == self.height(), "the shapes fit");
        self.add::<false>(left, right);
    }

    /// Adds `leftᵀ · right` to as many of the first rows as `left` has columns.
    pub fn add_transposed_product(&mut self, left: &Self, right: &Self) {
        assert!(left.height() == right.height() && left.columns <= self.height(), "the shapes fit");
        self.add::<true>(left, right);
    }

    fn add<const TRANSPOSED: bool>(&mut self, left: &Self, right: &Self) {
        assert!(self.columns == right.columns && self.columns.is_multiple_of(LANES), "rows are whole vectors");
        dispatch!(Level::new(), simd => product::<_, TRANSPOSED>(simd, self, left, right));
    }
}

/// Scales a vector to length 1, and returns the length that it had.
pub fn normalise(vector: &mut [f32]) -> f32 {
    let length = dot(vector, vector).sqrt().max(1e-12);
    vector.iter_mut().for_each(|value| *value /= length);
    length
}

/// Σ a·b.
pub fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Chooses the largest tile whose sums stay in the processor's registers.
#[simd]
fn product<S: Simd, const TRANSPOSED: bool>(simd: S, sum: &mut Matrix, left: &Matrix, right: &Matrix) {
    let vectors = right.columns / LANES;
    match size_of::<S::f32s>() / size_of::<f32>() {
        16 if vectors.is_multiple_of(4) => tiles::<S, TRANSPOSED, 4, 4>(simd, sum, left, right),
        16 if vectors.is_multiple_of(3) => tiles::<S, TRANSPOSED, 4, 3>(simd, sum, left, right),
        16 if vectors.is_multiple_of(2) => tiles::<S, TRANSPOSED, 4, 2>(simd, sum, left, right),
        8.. => tiles::<S, TRANSPOSED, 4, 1>(simd, sum, left, right),
        _ => tiles::<S, TRANSPOSED, 2, 1>(simd, sum, left, right),
    }
}

#[inline(always)]
fn tiles<S: Simd, const TRANSPOSED: bool, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    sum: &mut Matrix,
    left: &Matrix,
    right: &Matrix,
) {
    // So many terms at a time keep their strip of `right` in the nearest cache.
    const TERMS: usize = 96;
    let (rows, terms) = if TRANSPOSED { (left.columns, left.height()) } else { (left.height(), left.columns) };
    for first in (0..terms).step_by(TERMS) {
        let terms = first..terms.min(first + TERMS);
        for column in (0..right.columns).step_by(VECTORS * LANES) {
            for row in (0..rows - rows % ROWS).step_by(ROWS) {
                tile::<S, TRANSPOSED, ROWS, VECTORS>(simd, sum, left, right, [row, column], terms.clone());
            }
            for row in rows - rows % ROWS..rows {
                tile::<S, TRANSPOSED, 1, VECTORS>(simd, sum, left, right, [row, column], terms.clone());
            }
        }
    }
}

#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "counted loops over constants unroll into registers")]
fn tile<S: Simd, const TRANSPOSED: bool, const ROWS: usize, const VECTORS: usize>(
    simd: S,
    sum: &mut Matrix,
    left: &Matrix,
    right: &Matrix,
    [row, column]: [usize; 2],
    terms: std::ops::Range<usize>,
) {
    let mut sums = [[f32x16::splat(simd, 0.0); VECTORS]; ROWS];
    let mut lines: [&[f32]; ROWS] = [&[]; ROWS];
    for down in 0..ROWS {
        let start = &sum.row(row + down)[column..][..VECTORS * LANES];
        for across in 0..VECTORS {
            sums[down][across] = f32x16::from_slice(simd, &start[across * LANES..][..LANES]);
        }
        if !TRANSPOSED {
            lines[down] = &left.row(row + down)[terms.start..][..terms.len()];
        }
    }
    for index in 0..terms.len() {
        let term = terms.start + index;
        let strip = &right.values[term * right.columns + column..][..VECTORS * LANES];
        let factors = if TRANSPOSED { &left.values[term * left.columns + row..][..ROWS] } else { &[] };
        for down in 0..ROWS {
            let factor = f32x16::splat(simd, if TRANSPOSED { factors[down] } else { lines[down][index] });
            for across in 0..VECTORS {
                sums[down][across] += factor * f32x16::from_slice(simd, &strip[across * LANES..][..LANES]);
            }
        }
    }
    for down in 0..ROWS {
        let end = &mut sum.row_mut(row + down)[column..][..VECTORS * LANES];
        for across in 0..VECTORS {
            sums[down][across].store_slice(&mut end[across * LANES..][..LANES]);
        }
    }
}
