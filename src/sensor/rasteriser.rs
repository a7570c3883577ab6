//! A scanline rasteriser that draws both sides of every triangle.
//!
//! A pixel belongs to a triangle if its centre lies in the half-open span between two edges. An edge's crossing of a
//! row is computed from its upper end, whichever triangle asks, so two triangles on an edge leave no gap.
//! Vectors run across triangles in the set-up, then across rows, then across a span's pixels.
//! The oracles are analytic shapes and Open3D's ray caster.

use super::Image;
use super::projection::{Projected, Projection};
use crate::geometry::Intrinsics;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

/// The widest vector of any instruction set. Rows are padded to it.
const MAX_LANES: usize = 16;
const BATCH: usize = 64;

pub(super) struct Raster {
    pub depth: Image<f32>,
    /// The triangle seen at each pixel with a depth, if asked for. Rows may be longer than the image's.
    pub triangles: Image<u32>,
}

pub(super) fn rasterise<const TRIANGLES: bool>(projection: &Projection, intrinsics: Intrinsics) -> Raster {
    let stride = intrinsics.width.next_multiple_of(MAX_LANES);
    let mut target = Target {
        intrinsics,
        inverse_depth: Image::blank(stride, intrinsics.height),
        triangles: Image::blank(stride, if TRIANGLES { intrinsics.height } else { 0 }),
    };
    let level = Level::new();
    let mut batch = Batch { corners: [[[0.0; BATCH]; 3]; 3], indices: [0; BATCH], length: 0 };
    projection.for_each_triangle(|index, corners| {
        batch.push(index, corners);
        if batch.length == BATCH {
            dispatch!(level, simd => draw_batch::<_, TRIANGLES>(simd, &mut batch, &mut target));
        }
    });
    dispatch!(level, simd => draw_batch::<_, TRIANGLES>(simd, &mut batch, &mut target));
    Raster { depth: dispatch!(level, simd => depth(simd, &target)), triangles: target.triangles }
}

struct Target {
    intrinsics: Intrinsics,
    inverse_depth: Image<f32>,
    triangles: Image<u32>,
}

/// Triangles that wait to be drawn, indexed by corner, coordinate and triangle.
struct Batch {
    corners: [[[f32; BATCH]; 3]; 3],
    indices: [u32; BATCH],
    length: usize,
}

impl Batch {
    #[inline(always)]
    fn push(&mut self, index: u32, corners: [Projected; 3]) {
        for (slots, corner) in self.corners.iter_mut().zip(corners) {
            for (slots, coordinate) in slots.iter_mut().zip(corner) {
                slots[self.length] = coordinate;
            }
        }
        self.indices[self.length] = index;
        self.length += 1;
    }
}

/// A corner in pixels, with its inverse depth `w`; one triangle a lane.
#[derive(Clone, Copy)]
struct Corner<S: Simd> {
    x: S::f32s,
    y: S::f32s,
    w: S::f32s,
}

impl<S: Simd> Corner<S> {
    #[inline(always)]
    fn load(simd: S, [x, y, w]: &[[f32; BATCH]; 3], start: usize, intrinsics: Intrinsics) -> Self {
        let lanes = start..start + S::f32s::LEN;
        Self {
            x: S::f32s::from_slice(simd, &x[lanes.clone()]) * intrinsics.focal + intrinsics.centre[0],
            y: S::f32s::from_slice(simd, &y[lanes.clone()]) * intrinsics.focal + intrinsics.centre[1],
            w: S::f32s::from_slice(simd, &w[lanes]),
        }
    }

    #[inline(always)]
    fn upper_first(a: Self, b: Self) -> (Self, Self) {
        let swap = b.y.simd_lt(a.y);
        let upper = Self { x: swap.select(b.x, a.x), y: swap.select(b.y, a.y), w: swap.select(b.w, a.w) };
        (upper, Self { x: swap.select(a.x, b.x), y: swap.select(a.y, b.y), w: swap.select(a.w, b.w) })
    }
}

/// An edge from its upper end; one triangle a lane.
struct Edge<S: Simd> {
    top: Corner<S>,
    slope: S::f32s,
    left: S::f32s,
    right: S::f32s,
}

impl<S: Simd> Edge<S> {
    #[inline(always)]
    fn new(top: Corner<S>, bottom: Corner<S>) -> Self {
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        Self { top, slope, left: top.x.min(bottom.x), right: top.x.max(bottom.x) }
    }

    /// Where one triangle's edge crosses some rows. Rounding may not carry it past its ends, or a triangle that was
    /// skipped as too narrow could have owned a pixel.
    #[inline(always)]
    fn crossings(&self, lane: usize, rows: S::f32s) -> S::f32s {
        ((rows - self.top.y[lane]) * self.slope[lane] + self.top.x[lane]).max(self.left[lane]).min(self.right[lane])
    }
}

/// Inverse depth across a triangle; one triangle a lane.
struct Plane<S: Simd> {
    origin: Corner<S>,
    per_column: S::f32s,
    per_row: S::f32s,
    /// A sliver's gradient is unreliable, so its values are held between its corners'.
    least: S::f32s,
    most: S::f32s,
}

impl<S: Simd> Plane<S> {
    #[inline(always)]
    fn new(simd: S, a: Corner<S>, b: Corner<S>, c: Corner<S>) -> Self {
        let area = (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
        let area = area.abs().simd_lt(1e-20).select(S::f32s::splat(simd, 1.0), area);
        Self {
            origin: a,
            per_column: ((b.w - a.w) * (c.y - a.y) - (c.w - a.w) * (b.y - a.y)) / area,
            per_row: ((c.w - a.w) * (b.x - a.x) - (b.w - a.w) * (c.x - a.x)) / area,
            least: a.w.min(b.w).min(c.w),
            most: a.w.max(b.w).max(c.w),
        }
    }
}

/// The positions of a mask's true lanes.
#[inline(always)]
fn true_lanes(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lane
    })
}

#[simd]
fn draw_batch<S: Simd, const TRIANGLES: bool>(simd: S, batch: &mut Batch, target: &mut Target) {
    let lanes = S::f32s::LEN;
    let steps = S::f32s::from_fn(simd, |lane| lane as f32);
    let intrinsics = target.intrinsics;
    let (width, height) = (intrinsics.width as f32, intrinsics.height as f32);

    for start in (0..batch.length).step_by(lanes) {
        let [a, b, c] = &batch.corners;
        let (a, b) =
            Corner::upper_first(Corner::load(simd, a, start, intrinsics), Corner::load(simd, b, start, intrinsics));
        let (b, c) = Corner::upper_first(b, Corner::load(simd, c, start, intrinsics));
        let (a, b) = Corner::upper_first(a, b);
        let (long, upper, lower) = (Edge::new(a, c), Edge::new(a, b), Edge::new(b, c));
        let (first_row, end_row) = (a.y.ceil().max(0.0), c.y.ceil().min(height));
        let spans_a_column = long.left.min(b.x).ceil().max(0.0).simd_lt(long.right.max(b.x).ceil().min(width));
        let visible = first_row.simd_lt(end_row) & spans_a_column & steps.simd_lt((batch.length - start) as f32);
        let plane = Plane::new(simd, a, b, c);
        let (first_rows, end_rows): (S::i32s, S::i32s) = (first_row.to_int(), end_row.to_int());

        for triangle in true_lanes(visible.to_bitmask()) {
            for top in (first_rows[triangle]..end_rows[triangle]).step_by(lanes) {
                let rows = steps + top as f32;
                let one = long.crossings(triangle, rows);
                let above_middle = rows.simd_lt(b.y[triangle]);
                let other = above_middle.select(upper.crossings(triangle, rows), lower.crossings(triangle, rows));
                let (left, right) = (one.min(other).ceil().max(0.0), one.max(other).ceil().min(width));
                let (lefts, rights): (S::i32s, S::i32s) = (left.to_int(), right.to_int());
                let row_values = (rows - plane.origin.y[triangle]) * plane.per_row[triangle] + plane.origin.w[triangle];

                for row in true_lanes((left.simd_lt(right) & rows.simd_lt(end_row[triangle])).to_bitmask()) {
                    let row_start = (top as usize + row) * target.inverse_depth.width();
                    let mut column = lefts[row] as usize / lanes * lanes;
                    let mut columns = steps + column as i32 as f32;
                    while column < rights[row] as usize {
                        let pixels = row_start + column..row_start + column + lanes;
                        let value = (columns - plane.origin.x[triangle]) * plane.per_column[triangle] + row_values[row];
                        let value = value.max(plane.least[triangle]).min(plane.most[triangle]);
                        let inside = columns.simd_ge(left[row]) & columns.simd_lt(right[row]);
                        let slots = &mut target.inverse_depth.pixels_mut()[pixels.clone()];
                        let old = S::f32s::from_slice(simd, slots);
                        let nearer = inside & value.simd_gt(old);
                        nearer.select(value, old).store_slice(slots);
                        if TRIANGLES {
                            let slots = &mut target.triangles.pixels_mut()[pixels];
                            let index = S::u32s::splat(simd, batch.indices[start + triangle]);
                            nearer.select(index, S::u32s::from_slice(simd, slots)).store_slice(slots);
                        }
                        column += lanes;
                        columns += lanes as f32;
                    }
                }
            }
        }
    }
    batch.length = 0;
}

#[simd]
fn depth<S: Simd>(_: S, target: &Target) -> Image<f32> {
    let mut depth = Image::blank(target.intrinsics.width, target.intrinsics.height);
    for row in 0..target.intrinsics.height {
        for (depth, &inverse) in depth.row_mut(row).iter_mut().zip(target.inverse_depth.row(row)) {
            *depth = if inverse > 0.0 { 1.0 / inverse } else { 0.0 };
        }
    }
    depth
}
