//! The rasteriser's second stage: from triangles to the spans in which they cross rows.

use super::batch::{Batch, Vertex};
use super::spans::{Crossings, Spans};
use crate::lanes::{between, larger, smaller, true_lanes};
use fearless_simd::prelude::*;

/// The most rows of a triangle that is scanned beside others.
const TALL: f32 = 16.0;

/// A corner in pixels, with its inverse depth `w`; one triangle a lane.
#[derive(Clone, Copy)]
struct Corner<S: Simd> {
    x: S::f32s,
    y: S::f32s,
    w: S::f32s,
}

impl<S: Simd> Corner<S> {
    #[inline(always)]
    fn load(simd: S, vertices: &[Vertex]) -> Self {
        let (lanes, values) = (S::f32s::LEN, vertices.as_flattened());
        let front = S::f32s::from_slice(simd, &values[..lanes])
            .deinterleave(S::f32s::from_slice(simd, &values[lanes..][..lanes]));
        let back = S::f32s::from_slice(simd, &values[2 * lanes..][..lanes])
            .deinterleave(S::f32s::from_slice(simd, &values[3 * lanes..][..lanes]));
        let (x, w) = front.0.deinterleave(back.0);
        Self { x, y: front.1.unzip_low(back.1), w }
    }

    #[inline(always)]
    fn upper_first(a: Self, b: Self) -> (Self, Self) {
        let swap = b.y.simd_lt(a.y);
        let upper = Self { x: swap.select(b.x, a.x), y: swap.select(b.y, a.y), w: swap.select(b.w, a.w) };
        (upper, Self { x: swap.select(a.x, b.x), y: swap.select(a.y, b.y), w: swap.select(a.w, b.w) })
    }
}

/// An edge from its upper end; one triangle a lane.
#[derive(Clone, Copy)]
struct Edge<S: Simd> {
    x: S::f32s,
    y: S::f32s,
    slope: S::f32s,
    left: S::f32s,
    right: S::f32s,
}

impl<S: Simd> Edge<S> {
    #[inline(always)]
    fn new(simd: S, top: Corner<S>, bottom: Corner<S>, width: f32) -> Self {
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (one, other) = (between(simd, top.x, 0.0, width), between(simd, bottom.x, 0.0, width));
        Self { x: top.x, y: top.y, slope, left: smaller::<S>(one, other), right: larger::<S>(one, other) }
    }

    #[inline(always)]
    fn only(&self, simd: S, lane: usize) -> Self {
        Self {
            x: spread(simd, &self.x, lane),
            y: spread(simd, &self.y, lane),
            slope: spread(simd, &self.slope, lane),
            left: spread(simd, &self.left, lane),
            right: spread(simd, &self.right, lane),
        }
    }

    /// Where it crosses a row, within the image. Rounding may not carry it past its ends, or a triangle that was
    /// skipped as too narrow could have owned a pixel.
    #[inline(always)]
    fn crossing(&self, row: S::f32s) -> S::f32s {
        smaller::<S>(larger::<S>((row - self.y) * self.slope + self.x, self.left), self.right)
    }
}

/// One lane's value in every lane.
#[inline(always)]
fn spread<S: Simd>(simd: S, values: &S::f32s, lane: usize) -> S::f32s {
    S::f32s::splat(simd, values[lane])
}

/// One triangle a lane.
struct Triangles<S: Simd> {
    long: Edge<S>,
    upper: Edge<S>,
    lower: Edge<S>,
    /// Inverse depth at the top corner, and its change from row to row.
    top: S::f32s,
    per_row: S::f32s,
    /// Their places in the batch.
    slots: S::i32s,
}

impl<S: Simd> Triangles<S> {
    #[inline(always)]
    fn only(&self, simd: S, lane: usize) -> Self {
        Self {
            long: self.long.only(simd, lane),
            upper: self.upper.only(simd, lane),
            lower: self.lower.only(simd, lane),
            top: spread(simd, &self.top, lane),
            per_row: spread(simd, &self.per_row, lane),
            slots: S::i32s::splat(simd, self.slots[lane]),
        }
    }

    /// Crosses each lane's triangle with that lane's row, and then with every `step`th row before its `end`.
    #[inline(always)]
    fn scan<const TRIANGLES: bool>(&self, simd: S, mut row: S::f32s, step: f32, end: S::f32s, spans: &mut Spans) {
        while row.simd_lt(end).any_true() {
            let one = self.long.crossing(row);
            let other = row.simd_lt(self.lower.y).select(self.upper.crossing(row), self.lower.crossing(row));
            let (left, right) = (smaller::<S>(one, other).ceil(), larger::<S>(one, other).ceil());
            let value = (row - self.long.y) * self.per_row + self.top;
            let crossings = Crossings::<S> { row, left, right, value, slot: self.slots };
            spans.add::<S, TRIANGLES>(simd, crossings, left.simd_lt(right) & row.simd_lt(end));
            row += step;
        }
    }
}

/// Low triangles are scanned side by side. A tall one would keep the others waiting, so it has the lanes to itself.
#[inline(always)]
pub fn draw<S: Simd, const TRIANGLES: bool>(simd: S, batch: &Batch, [width, height]: [f32; 2], spans: &mut Spans) {
    let lanes = S::f32s::LEN;
    let steps = S::f32s::from_fn(simd, |lane| lane as f32);
    for start in (0..batch.length).step_by(lanes) {
        let [a, b, c] = &batch.corners;
        let (a, b) = Corner::upper_first(Corner::load(simd, &a[start..]), Corner::load(simd, &b[start..]));
        let (b, c) = Corner::upper_first(b, Corner::load(simd, &c[start..]));
        let (a, b) = Corner::upper_first(a, b);

        let area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        let area = area.abs().simd_lt(1e-20).select(S::f32s::splat(simd, 1.0), area);
        let planes = &mut spans.planes;
        a.x.store_slice(&mut planes.origin[start..][..lanes]);
        (((b.w - a.w) * (c.y - a.y) - (c.w - a.w) * (b.y - a.y)) / area)
            .store_slice(&mut planes.per_column[start..][..lanes]);
        smaller::<S>(smaller::<S>(a.w, b.w), c.w).store_slice(&mut planes.least[start..][..lanes]);
        larger::<S>(larger::<S>(a.w, b.w), c.w).store_slice(&mut planes.most[start..][..lanes]);
        let slots = steps + start as f32;
        let triangles = Triangles {
            long: Edge::new(simd, a, c, width),
            upper: Edge::new(simd, a, b, width),
            lower: Edge::new(simd, b, c, width),
            top: a.w,
            per_row: ((c.w - a.w) * (b.x - a.x) - (b.w - a.w) * (c.x - a.x)) / area,
            slots: slots.to_int(),
        };

        let (first, end) = (between(simd, a.y, 0.0, height).ceil(), between(simd, c.y, 0.0, height).ceil());
        let end = slots.simd_lt(batch.length as f32).select(end, first);
        let is_tall = (end - first).simd_gt(TALL);
        triangles.scan::<TRIANGLES>(simd, first, 1.0, is_tall.select(first, end), spans);
        for lane in true_lanes(is_tall.to_bitmask()) {
            let (rows, end) = (steps + first[lane], spread(simd, &end, lane));
            triangles.only(simd, lane).scan::<TRIANGLES>(simd, rows, lanes as f32, end, spans);
        }
    }
    spans.fill::<S, TRIANGLES>(simd);
}
