//! The rasteriser's last stage: from spans to pixels.
//!
//! Spans wait in a queue, so that no branch depends on whether a triangle owns a pixel of a row.

use super::Raster;
use super::batch::BATCH;
use crate::lanes::{between, larger};
use crate::sensor::Image;
use crate::sensor::projection::MAX_LANES;
use fearless_simd::prelude::*;

/// Crossings that are kept before their spans are filled.
const ROOM: usize = 512;
/// The fewest pixels that are drawn at a time.
const ROUND: usize = 8;

/// Where triangles cross rows, one a lane.
pub struct Crossings<S: Simd> {
    pub row: S::f32s,
    pub left: S::f32s,
    /// The first column past the span.
    pub right: S::f32s,
    /// Inverse depth in this row, under the triangle's origin.
    pub value: S::f32s,
    /// The triangle's place in its batch.
    pub slot: S::i32s,
}

/// Inverse depth along a row, for each triangle of a batch.
pub struct Planes {
    pub origin: [f32; BATCH],
    pub per_column: [f32; BATCH],
    /// A sliver's gradient is unreliable, so its values are held between its corners'.
    pub least: [f32; BATCH],
    pub most: [f32; BATCH],
    /// The object's triangle, where the raster is to name it.
    pub sources: [u32; BATCH],
}

/// An image in the making, and the spans that wait to be drawn into it.
pub struct Spans {
    pub planes: Planes,
    /// Each span's first pixel and the one past its last.
    starts: [i32; ROOM],
    ends: [i32; ROOM],
    /// The column of the aligned vector in which it starts.
    columns: [f32; ROOM],
    values: [f32; ROOM],
    slots: [i32; ROOM],
    kept: usize,
    /// The places above that hold a pixel.
    queue: [i32; ROOM],
    queued: usize,
    width: usize,
    /// Pixels before the image's first, which then lies at the start of a cache line.
    lead: usize,
    inverse_depth: Vec<f32>,
    triangles: Vec<u32>,
}

impl Spans {
    #[inline(always)]
    pub fn new<const TRIANGLES: bool>(width: usize, height: usize) -> Self {
        let length = width * height + 2 * MAX_LANES;
        let inverse_depth = vec![0.0_f32; length];
        let zeros = [0.0; BATCH];
        Self {
            planes: Planes { origin: zeros, per_column: zeros, least: zeros, most: zeros, sources: [0; BATCH] },
            starts: [0; ROOM],
            ends: [0; ROOM],
            columns: [0.0; ROOM],
            values: [0.0; ROOM],
            slots: [0; ROOM],
            kept: 0,
            queue: [0; ROOM],
            queued: 0,
            width,
            lead: inverse_depth.as_ptr().align_offset(4 * MAX_LANES) % MAX_LANES,
            inverse_depth,
            triangles: vec![0; if TRIANGLES { length } else { 0 }],
        }
    }

    #[inline(always)]
    pub fn add<S: Simd, const TRIANGLES: bool>(&mut self, simd: S, crossings: Crossings<S>, is_span: S::mask32s) {
        let (lanes, kept) = (S::f32s::LEN, self.kept);
        let row_start = whole::<S>(crossings.row) * self.width as i32;
        let start = row_start + whole::<S>(crossings.left);
        start.store_slice(&mut self.starts[kept..][..lanes]);
        (row_start + whole::<S>(crossings.right)).store_slice(&mut self.ends[kept..][..lanes]);
        let into_vector: S::f32s = (start & (lanes as i32 - 1)).to_float();
        (crossings.left - into_vector).store_slice(&mut self.columns[kept..][..lanes]);
        crossings.value.store_slice(&mut self.values[kept..][..lanes]);
        crossings.slot.store_slice(&mut self.slots[kept..][..lanes]);

        let bits = is_span.to_bitmask();
        // Only the widest vectors have an instruction for this.
        if lanes == MAX_LANES {
            let places = S::i32s::from_fn(simd, |lane| lane as i32) + kept as i32;
            places.compress(is_span).store_slice(&mut self.queue[self.queued..][..lanes]);
            self.queued += bits.count_ones() as usize;
        } else {
            let mut queued = self.queued;
            for lane in 0..lanes {
                self.queue[queued % ROOM] = (kept + lane) as i32;
                queued += (bits >> lane & 1) as usize;
            }
            self.queued = queued;
        }
        self.kept = kept + lanes;
        if self.kept == ROOM {
            self.fill::<S, TRIANGLES>(simd);
        }
    }

    /// Draws the waiting spans. Vectors are aligned, because a processor stalls on a load that overlaps a recent
    /// store only in part. Where two triangles are equally near, the first has the pixel.
    #[inline(always)]
    pub fn fill<S: Simd, const TRIANGLES: bool>(&mut self, simd: S) {
        let (lanes, planes) = (S::f32s::LEN, &self.planes);
        let steps = S::f32s::from_fn(simd, |lane| lane as f32);
        let inverse_depth = &mut self.inverse_depth[self.lead..];
        for &span in &self.queue[..self.queued] {
            let span = span as usize % ROOM;
            let (slot, start, end) = (self.slots[span] as usize % BATCH, self.starts[span], self.ends[span]);
            let (origin, per_column, row_value) = (planes.origin[slot], planes.per_column[slot], self.values[span]);
            let (least, most) = (planes.least[slot], planes.most[slot]);
            let (mut first, mut columns) = (start as usize / lanes * lanes, steps + self.columns[span]);
            let mut pixels = S::i32s::from_fn(simd, |lane| lane as i32) + first as i32;
            // Narrow vectors go in pairs, so that most spans need one round and the loop is predictable.
            let round = lanes.max(ROUND);
            loop {
                for (part, slots) in inverse_depth[first..first + round].chunks_exact_mut(lanes).enumerate() {
                    let value = between(simd, (columns - origin) * per_column + row_value, least, most);
                    let is_inside = pixels.simd_ge(start) & pixels.simd_lt(end);
                    let value = is_inside.select(value, S::f32s::splat(simd, 0.0));
                    let old = S::f32s::from_slice(simd, slots);
                    larger::<S>(value, old).store_slice(slots);
                    if TRIANGLES {
                        let slots = &mut self.triangles[first + part * lanes..][..lanes];
                        let ours = S::u32s::splat(simd, planes.sources[slot]);
                        let theirs = S::u32s::from_slice(simd, slots);
                        let tie = value.simd_eq(old).select(ours.min(theirs), theirs);
                        value.simd_gt(old).select(ours, tie).store_slice(slots);
                    }
                    (columns, pixels) = (columns + lanes as f32, pixels + lanes as i32);
                }
                first += round;
                if first >= end as usize {
                    break;
                }
            }
        }
        (self.kept, self.queued) = (0, 0);
    }

    #[inline(always)]
    pub fn finish<S: Simd>(self, simd: S, height: usize) -> Raster {
        let Self { inverse_depth: mut depth, mut triangles, width, lead, .. } = self;
        let lanes = S::f32s::LEN;
        for first in (0..width * height).step_by(lanes) {
            let inverse = S::f32s::from_slice(simd, &depth[lead + first..][..lanes]);
            let seen = inverse.simd_gt(0.0);
            let value =
                if seen.any_true() { seen.select(S::f32s::splat(simd, 1.0) / inverse, inverse) } else { inverse };
            value.store_slice(&mut depth[first..][..lanes]);
        }
        depth.truncate(width * height);
        triangles.truncate(width * height);
        Raster { depth: Image::new(width, depth), triangles: Image::new(width, triangles) }
    }
}

/// Whole numbers from 0 to 2²³, by way of their bits. WebAssembly's conversion also checks for NaN and overflow.
#[inline(always)]
fn whole<S: Simd>(values: S::f32s) -> S::i32s {
    (values + 8_388_608.0).bitcast::<S::i32s>() & 0x7f_ffff
}
