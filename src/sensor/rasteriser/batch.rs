//! The rasteriser's first stage: vertices in pixels, and the triangles that may own a pixel.

use crate::geometry::Intrinsics;
use crate::lanes::between;
use crate::sensor::projection::Projection;
use fearless_simd::prelude::*;

/// Triangles that are sifted, and then drawn, together.
pub const BATCH: usize = 256;

/// A vertex's column, row and inverse depth, and a fourth value that makes it one move to copy.
pub type Vertex = [f32; 4];

pub struct Vertices {
    places: Vec<Vertex>,
    /// The first row and the first column at or after each vertex, in the upper and the lower 16 bits.
    cells: Vec<i32>,
}

impl Vertices {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, projection: &Projection, intrinsics: Intrinsics) -> Self {
        let (lanes, [xs, ys, ws]) = (S::f32s::LEN, &projection.vertices);
        let (mut places, mut cells) = (vec![[0.0; 4]; xs.len()], vec![0; xs.len()]);
        for start in (0..xs.len()).step_by(lanes) {
            let x = S::f32s::from_slice(simd, &xs[start..][..lanes]) * intrinsics.focal + intrinsics.centre[0];
            let y = S::f32s::from_slice(simd, &ys[start..][..lanes]) * intrinsics.focal + intrinsics.centre[1];
            let w = S::f32s::from_slice(simd, &ws[start..][..lanes]);
            let columns: S::i32s = between(simd, x, 0.0, intrinsics.width as f32).ceil().to_int();
            let rows: S::i32s = between(simd, y, 0.0, intrinsics.height as f32).ceil().to_int();
            ((rows << 16) | columns).store_slice(&mut cells[start..][..lanes]);

            let (even, odd) = (x.interleave(w), y.interleave(w));
            let ((first, second), (third, fourth)) = (even.0.interleave(odd.0), even.1.interleave(odd.1));
            let slots = places[start..][..lanes].as_flattened_mut().chunks_exact_mut(lanes);
            for (slots, values) in slots.zip([first, second, third, fourth]) {
                values.store_slice(slots);
            }
        }
        Self { places, cells }
    }
}

/// Triangles that wait to be drawn, indexed by corner and triangle.
pub struct Batch {
    pub corners: [[Vertex; BATCH]; 3],
    pub indices: [u32; BATCH],
    pub length: usize,
}

impl Batch {
    /// Keeps the triangles that reach across a row and a column. In a fine mesh most do not, and no branch could
    /// predict which.
    #[inline(always)]
    pub fn fill(&mut self, Vertices { places, cells }: &Vertices, triangles: &[[u32; 3]]) {
        let mut length = 0;
        for (index, &[a, b, c]) in (0..).zip(triangles) {
            let apart = (cells[a as usize] ^ cells[b as usize]) | (cells[a as usize] ^ cells[c as usize]);
            self.indices[length % BATCH] = index;
            length += usize::from((apart >> 16 != 0) & (apart & 0xffff != 0));
        }
        for (slot, &index) in self.indices[..length].iter().enumerate() {
            for (corners, vertex) in self.corners.iter_mut().zip(&triangles[index as usize]) {
                corners[slot] = places[*vertex as usize];
            }
        }
        self.length = length;
    }
}
