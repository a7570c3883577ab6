//! A grid of pixels.

use bytemuck::Pod;
use serde::{Deserialize, Serialize};

/// Pixels in rows from the top.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(bound = "T: Pod")]
pub struct Image<T> {
    width: usize,
    #[serde(with = "crate::packed")]
    pixels: Vec<T>,
}

impl<T: Copy + Default> Image<T> {
    /// An image of zeros.
    pub fn blank(width: usize, height: usize) -> Self {
        Self::new(width, vec![T::default(); width * height])
    }

    /// Wraps whole rows.
    ///
    /// # Panics
    /// If the last row is incomplete.
    pub fn new(width: usize, pixels: Vec<T>) -> Self {
        assert!(width > 0 && pixels.len().is_multiple_of(width), "an image has whole rows");
        Self { width, pixels }
    }

    /// Calls `pixel(column, row)` for each pixel in order.
    pub fn from_fn(width: usize, height: usize, mut pixel: impl FnMut(usize, usize) -> T) -> Self {
        let mut pixels = Vec::with_capacity(width * height);
        for row in 0..height {
            pixels.extend((0..width).map(|column| pixel(column, row)));
        }
        Self::new(width, pixels)
    }

    /// Pixels across.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// Pixels down.
    #[inline]
    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// All pixels.
    #[inline]
    pub fn pixels(&self) -> &[T] {
        &self.pixels
    }

    /// All pixels, to change.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [T] {
        &mut self.pixels
    }

    /// One row.
    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.pixels[row * self.width..][..self.width]
    }

    /// One row, to change.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.pixels[row * self.width..][..self.width]
    }

    /// One pixel.
    #[inline]
    pub fn at(&self, column: usize, row: usize) -> T {
        self.row(row)[column]
    }

    /// The image with `change` applied to each pixel.
    #[inline]
    pub fn map<U>(&self, change: impl FnMut(T) -> U) -> Image<U> {
        Image { width: self.width, pixels: self.pixels.iter().copied().map(change).collect() }
    }

    /// The image inside a border of zeros, so that a stencil needs no special case at the edge.
    pub fn padded(&self, border: usize) -> Self {
        let mut padded = Self::blank(self.width + 2 * border, self.height() + 2 * border);
        for row in 0..self.height() {
            padded.row_mut(row + border)[border..][..self.width].copy_from_slice(self.row(row));
        }
        padded
    }
}
