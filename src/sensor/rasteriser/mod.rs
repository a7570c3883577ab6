//! A scanline rasteriser that draws both sides of every triangle.
//!
//! A pixel belongs to a triangle if its centre lies in the half-open span between two edges. An edge's crossing of a
//! row is computed from its upper end, whichever triangle asks, so two triangles on an edge leave no gap.
//! The oracles are analytic shapes and Open3D's ray caster.

mod batch;
mod spans;
mod triangles;

use super::Image;
use super::projection::Projection;
use crate::geometry::Intrinsics;
use batch::{BATCH, Batch, Vertices};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use spans::Spans;

pub(super) struct Raster {
    pub depth: Image<f32>,
    /// The triangle seen at each pixel with a depth, if asked for.
    pub triangles: Image<u32>,
}

pub(super) fn rasterise<const TRIANGLES: bool>(projection: &Projection, intrinsics: Intrinsics) -> Raster {
    dispatch!(Level::new(), simd => kernel::<_, TRIANGLES>(simd, projection, intrinsics))
}

#[simd]
fn kernel<S: Simd, const TRIANGLES: bool>(simd: S, projection: &Projection, intrinsics: Intrinsics) -> Raster {
    let Intrinsics { width, height, .. } = intrinsics;
    let vertices = Vertices::new(simd, projection, intrinsics);
    let mut batch = Batch { corners: [[[0.0; 4]; BATCH]; 3], indices: [0; BATCH], length: 0 };
    let mut spans = Spans::new::<TRIANGLES>(width, height);
    for (first, triangles) in (0..).step_by(BATCH).zip(projection.triangles.chunks(BATCH)) {
        batch.fill(&vertices, triangles);
        if TRIANGLES {
            for (source, index) in spans.planes.sources.iter_mut().zip(&batch.indices[..batch.length]) {
                *source = projection.source(first + index);
            }
        }
        triangles::draw::<S, TRIANGLES>(simd, &batch, [width as f32, height as f32], &mut spans);
    }
    spans.finish(simd, height)
}
