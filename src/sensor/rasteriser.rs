//! A scanline rasteriser that draws both sides of every triangle.
//!
//! A pixel belongs to a triangle if its centre lies in the half-open span between two edges. An edge's crossing of a
//! row is computed from its upper end, whichever triangle asks, so two triangles on an edge leave no gap.
//! Vectors run across triangles in the set-up, then across rows, then across a span's pixels.
//! The oracles are analytic shapes and Open3D's ray caster.

use super::Image;
use super::projection::{MAX_LANES, Projection};
use crate::geometry::Intrinsics;
use crate::lanes::{between, larger, smaller};
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;

/// Triangles that are sifted, and then drawn, together.
const BATCH: usize = 256;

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
    let (width, pixels) = (intrinsics.width, intrinsics.width * intrinsics.height);
    // A span's last vector may reach past its row, where it changes nothing.
    let mut target = Target {
        width,
        height: intrinsics.height,
        inverse_depth: vec![0.0; pixels + MAX_LANES],
        triangles: vec![0; if TRIANGLES { pixels + MAX_LANES } else { 0 }],
    };
    let vertices = Vertices::new(simd, projection, intrinsics);
    let mut batch = Batch { corners: [[[0.0; 4]; BATCH]; 3], indices: [0; BATCH], length: 0 };
    for (first, triangles) in (0..).step_by(BATCH).zip(projection.triangles.chunks(BATCH)) {
        batch.fill(&vertices, triangles);
        if TRIANGLES {
            batch.indices[..batch.length].iter_mut().for_each(|index| *index = projection.source(first + *index));
        }
        draw_batch::<S, TRIANGLES>(simd, &batch, &mut target);
    }

    let Target { inverse_depth: mut depth, mut triangles, .. } = target;
    for slots in depth.chunks_exact_mut(S::f32s::LEN) {
        let inverse = S::f32s::from_slice(simd, slots);
        let seen = inverse.simd_gt(0.0);
        if seen.any_true() {
            seen.select(S::f32s::splat(simd, 1.0) / inverse, inverse).store_slice(slots);
        }
    }
    depth.truncate(pixels);
    triangles.truncate(pixels);
    Raster { depth: Image::new(width, depth), triangles: Image::new(width, triangles) }
}

struct Target {
    width: usize,
    height: usize,
    inverse_depth: Vec<f32>,
    triangles: Vec<u32>,
}

/// A vertex's column, row and inverse depth, and a fourth value that makes it one move to copy.
type Vertex = [f32; 4];

struct Vertices {
    places: Vec<Vertex>,
    /// The first row and the first column at or after each vertex, in the upper and the lower 16 bits.
    cells: Vec<i32>,
}

impl Vertices {
    #[inline(always)]
    fn new<S: Simd>(simd: S, projection: &Projection, intrinsics: Intrinsics) -> Self {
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
struct Batch {
    corners: [[Vertex; BATCH]; 3],
    indices: [u32; BATCH],
    length: usize,
}

impl Batch {
    /// Keeps the triangles that reach across a row and a column. In a fine mesh most do not, and no branch could
    /// predict which.
    #[inline(always)]
    fn fill(&mut self, Vertices { places, cells }: &Vertices, triangles: &[[u32; 3]]) {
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
struct Edge<S: Simd> {
    top: Corner<S>,
    slope: S::f32s,
    left: S::f32s,
    right: S::f32s,
}

impl<S: Simd> Edge<S> {
    #[inline(always)]
    fn new(simd: S, top: Corner<S>, bottom: Corner<S>, width: f32) -> Self {
        let slope = (bottom.x - top.x) / (bottom.y - top.y);
        let (one, other) = (between(simd, top.x, 0.0, width), between(simd, bottom.x, 0.0, width));
        Self { top, slope, left: smaller::<S>(one, other), right: larger::<S>(one, other) }
    }

    /// Where one triangle's edge crosses some rows, within the image. Rounding may not carry it past its ends, or a
    /// triangle that was skipped as too narrow could have owned a pixel.
    #[inline(always)]
    fn crossings(&self, simd: S, lane: usize, rows: S::f32s) -> S::f32s {
        between(
            simd,
            (rows - self.top.y[lane]) * self.slope[lane] + self.top.x[lane],
            self.left[lane],
            self.right[lane],
        )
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
            least: smaller::<S>(smaller::<S>(a.w, b.w), c.w),
            most: larger::<S>(larger::<S>(a.w, b.w), c.w),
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

#[inline(always)]
fn draw_batch<S: Simd, const TRIANGLES: bool>(simd: S, batch: &Batch, target: &mut Target) {
    let lanes = S::f32s::LEN;
    let steps = S::f32s::from_fn(simd, |lane| lane as f32);
    let (stride, width, height) = (target.width, target.width as f32, target.height as f32);
    let (inverse_depth, triangles) = (&mut target.inverse_depth[..], &mut target.triangles[..]);

    for start in (0..batch.length).step_by(lanes) {
        let [a, b, c] = &batch.corners;
        let (a, b) = Corner::upper_first(Corner::load(simd, &a[start..]), Corner::load(simd, &b[start..]));
        let (b, c) = Corner::upper_first(b, Corner::load(simd, &c[start..]));
        let (a, b) = Corner::upper_first(a, b);
        let (long, upper, lower) =
            (Edge::new(simd, a, c, width), Edge::new(simd, a, b, width), Edge::new(simd, b, c, width));
        let (first_row, end_row) = (between(simd, a.y, 0.0, height).ceil(), between(simd, c.y, 0.0, height).ceil());
        let plane = Plane::new(simd, a, b, c);
        let (first_rows, end_rows): (S::i32s, S::i32s) = (first_row.to_int(), end_row.to_int());

        for triangle in 0..lanes.min(batch.length - start) {
            let (mut top, mut rows) = (first_rows[triangle] as usize, steps + first_row[triangle]);
            while top < end_rows[triangle] as usize {
                let one = long.crossings(simd, triangle, rows);
                let above_middle = rows.simd_lt(b.y[triangle]);
                let other =
                    above_middle.select(upper.crossings(simd, triangle, rows), lower.crossings(simd, triangle, rows));
                let (left, right) = (smaller::<S>(one, other).ceil(), larger::<S>(one, other).ceil());
                let (lefts, rights): (S::i32s, S::i32s) = (left.to_int(), right.to_int());
                let row_values = (rows - plane.origin.y[triangle]) * plane.per_row[triangle] + plane.origin.w[triangle];

                for row in true_lanes((left.simd_lt(right) & rows.simd_lt(end_row[triangle])).to_bitmask()) {
                    let row_start = (top + row) * stride;
                    let (mut pixel, end) = (row_start + lefts[row] as usize, row_start + rights[row] as usize);
                    let mut columns = steps + left[row];
                    loop {
                        let value = (columns - plane.origin.x[triangle]) * plane.per_column[triangle] + row_values[row];
                        let value = between(simd, value, plane.least[triangle], plane.most[triangle]);
                        let slots = &mut inverse_depth[pixel..pixel + lanes];
                        let old = S::f32s::from_slice(simd, slots);
                        let value = columns.simd_lt(right[row]).select(value, S::f32s::splat(simd, 0.0));
                        larger::<S>(value, old).store_slice(slots);
                        if TRIANGLES {
                            let slots = &mut triangles[pixel..pixel + lanes];
                            let index = S::u32s::splat(simd, batch.indices[start + triangle]);
                            value.simd_gt(old).select(index, S::u32s::from_slice(simd, slots)).store_slice(slots);
                        }
                        (pixel, columns) = (pixel + lanes, columns + lanes as f32);
                        if pixel >= end {
                            break;
                        }
                    }
                }
                (top, rows) = (top + lanes, rows + lanes as f32);
            }
        }
    }
}
