//! The Viewpoint Feature Histogram (Rusu, Bradski, Thibaux and Hsu, IROS 2010).

use super::Cloud;
use super::cloud::{PSEUDO_COUNTS, STRIDES, bin, shares};
use crate::lanes::{between, larger, smaller};
use crate::sensor::Window;
use fearless_simd::{Level, dispatch, prelude::*};
use fearless_simd_macros::simd;
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, PI};

const SHAPE_BINS: usize = 45;
const VIEWPOINT_BINS: usize = 128;
/// A θ this many bins from a border is worked out exactly. [`rough_atan2`] errs by a tenth of it.
const DOUBT: f32 = 1e-3;

/// VFH's settings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Vfh {
    /// Pixels between the points, from 1 to 16.
    pub stride: usize,
    /// The histograms of the two cosines reach from minus this to plus this, from 1 to π. PCL 1.13 takes π,
    /// which uses a third of the bins.
    pub cosine_range: f32,
    /// What is added to every bin, as a multiple of the mean bin, from 0 to 100.
    pub pseudo_count: f32,
}

impl Default for Vfh {
    fn default() -> Self {
        Self { stride: 2, cosine_range: PI, pseudo_count: 0.3 }
    }
}

impl Vfh {
    /// Four histograms of shape and one of the viewpoint.
    pub const LENGTH: usize = 4 * SHAPE_BINS + VIEWPOINT_BINS;

    pub(super) fn is_valid(self) -> bool {
        STRIDES.contains(&self.stride)
            && (1.0..=PI).contains(&self.cosine_range)
            && PSEUDO_COUNTS.contains(&self.pseudo_count)
    }

    pub(super) fn describe(self, window: &Window) -> Vec<f32> {
        shares(&self.histograms(&Cloud::new(window, self.stride)), self.pseudo_count)
    }

    /// Counts of points by θ, cos α, cos φ and distance, each taken between the point and the centroid with its mean
    /// normal; then by the cosine between the point's normal and the direction from the centroid to the camera.
    pub fn histograms(self, cloud: &Cloud) -> Vec<f32> {
        dispatch!(Level::new(), simd => count(simd, cloud, self.cosine_range))
    }
}

/// X, Y and Z; one point a lane.
type Vectors<S> = [<S as Simd>::f32s; 3];

#[simd]
fn count<S: Simd>(simd: S, cloud: &Cloud, cosine_range: f32) -> Vec<f32> {
    let (centroid, radius) = cloud.centroid_and_radius();
    let to_camera = splat(simd, -centroid.normalize());
    let mean_normal = splat(simd, cloud.normals.iter().sum::<Vector3<f32>>().normalize());

    let (mut shape, mut viewpoint) = ([[0_u32; SHAPE_BINS]; 4], [0_u32; VIEWPOINT_BINS]);
    for (points, normals) in cloud.points.chunks(S::f32s::LEN).zip(cloud.normals.chunks(S::f32s::LEN)) {
        let ([x, y, z], normal) = (load(simd, points), load(simd, normals));
        let offset = [x - centroid.x, y - centroid.y, z - centroid.z];
        let distance = dot::<S>(offset, offset).sqrt();
        let pair = Pair::<S>::new(mean_normal, normal, divided::<S>(offset, distance));

        let theta = along::<S>(rough_atan2(simd, pair.sine, pair.cosine), PI);
        let in_bins = theta * SHAPE_BINS as f32;
        let certain = (in_bins - in_bins.round_ties_even()).abs().simd_gt(DOUBT).to_bitmask();
        let facings = bins(simd, along::<S>(dot::<S>(normal, to_camera), 1.0), VIEWPOINT_BINS);
        let thetas = bins(simd, theta, SHAPE_BINS);
        let others = [
            bins(simd, along::<S>(pair.cos_alpha, cosine_range), SHAPE_BINS),
            bins(simd, along::<S>(pair.cos_phi, cosine_range), SHAPE_BINS),
            bins(simd, distance / radius, SHAPE_BINS),
        ];
        for lane in 0..points.len() {
            viewpoint[facings[lane] as usize] += 1;
            if pair.has_frame >> lane & 1 == 1 {
                let exact = || bin((libm::atan2f(pair.sine[lane], pair.cosine[lane]) / PI + 1.0) / 2.0, SHAPE_BINS);
                shape[0][if certain >> lane & 1 == 1 { thetas[lane] as usize } else { exact() }] += 1;
                shape[1..].iter_mut().zip(&others).for_each(|(histogram, bins)| histogram[bins[lane] as usize] += 1);
            }
        }
    }
    shape.as_flattened().iter().chain(&viewpoint).map(|&count| count as f32).collect()
}

/// How two normals lie to each other. The Darboux frame (u, v, w) stands on the normal that is nearer to the line
/// between their points, and there is none if it lies on that line.
struct Pair<S: Simd> {
    /// A bit for each lane.
    has_frame: u64,
    /// In proportion to sin θ.
    sine: S::f32s,
    /// In the same proportion to cos θ.
    cosine: S::f32s,
    cos_alpha: S::f32s,
    cos_phi: S::f32s,
}

impl<S: Simd> Pair<S> {
    /// `direction` runs from the first's point to the second's.
    #[inline(always)]
    fn new(first: Vectors<S>, second: Vectors<S>, direction: Vectors<S>) -> Self {
        let swap = dot::<S>(first, direction).abs().simd_lt(dot::<S>(second, direction).abs());
        let (u, target) = (select::<S>(swap, second, first), select::<S>(swap, first, second));
        let direction = select::<S>(swap, [-direction[0], -direction[1], -direction[2]], direction);
        let across = cross::<S>(direction, u);
        let length = dot::<S>(across, across).sqrt();
        let v = divided::<S>(across, length);
        Self {
            has_frame: length.simd_gt(0.0).to_bitmask(),
            sine: dot::<S>(cross::<S>(u, v), target),
            cosine: dot::<S>(u, target),
            cos_alpha: dot::<S>(v, target),
            cos_phi: dot::<S>(u, direction),
        }
    }
}

/// Abramowitz and Stegun's 4.4.47, which is within 0.00001.
#[inline(always)]
fn rough_atan2<S: Simd>(simd: S, y: S::f32s, x: S::f32s) -> S::f32s {
    let ratio = smaller::<S>(x.abs(), y.abs()) / larger::<S>(x.abs(), y.abs());
    let square = ratio * ratio;
    let angle = ((((square * 0.020_835_1 - 0.085_133) * square + 0.180_141) * square - 0.330_299_5) * square
        + 0.999_866)
        * ratio;
    let angle = y.abs().simd_gt(x.abs()).select(S::f32s::splat(simd, FRAC_PI_2) - angle, angle);
    x.simd_lt(0.0).select(S::f32s::splat(simd, PI) - angle, angle).copysign(y)
}

/// How far each value lies from `-range` towards `range`.
#[inline(always)]
fn along<S: Simd>(values: S::f32s, range: f32) -> S::f32s {
    (values / range + 1.0) * 0.5
}

/// [`bin`] in each lane.
#[inline(always)]
fn bins<S: Simd>(simd: S, fractions: S::f32s, count: usize) -> S::i32s {
    between(simd, fractions * count as f32, 0.0, (count - 1) as f32).to_int()
}

/// Lanes beyond the last point hold zeros.
#[inline(always)]
fn load<S: Simd>(simd: S, points: &[Vector3<f32>]) -> Vectors<S> {
    let mut vectors = splat(simd, Vector3::zeros());
    for (lane, point) in points.iter().enumerate() {
        (vectors[0][lane], vectors[1][lane], vectors[2][lane]) = (point.x, point.y, point.z);
    }
    vectors
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: Vector3<f32>) -> Vectors<S> {
    [S::f32s::splat(simd, vector.x), S::f32s::splat(simd, vector.y), S::f32s::splat(simd, vector.z)]
}

#[inline(always)]
fn select<S: Simd>(mask: S::mask32s, a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [mask.select(a[0], b[0]), mask.select(a[1], b[1]), mask.select(a[2], b[2])]
}

#[inline(always)]
fn divided<S: Simd>([x, y, z]: Vectors<S>, by: S::f32s) -> Vectors<S> {
    [x / by, y / by, z / by]
}

#[inline(always)]
fn dot<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> S::f32s {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

#[inline(always)]
fn cross<S: Simd>(a: Vectors<S>, b: Vectors<S>) -> Vectors<S> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
