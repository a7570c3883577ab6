//! From a real frame to a view of one object: find the supporting plane, take "up" from it, cluster what stands on
//! it, and look at one cluster as the simulated camera would. `docs/captures.md` describes each step.

mod clusters;
mod ground;
mod joints;
mod planes;
mod target;
mod view;

pub use target::Target;
pub use view::CapturedView;

use super::{Exposure, Image};
use crate::geometry::Ring;
use ground::Ground;
use nalgebra::{Matrix3, Rotation3, Vector3};
use planes::Planes;
use serde::{Deserialize, Serialize};

/// The most objects that a scene offers.
const MOST_OBJECTS: usize = 24;
/// An object covers at least one pixel in this many.
const SMALLEST: usize = 1500;

/// A box in a frame: its left column, top row, width and height.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Region(pub [usize; 4]);

impl Region {
    /// Whether it holds a pixel, by the pixel's place in reading order.
    pub fn holds(self, pixel: usize, frame_width: usize) -> bool {
        let [left, top, width, height] = self.0;
        let is_within = |at: usize, start, length| at.checked_sub(start).is_some_and(|offset| offset < length);
        is_within(pixel % frame_width, left, width) && is_within(pixel / frame_width, top, height)
    }
}

/// Something that stands in a scene.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    /// How many pixels show it.
    pub pixels: usize,
    /// The least and greatest column and row of those.
    pub corners: [[usize; 2]; 2],
    /// Metres across the line of sight.
    pub width: f32,
    /// Metres from the supporting plane, or else from its lowest point, to its highest.
    pub height: f32,
    /// Metres from the camera.
    pub distance: f32,
    /// Whether it runs out of the frame.
    pub is_cut: bool,
    /// How likely the camera was aimed at it: large, central and whole things come first.
    pub prominence: f32,
}

impl Thing {
    /// The column and row in the middle of its box.
    pub fn middle(&self) -> [usize; 2] {
        [0, 1].map(|axis| self.corners[0][axis].midpoint(self.corners[1][axis]))
    }
}

impl std::fmt::Display for Thing {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        // Two digits, however wrong the unit.
        let [width, height, distance] = [self.width, self.height, self.distance]
            .map(|metres| format!("{metres:.*} m", (1.0 - libm::log10f(metres).floor()).clamp(0.0, 6.0) as usize));
        let cut = if self.is_cut { ", at the frame's edge" } else { "" };
        write!(formatter, "{width} wide, {height} high and {distance} away{cut}")
    }
}

/// What a frame shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// The unit vector that points up, in the camera's frame.
    pub up: [f32; 3],
    /// Metres from the camera down to each plane that things may stand on, likeliest first.
    pub levels: Vec<f32>,
    /// For each pixel, the number of its thing counted from 1, or [`Self::SUPPORT`], or 0.
    pub labels: Image<u8>,
    /// The things, most prominent first.
    pub things: Vec<Thing>,
}

impl Scene {
    /// The label of the supporting plane's pixels.
    pub const SUPPORT: u8 = u8::MAX;

    /// Segments a frame, with things standing on the plane at place `level` of [`Self::levels`], or on the first if
    /// there is no such place. `known_up` rules out other planes, and stands in if none is found. With neither, the
    /// camera is taken to be upright, at the ring's pitch.
    pub fn new(exposure: &Exposure, known_up: Option<Vector3<f32>>, level: usize) -> Self {
        Self::within(exposure, known_up, level, None)
    }

    /// The same, with things cut to a `region`. That frees an object from others that it touches.
    pub fn within(exposure: &Exposure, known_up: Option<Vector3<f32>>, level: usize, region: Option<Region>) -> Self {
        let planes = Planes::find(exposure);
        let levels = planes.levels(known_up);
        let support = levels.get(level).or(levels.first()).copied();
        let found_up = support.map(|plane| plane.normal).or(known_up);
        let (sin, cos) = libm::sincosf(Ring::default().pitch.to_radians());
        let up = found_up.unwrap_or(Vector3::new(0.0, -cos, -sin));

        let walls = found_up.map_or_else(Vec::new, |up| planes.walls(up));
        let ground = Ground::new(exposure, up, support, &walls);
        let mut members: Vec<Vec<usize>> =
            if planes.is_masked { vec![ground.above(0.0).collect()] } else { ground.cluster(up) };
        if let Some(region) = region {
            members.iter_mut().for_each(|pixels| pixels.retain(|&pixel| region.holds(pixel, exposure.depth.width())));
        }
        let least = (exposure.depth.pixels().len() / SMALLEST).max(8);
        let members = members.into_iter().filter(|pixels| pixels.len() > least);
        let mut things: Vec<_> = members.map(|pixels| (ground.measure(&pixels), pixels)).collect();
        things.sort_by(|a, b| b.0.prominence.total_cmp(&a.0.prominence));
        things.truncate(MOST_OBJECTS);

        let on_support = |clearance: f32| if clearance.abs() < 1.0 { Self::SUPPORT } else { 0 };
        let mut labels = ground.clearances.map(on_support);
        for (label, (_, pixels)) in (1..).zip(&things) {
            pixels.iter().for_each(|&pixel| labels.pixels_mut()[pixel] = label);
        }
        let levels = levels.iter().map(|plane| plane.distance).collect();
        Self { up: up.into(), levels, labels, things: things.into_iter().map(|(thing, _)| thing).collect() }
    }

    /// Degrees by which the camera looks down.
    pub fn pitch(&self) -> f32 {
        libm::asinf((-self.up[2]).clamp(-1.0, 1.0)).to_degrees()
    }

    /// Degrees by which "up" leans to the right in the picture.
    pub fn roll(&self) -> f32 {
        libm::atan2f(self.up[0], -self.up[1]).to_degrees()
    }

    /// A sentence on the plane at a place of [`Self::levels`], and on how the camera stands to it.
    pub fn describe_support(&self, level: usize) -> String {
        let Some(drop) = self.levels.get(level) else {
            return "No floor or table shows, so “up” comes from the poses or else from the top of the picture.".into();
        };
        let (pitch, roll) = (self.pitch().round() as i32, self.roll().abs());
        format!(
            "The camera is {drop:.2} m above the supporting plane, looks down by {pitch}° and is rolled by {roll:.0}°."
        )
    }

    /// The pixels of a thing, by their places in reading order.
    pub fn pixels_of(&self, thing: usize) -> impl Iterator<Item = usize> {
        let labels = self.labels.pixels().iter().enumerate();
        labels.filter(move |&(_, &label)| usize::from(label) == thing + 1).map(|(pixel, _)| pixel)
    }
}

/// Turns `up` into +Z, and keeps +X as near to where it was as it can.
fn upright(up: Vector3<f32>) -> Rotation3<f32> {
    let y = up.cross(&Vector3::x()).try_normalize(0.1).unwrap_or_else(|| up.cross(&Vector3::y()).normalize());
    Rotation3::from_matrix_unchecked(Matrix3::from_columns(&[y.cross(&up), y, up]).transpose())
}

/// Zero if there are no values.
pub(crate) fn median(values: &mut [f32]) -> f32 {
    if values.is_empty() { 0.0 } else { *values.select_nth_unstable_by(values.len() / 2, f32::total_cmp).1 }
}
