//! The Viewpoint Feature Histogram (Rusu, Bradski, Thibaux and Hsu, IROS 2010).

use super::Cloud;
use super::cloud::{PSEUDO_COUNTS, STRIDES, bin, shares};
use crate::sensor::Window;
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};
use std::f32::consts::PI;

const SHAPE_BINS: usize = 45;
const VIEWPOINT_BINS: usize = 128;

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
        let (centroid, radius) = cloud.centroid_and_radius();
        let to_camera = -centroid.normalize();
        let mean_normal = cloud.normals.iter().sum::<Vector3<f32>>().normalize();
        let along = |value: f32, range: f32| (value / range + 1.0) / 2.0;

        let (mut shape, mut viewpoint) = ([[0.0; SHAPE_BINS]; 4], [0.0; VIEWPOINT_BINS]);
        for (point, normal) in cloud.points.iter().zip(&cloud.normals) {
            viewpoint[bin(along(normal.dot(&to_camera), 1.0), VIEWPOINT_BINS)] += 1.0;
            let offset = point - centroid;
            let distance = offset.norm();
            if let Some([theta, alpha, phi]) = pair_features(mean_normal, *normal, offset / distance) {
                let fractions = [
                    along(theta, PI),
                    along(alpha, self.cosine_range),
                    along(phi, self.cosine_range),
                    distance / radius,
                ];
                for (histogram, fraction) in shape.iter_mut().zip(fractions) {
                    histogram[bin(fraction, SHAPE_BINS)] += 1.0;
                }
            }
        }
        [shape.as_flattened(), &viewpoint].concat()
    }
}

/// θ, cos α and cos φ of two normals, given the direction from the first's point to the second's. The Darboux frame
/// (u, v, w) stands on the normal that is nearer to the line between them, and there is none if it lies on that line.
#[inline(always)]
fn pair_features(first: Vector3<f32>, second: Vector3<f32>, direction: Vector3<f32>) -> Option<[f32; 3]> {
    let swap = first.dot(&direction).abs() < second.dot(&direction).abs();
    let (u, target, direction) = if swap { (second, first, -direction) } else { (first, second, direction) };
    let across = direction.cross(&u);
    let length = across.norm();
    (length > 0.0).then(|| {
        let v = across / length;
        let w = u.cross(&v);
        [libm::atan2f(w.dot(&target), u.dot(&target)), v.dot(&target), u.dot(&direction)]
    })
}
