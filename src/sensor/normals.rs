//! Surface orientation from a depth image.

use super::Image;
use crate::geometry::Intrinsics;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use nalgebra::Vector3;

/// The X, Y and Z of a unit normal at each pixel; zero on the background.
pub type Normals = [Image<f32>; 3];

/// Normals that face the camera, in a frame that looks at the image's centre, so that a window at the edge of a
/// frame has the normals that it would have in the middle.
///
/// Each slope is the smaller of the forward and backward differences, which keeps edges sharp. Beyond the border
/// lies background, and a pixel with background on both sides has no slope.
pub fn normals(depth: &Image<f32>, intrinsics: &Intrinsics) -> Normals {
    dispatch!(Level::new(), simd => kernel(simd, depth, *intrinsics))
}

#[simd]
fn kernel<S: Simd>(_: S, depth: &Image<f32>, intrinsics: Intrinsics) -> Normals {
    let (width, height) = (depth.width(), depth.height());
    let frame = CentredFrame::new(depth, intrinsics);
    let offsets: Vec<f32> = (0..width).map(|column| column as f32 - intrinsics.centre[0]).collect();

    let padded = depth.padded(1);
    let [mut xs, mut ys, mut zs] = [(); 3].map(|()| Image::blank(width, height));
    for row in 0..height {
        if depth.row(row).iter().fold(0, |bits, z| bits | z.to_bits()) == 0 {
            continue;
        }
        let (above, below) = (&padded.row(row)[1..][..width], &padded.row(row + 2)[1..][..width]);
        let middle = padded.row(row + 1);
        let (before, here, after) = (&middle[..width], &middle[1..][..width], &middle[2..][..width]);
        let (xs, ys, zs) =
            (&mut xs.row_mut(row)[..width], &mut ys.row_mut(row)[..width], &mut zs.row_mut(row)[..width]);
        let row_offset = row as f32 - intrinsics.centre[1];
        for column in 0..width {
            let z = here[column];
            let slopes = [slope(before[column], z, after[column]), slope(above[column], z, below[column])];
            [xs[column], ys[column], zs[column]] = frame.normal(z, slopes, [offsets[column], row_offset]);
        }
    }
    [xs, ys, zs]
}

/// The frame that looks at an image's centre.
pub(super) struct CentredFrame {
    intrinsics: Intrinsics,
    right: Vector3<f32>,
    down: Vector3<f32>,
    forward: Vector3<f32>,
}

impl CentredFrame {
    #[inline(always)]
    pub fn new(depth: &Image<f32>, intrinsics: Intrinsics) -> Self {
        let forward =
            intrinsics.ray((depth.width() as f32 - 1.0) / 2.0, (depth.height() as f32 - 1.0) / 2.0).normalize();
        let right = Vector3::y().cross(&forward).normalize();
        Self { intrinsics, right, down: forward.cross(&right), forward }
    }

    /// One pixel of [`normals`], for a caller that needs few of a large frame's.
    pub fn normal_at(&self, depth: &Image<f32>, column: usize, row: usize) -> [f32; 3] {
        let at = |column: usize, row: usize| {
            depth
                .pixels()
                .get(row.saturating_mul(depth.width()).saturating_add(column))
                .filter(|_| column < depth.width())
                .map_or(0.0, |&z| z)
        };
        let z = at(column, row);
        let across = slope(at(column.wrapping_sub(1), row), z, at(column + 1, row));
        let along = slope(at(column, row.wrapping_sub(1)), z, at(column, row + 1));
        self.normal(
            z,
            [across, along],
            [column as f32 - self.intrinsics.centre[0], row as f32 - self.intrinsics.centre[1]],
        )
    }

    /// The cross product of the two tangents of z · ray(column, row), at some pixels from the optical axis.
    #[inline(always)]
    fn normal(&self, z: f32, [across, along]: [f32; 2], offset: [f32; 2]) -> [f32; 3] {
        let (x, y) = (self.intrinsics.focal * across, self.intrinsics.focal * along);
        let towards = -(z + offset[0] * across + offset[1] * along);
        let scale = if z > 0.0 { 1.0 / (x * x + y * y + towards * towards).sqrt() } else { 0.0 };
        let part = |axis: Vector3<f32>| (axis.x * x + axis.y * y + axis.z * towards) * scale;
        [part(self.right), part(self.down), part(self.forward)]
    }
}

/// The background's depth of zero makes the larger difference, so it needs no test of its own on one side.
#[inline(always)]
fn slope(before: f32, here: f32, after: f32) -> f32 {
    let (backward, forward) = (here - before, after - here);
    let smoother = if backward.abs() < forward.abs() { backward } else { forward };
    if before + after > 0.0 { smoother } else { 0.0 }
}
