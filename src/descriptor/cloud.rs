//! A view as points in space, which is what ESF, VFH and RoPS describe.

use super::bilateral;
use crate::sensor::{Image, Window, normals};
use nalgebra::{Rotation3, Vector3};
use std::ops::RangeInclusive;

/// The strides that a descriptor may ask of [`Cloud::new`].
pub(super) const STRIDES: RangeInclusive<usize> = 1..=16;
/// The pseudo-counts that a descriptor may ask of [`shares`].
pub(super) const PSEUDO_COUNTS: RangeInclusive<f32> = 0.0..=100.0;
/// No triangle spans a step in depth of more than this many times the spacing of its corners.
const STEP_IN_SPACINGS: f32 = 5.0;

/// A surface seen from a camera at the origin.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cloud {
    /// Points on the surface.
    pub points: Vec<Vector3<f32>>,
    /// A unit normal for each point, facing the camera.
    pub normals: Vec<Vector3<f32>>,
    /// Triangles, as places in [`Self::points`].
    pub triangles: Vec<[usize; 3]>,
}

impl Cloud {
    /// Every `stride`-th pixel across and down, after the baseline's own filter. Lengths are in window widths, and
    /// the frame is that of [`normals`].
    pub fn new(window: &Window, stride: usize) -> Self {
        let depth = bilateral(window);
        let normals = normals(&depth, &window.intrinsics);
        let middle = (Window::SIDE as f32 - 1.0) / 2.0;
        let centred_from_camera =
            Rotation3::face_towards(&window.intrinsics.ray(middle, middle), &Vector3::y()).inverse();

        let mut cloud = Self::default();
        let side = Window::SIDE.div_ceil(stride);
        let grid = Image::from_fn(side, side, |column, row| {
            let (column, row) = (column * stride, row * stride);
            let z = depth.at(column, row);
            (z > 0.0).then(|| {
                cloud.points.push(centred_from_camera * (window.intrinsics.ray(column as f32, row as f32) * z));
                cloud.normals.push(normals.each_ref().map(|channel| channel.at(column, row)).into());
                (cloud.points.len() - 1, z)
            })
        });

        let step = STEP_IN_SPACINGS * stride as f32 / Window::SIDE as f32;
        let mut join = |corners: [Option<(usize, f32)>; 3]| {
            if let [Some(a), Some(b), Some(c)] = corners
                && (a.1 - b.1).abs() < step
                && (a.1 - c.1).abs() < step
            {
                cloud.triangles.push([a.0, b.0, c.0]);
            }
        };
        for row in 1..side {
            for (above, below) in grid.row(row - 1).windows(2).zip(grid.row(row).windows(2)) {
                join([above[0], below[0], above[1]]);
                join([below[1], above[1], below[0]]);
            }
        }
        cloud
    }

    /// The mean of the points, and the distance from it to the farthest.
    pub(super) fn centroid_and_radius(&self) -> (Vector3<f32>, f32) {
        let sum: Vector3<f64> = self.points.iter().map(|point| point.cast()).sum();
        let centroid = (sum / self.points.len().max(1) as f64).cast();
        (
            centroid,
            crate::first_largest(self.points.iter().map(|point| (point - centroid).norm_squared())).1.max(0.0).sqrt(),
        )
    }
}

/// Which of `count` equal bins holds a fraction of their range. The outer bins take whatever lies beyond them.
#[inline(always)]
pub(super) fn bin(fraction: f32, count: usize) -> usize {
    ((fraction * count as f32) as u32 as usize).min(count - 1)
}

/// Each value's share of all magnitudes, after `pseudo_count` times the mean magnitude is added to each. Without it
/// one stray sample in an empty bin costs a whole Canberra term. A cloud too small to measure gives equal shares.
pub(super) fn shares(values: &[f32], pseudo_count: f32) -> Vec<f32> {
    let (total, even) = (values.iter().map(|value| value.abs()).sum::<f32>(), 1.0 / values.len() as f32);
    let share =
        |value: &f32| if total > 0.0 { (value / total + pseudo_count * even) / (1.0 + pseudo_count) } else { even };
    values.iter().map(share).collect()
}
