//! Points in rows, which are a frame if a pinhole explains their rows and columns.

use crate::formats::Points;
use crate::geometry::Rgb;
use crate::sensor::{Exposure, Image, Lens};
use nalgebra::{IsometryMatrix3, Point3};

/// A grid has at least this many rows and columns.
const NARROWEST: usize = 8;
/// A pinhole explains a grid if it misses the pixels by less than this share of the grid's side. That leaves room for
/// a wide lens's distortion.
const MISFIT: f64 = 0.03;

pub(super) struct Cloud {
    /// Points a row.
    pub width: usize,
    /// Whole rows, with NaN where nothing was measured.
    pub positions: Vec<[f64; 3]>,
    pub colours: Option<Vec<Rgb>>,
    /// Where the file says that the sensor stood.
    pub viewpoint: Option<IsometryMatrix3<f32>>,
}

impl Cloud {
    /// The frame that the points came from, in their own unit. Writers often state a viewpoint and leave the points in
    /// the camera's frame, so the viewpoint counts only if the points make no sense without it.
    pub fn exposure(&self) -> Option<Exposure> {
        self.seen_from(None).or_else(|| self.seen_from(Some(self.viewpoint?)))
    }

    /// The points that were measured, if any.
    pub fn into_points(mut self) -> Option<Points> {
        let is_finite = |position: &[f64; 3]| position.iter().all(|coordinate| coordinate.is_finite());
        let mut kept = self.positions.iter().map(is_finite);
        self.colours.iter_mut().for_each(|colours| colours.retain(|_| kept.next() == Some(true)));
        self.positions.retain(is_finite);
        (!self.positions.is_empty()).then_some(Points { positions: self.positions, colours: self.colours })
    }

    fn seen_from(&self, world_from_camera: Option<IsometryMatrix3<f32>>) -> Option<Exposure> {
        let (width, height) = (self.width, self.positions.len().checked_div(self.width)?);
        if width.min(height) < NARROWEST {
            return None;
        }
        let camera_from_world = world_from_camera.map_or(IsometryMatrix3::identity(), |pose| pose.inverse());
        let in_camera = |&position: &[f64; 3]| {
            let point = camera_from_world * Point3::from(position).cast::<f32>();
            Some(point).filter(|point| (1e-6..1e9).contains(&point.z) && (point.x + point.y).is_finite())
        };
        let seen = || self.positions.iter().map(in_camera).enumerate().filter_map(|(at, point)| Some((at, point?)));
        let across = fit_axis(seen().map(|(pixel, point)| (point.x / point.z, pixel % width)), width)?;
        let down = fit_axis(seen().map(|(pixel, point)| (point.y / point.z, pixel / width)), height)?;
        Some(Exposure {
            lens: Lens { focal: [across.0, down.0], centre: [across.1, down.1] },
            depth: Image::new(width, self.positions.iter().map(|at| in_camera(at).map_or(0.0, |at| at.z)).collect()),
            colour: self.colours.clone().map(|colours| Image::new(width, colours)),
            world_from_camera,
        })
    }
}

/// The focal length and centre in pixel = focal · slope + centre, by least squares.
fn fit_axis(pairs: impl Iterator<Item = (f32, usize)>, side: usize) -> Option<(f32, f32)> {
    let mut sums = [0.0; 6];
    for (slope, pixel) in pairs {
        let (x, y) = (f64::from(slope), pixel as f64);
        sums.iter_mut().zip([1.0, x, y, x * x, x * y, y * y]).for_each(|(sum, term)| *sum += term);
    }
    let [_, x, y, xx, xy, yy] = sums.map(|sum| sum / sums[0]);
    let focal = (xy - x * y) / (xx - x * x);
    let misfit = (yy - y * y) - focal * (xy - x * y);
    let allowed = MISFIT * side as f64;
    let fits = (0.1..100.0).contains(&(focal / side as f64)) && misfit < allowed * allowed;
    fits.then_some((focal as f32, (y - focal * x) as f32))
}
