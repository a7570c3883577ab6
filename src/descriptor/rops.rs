//! Rotational Projection Statistics (Guo, Sohel, Bennamoun, Lu and Wan, IJCV 2013), pooled over a view's keypoints.

use super::Cloud;
use super::cloud::{STRIDES, shares};
use crate::sensor::Window;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use nalgebra::{Matrix3, Vector3};
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

/// L: a projection is counted on a grid of this many bins each way.
const BINS: usize = 5;
/// T: turns about each axis, spread evenly between 0° and 90°.
const TURNS: usize = 3;
/// A patch counts as at least this thick, in support radii, or a flat one would spread its rounding errors over bins.
const LEAST_EXTENT: f32 = 1e-3;

/// How the keypoints' features become one descriptor.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Pooling {
    /// Each value's mean.
    Mean,
    /// The mean of each value's magnitude.
    MeanMagnitude,
    /// Each value's largest magnitude.
    LargestMagnitude,
}

/// RoPS's settings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Rops {
    /// Pixels between the mesh's vertices, from 1 to 16.
    pub stride: usize,
    /// The most keypoints a view; at least 1.
    pub keypoints: usize,
    /// The support radius in the cloud's units, which for a view are window widths; from 0.01 to 10.
    pub radius: f32,
    /// How the keypoints' features are combined.
    pub pooling: Pooling,
}

impl Default for Rops {
    fn default() -> Self {
        Self { stride: 4, keypoints: 64, radius: 1.2, pooling: Pooling::MeanMagnitude }
    }
}

impl Rops {
    /// Five statistics of three projections, after each turn about each of three axes.
    pub const LENGTH: usize = 3 * TURNS * 3 * 5;

    pub(super) fn is_valid(self) -> bool {
        STRIDES.contains(&self.stride) && self.keypoints > 0 && (0.01..=10.0).contains(&self.radius)
    }

    pub(super) fn describe(self, window: &Window) -> Vec<f32> {
        let cloud = Cloud::new(window, self.stride);
        let mut pooled = [0.0_f32; Self::LENGTH];
        for feature in self.features(&cloud, &spread_over(&cloud.points, self.keypoints)) {
            for (pooled, value) in pooled.iter_mut().zip(feature) {
                *pooled = match self.pooling {
                    Pooling::Mean => *pooled + value,
                    Pooling::MeanMagnitude => *pooled + value.abs(),
                    Pooling::LargestMagnitude => pooled.max(value.abs()),
                };
            }
        }
        shares(&pooled, 0.0)
    }

    /// The feature at each of the given points of the cloud. Its magnitudes add up to 1.
    pub fn features(self, cloud: &Cloud, keypoints: &[usize]) -> Vec<Vec<f32>> {
        let facets: Vec<Facet> = cloud.triangles.iter().map(|&corners| Facet::new(cloud, corners)).collect();
        let logs: Vec<f32> = (0..=cloud.points.len()).map(|count| libm::logf(count.max(1) as f32)).collect();
        let (turns, level) = (turns(), Level::new());
        let feature = |&keypoint: &usize| {
            let origin = cloud.points[keypoint];
            let offsets = || cloud.points.iter().map(|point| point - origin);
            let inside: Vec<bool> = offsets().map(|offset| offset.norm_squared() < self.radius * self.radius).collect();
            let touching = facets.iter().filter(|facet| facet.corners.iter().any(|&corner| inside[corner]));
            let local_from_cloud = reference_frame(touching, origin, self.radius) / self.radius;
            let members: Vec<_> =
                offsets().zip(&inside).filter(|(_, inside)| **inside).map(|(offset, _)| offset).collect();
            let patch = [0, 1, 2].map(|axis| members.iter().map(|offset| offset[axis]).collect());

            let mut values = Vec::with_capacity(Self::LENGTH);
            for turn in &turns {
                let projections = dispatch!(level, simd => project(simd, &patch, turn * local_from_cloud));
                values.extend(projections.iter().flat_map(|counts| statistics(counts, &logs)));
            }
            shares(&values, 0.0)
        };
        keypoints.iter().map(feature).collect()
    }
}

/// Farthest-point sampling from the first point.
fn spread_over(points: &[Vector3<f32>], count: usize) -> Vec<usize> {
    let mut gaps = vec![f32::MAX; points.len()];
    let choose = |_| {
        let (farthest, _) = crate::first_largest(gaps.iter().copied());
        gaps.iter_mut().zip(points).for_each(|(gap, point)| *gap = gap.min((point - points[farthest]).norm_squared()));
        farthest
    };
    (0..count.min(points.len())).map(choose).collect()
}

/// What the reference frame needs of a triangle, whatever the keypoint.
struct Facet {
    corners: [usize; 3],
    centre: Vector3<f32>,
    area: f32,
    /// The covariance of all points of the triangle.
    scatter: Matrix3<f32>,
}

impl Facet {
    fn new(cloud: &Cloud, corners: [usize; 3]) -> Self {
        let [a, b, c] = corners.map(|corner| cloud.points[corner]);
        let centre = (a + b + c) / 3.0;
        let spokes = Matrix3::from_columns(&[a - centre, b - centre, c - centre]);
        Self {
            corners,
            centre,
            area: (b - a).cross(&(c - a)).norm() / 2.0,
            scatter: spokes * spokes.transpose() / 12.0,
        }
    }
}

/// The local reference frame's axes, as rows: the eigenvectors of the surface's scatter about the keypoint, with X and
/// Z pointing to where most of the surface lies. Large and near triangles weigh most.
fn reference_frame<'a>(facets: impl Iterator<Item = &'a Facet>, origin: Vector3<f32>, radius: f32) -> Matrix3<f32> {
    let (mut scatter, mut bulk) = (Matrix3::zeros(), Vector3::zeros());
    for facet in facets {
        let offset = facet.centre - origin;
        let nearness = radius - offset.norm();
        let weight = facet.area * nearness * nearness;
        scatter += (facet.scatter + offset * offset.transpose()) * weight;
        bulk += offset * weight;
    }
    let Some(eigen) = scatter.cast::<f64>().try_symmetric_eigen(f64::EPSILON, 100) else { return Matrix3::identity() };
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| eigen.eigenvalues[b].total_cmp(&eigen.eigenvalues[a]));
    let [x, z] = [order[0], order[2]].map(|column| {
        let axis: Vector3<f32> = eigen.eigenvectors.column(column).into_owned().cast();
        if axis.dot(&bulk) < 0.0 { -axis } else { axis }
    });
    Matrix3::from_columns(&[x, z.cross(&x), z]).transpose()
}

/// The rotations about X, then those about Y and Z.
fn turns() -> [Matrix3<f32>; 3 * TURNS] {
    std::array::from_fn(|turn| {
        let (sin, cos) = libm::sincosf(FRAC_PI_2 * (turn % TURNS + 1) as f32 / (TURNS + 1) as f32);
        let cross = Vector3::ith(turn / TURNS, 1.0).cross_matrix();
        Matrix3::identity() + cross * sin + cross * cross * (1.0 - cos)
    })
}

/// The paper's distribution matrix, before it is divided by the number of points.
type Counts = [[u32; BINS]; BINS];

/// Turns a patch, given as its Xs, Ys and Zs, and counts its points on the XY, XZ and YZ faces of its bounding box.
#[simd]
fn project<S: Simd>(_: S, patch: &[Vec<f32>; 3], turn: Matrix3<f32>) -> [Counts; 3] {
    let [xs, ys, zs] = patch;
    let (mut cells, mut places) = (vec![0_u32; xs.len()], vec![0.0_f32; xs.len()]);
    for axis in 0..3 {
        let (a, b, c) = (turn[(axis, 0)], turn[(axis, 1)], turn[(axis, 2)]);
        let (mut least, mut most) = (i32::MAX, i32::MIN);
        for (place, ((x, y), z)) in places.iter_mut().zip(xs.iter().zip(ys).zip(zs)) {
            // Positive floats are in the order of their bits, and a search among whole numbers vectorises.
            *place = a * x + b * y + c * z + 2.0;
            (least, most) = (least.min(place.to_bits() as i32), most.max(place.to_bits() as i32));
        }
        let [least, most] = [least, most].map(|bits| f32::from_bits(bits as u32));
        let width = (most - least).max(LEAST_EXTENT) / BINS as f32;
        let borders: [f32; BINS - 1] = std::array::from_fn(|border| least + (border + 1) as f32 * width);
        for (cell, &place) in cells.iter_mut().zip(&places) {
            *cell = *cell * BINS as u32 + borders.iter().map(|&border| u32::from(place >= border)).sum::<u32>();
        }
    }
    let mut cube = [0; BINS * BINS * BINS];
    cells.into_iter().for_each(|cell| cube[cell as usize] += 1);

    let [mut xy, mut xz, mut yz] = [Counts::default(); 3];
    for (x, slice) in cube.as_chunks::<BINS>().0.as_chunks::<BINS>().0.iter().enumerate() {
        for (y, row) in slice.iter().enumerate() {
            for (z, count) in row.iter().enumerate() {
                xy[x][y] += count;
                xz[x][z] += count;
                yz[y][z] += count;
            }
        }
    }
    [xy, xz, yz]
}

/// The central moments μ11, μ21, μ12 and μ22, and Shannon's entropy. `logs` holds the logarithm of every count.
fn statistics(counts: &Counts, logs: &[f32]) -> [f32; 5] {
    let (mut total, mut row_sum, mut column_sum) = (0, 0, 0);
    for (row, counts) in (0..).zip(counts) {
        for (column, count) in (0..).zip(counts) {
            (total, row_sum, column_sum) = (total + count, row_sum + row * count, column_sum + column * count);
        }
    }
    let mut sums = [0.0; 5];
    for (row, counts) in counts.iter().enumerate() {
        for (column, &count) in counts.iter().enumerate() {
            let (i, j) = (row as f32 - row_sum as f32 / total as f32, column as f32 - column_sum as f32 / total as f32);
            let terms = [i * j, i * i * j, i * j * j, i * i * j * j, logs[total as usize] - logs[count as usize]];
            sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term * count as f32);
        }
    }
    sums.map(|sum| sum / total as f32)
}
