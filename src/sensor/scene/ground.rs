//! What lies above a frame's supporting plane, and in front of its walls.

use super::clusters::cluster;
use super::joints::join;
use super::planes::Plane;
use super::{Thing, upright};
use crate::sensor::exposure::on_one_surface;
use crate::sensor::{Exposure, Image};
use nalgebra::{Rotation3, Vector3};

/// Groups touch in the picture if they come within this many pixels.
pub(super) const NEAR: isize = 3;

/// A frame's pixels in relation to the supporting plane.
pub(super) struct Ground<'a> {
    pub exposure: &'a Exposure,
    upright_from_camera: Rotation3<f32>,
    support: Option<Plane>,
    /// Each pixel's height in units of the least that surely is no part of the plane. NaN for holes and walls.
    pub clearances: Image<f32>,
    /// The clearance above which a pixel probably is no part of the plane.
    doubtful: f32,
}

impl<'a> Ground<'a> {
    pub fn new(exposure: &'a Exposure, up: Vector3<f32>, support: Option<Plane>, walls: &[Plane]) -> Self {
        // A real table is not quite flat, however little noise the sensor has.
        let margin = |plane: &Plane| (4.5 * plane.roughness(exposure)).max(0.015);
        let walls: Vec<_> = walls.iter().map(|wall| (wall, 1.5 * margin(wall))).collect();
        let sure = support.as_ref().map_or(1.0, margin);
        let clearance = |pixel: usize| {
            let point = exposure.point(pixel);
            if point.z == 0.0 || walls.iter().any(|(wall, margin)| wall.height(point) < margin * point.z) {
                return f32::NAN;
            }
            support.map_or(f32::INFINITY, |plane| plane.height(point) / (sure * point.z))
        };
        let clearances =
            Image::new(exposure.depth.width(), (0..exposure.depth.pixels().len()).map(clearance).collect());
        let doubtful = support.map_or(1.0, |plane| (2.5 * plane.roughness(exposure)).max(0.003) / sure);
        Self { exposure, upright_from_camera: upright(up), support, clearances, doubtful }
    }

    pub fn above(&self, clearance: f32) -> impl Iterator<Item = usize> {
        let clearances = self.clearances.pixels().iter().enumerate();
        clearances.filter(move |&(_, &own)| own > clearance).map(|(pixel, _)| pixel)
    }

    /// The pixel some columns and rows away, if it is in the frame.
    pub fn step(&self, pixel: usize, [right, down]: [isize; 2]) -> Option<usize> {
        let (width, height) = (self.clearances.width(), self.clearances.height());
        let (column, row) = ((pixel % width).checked_add_signed(right)?, (pixel / width).checked_add_signed(down)?);
        (column < width && row < height).then_some(row * width + column)
    }

    /// The pixels [`NEAR`] away in four directions.
    pub fn near(&self, pixel: usize) -> impl Iterator<Item = usize> {
        [[NEAR, 0], [-NEAR, 0], [0, NEAR], [0, -NEAR]].into_iter().filter_map(move |offset| self.step(pixel, offset))
    }

    /// A pixel's point with Z up, and zero on the supporting plane.
    pub fn point(&self, pixel: usize) -> Vector3<f32> {
        self.upright_from_camera * self.exposure.point(pixel)
            + Vector3::z() * self.support.map_or(0.0, |plane| plane.distance)
    }

    /// Only pixels well above the plane and in the midst of a surface form clusters, so that neither a bump in the
    /// floor nor the stray pixels along an edge join two objects. The doubtful ones are shared out afterwards.
    pub fn cluster(&self, up: Vector3<f32>) -> Vec<Vec<usize>> {
        let (depths, clearances) = (self.exposure.depth.pixels(), self.clearances.pixels());
        let width = self.clearances.width();
        let company = |pixel: usize| {
            let near = (0..9).filter_map(|index| (pixel + index / 3 * width + index % 3).checked_sub(width + 1));
            let is_alike = |&other: &usize| {
                clearances.get(other).is_some_and(|&clearance| clearance > self.doubtful)
                    && on_one_surface(depths[pixel], depths[other])
            };
            near.filter(is_alike).count() - 1
        };
        let (mut solid, mut loose) = (Vec::new(), Vec::new());
        for pixel in self.above(self.doubtful) {
            match (clearances[pixel] > 1.0, company(pixel) >= 3) {
                (true, true) => solid.push(pixel),
                (true, false) | (false, true) => loose.push(pixel),
                (false, false) => {}
            }
        }
        let members = cluster(self, &solid, &loose, self.support.is_some());
        if self.support.is_some() { join(members, self, up) } else { members }
    }

    /// Whether some pixels come to the frame's edge, where sensors leave a margin empty.
    pub fn is_cut(&self, pixels: &[usize]) -> bool {
        let (width, height) = (self.clearances.width(), self.clearances.height());
        let to_edge = |[column, row]: [usize; 2]| column.min(row).min(width - 1 - column).min(height - 1 - row);
        pixels.iter().any(|pixel| to_edge([pixel % width, pixel / width]) < width / 20)
    }

    pub fn measure(&self, pixels: &[usize]) -> Thing {
        let (width, height) = (self.clearances.width(), self.clearances.height());
        let [left, right] = range(pixels.iter().map(|pixel| (pixel % width) as f32));
        let [top, bottom] = range(pixels.iter().map(|pixel| (pixel / width) as f32));
        let middle = pixels.iter().map(|&pixel| self.exposure.point(pixel)).sum::<Vector3<f32>>() / pixels.len() as f32;
        let across =
            Vector3::z().cross(&(self.upright_from_camera * middle)).try_normalize(0.0).unwrap_or(Vector3::x());
        let [near_side, far_side] = range(pixels.iter().map(|&pixel| self.point(pixel).dot(&across)));
        let [lowest, highest] = range(pixels.iter().map(|&pixel| self.point(pixel).z));

        let (width, height, is_cut) = (width as f32, height as f32, self.is_cut(pixels));
        let [x, y] = [(left + right) / width - 1.0, (top + bottom) / height - 1.0];
        Thing {
            pixels: pixels.len(),
            corners: [[left, top], [right, bottom]].map(|corner| corner.map(|value| value as usize)),
            width: far_side - near_side,
            height: highest - if self.support.is_some() { 0.0 } else { lowest },
            distance: middle.norm(),
            is_cut,
            prominence: pixels.len() as f32 * libm::expf(-3.0 * (x * x + y * y)) * if is_cut { 0.2 } else { 1.0 },
        }
    }
}

fn range(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::INFINITY, f32::NEG_INFINITY], |[least, most], value| [least.min(value), most.max(value)])
}
