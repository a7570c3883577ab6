//! Where the person looks from, and how that maps the world to the stage.

use nalgebra::{Matrix4, Point3, Vector2, Vector3};
use std::fmt::Write;
use vantage::geometry::{Camera, Intrinsics, Viewpoint};
use vantage::project::Eye;

/// Overlays are drawn in a box of this size around the stage's centre, scaled to fit.
pub const BOX: Vector2<f32> = Vector2::new(720.0, 560.0);
const ZOOM: [f32; 2] = [0.8, 3.0];

#[derive(Clone, Copy, PartialEq)]
pub struct Orbit {
    pub viewpoint: Viewpoint,
    zoom: f32,
    /// Box units for one object radius at zoom 1.
    scale: f32,
    /// How many box units below the centre the object stands at zoom 1, to leave room for cameras above it.
    drop: f32,
}

impl Orbit {
    /// The eye's distance in object radii.
    pub const DISTANCE: f32 = 9.0;

    pub fn new(scale: f32, drop: f32) -> Self {
        Self { viewpoint: Viewpoint::new(228.0, 15.0), zoom: 1.0, scale, drop }
    }

    /// As a link states it, if it has been moved.
    pub fn eye(self) -> Option<Eye> {
        let [azimuth, elevation] = [self.viewpoint.azimuth.degrees(), self.viewpoint.elevation].map(f32::round);
        (self != self.seen_from(None)).then_some([azimuth, elevation, (self.zoom * 100.0).round() / 100.0])
    }

    pub fn seen_from(self, eye: Option<Eye>) -> Self {
        let start = Self::new(self.scale, self.drop);
        let from_zero = Self { viewpoint: Viewpoint::default(), ..start };
        eye.map_or(start, |[azimuth, elevation, zoom]| from_zero.turned(azimuth, elevation).zoomed(zoom))
    }

    pub fn turned(self, azimuth: f32, elevation: f32) -> Self {
        let elevation = (self.viewpoint.elevation + elevation).clamp(-89.0, 89.0);
        Self { viewpoint: Viewpoint::new(self.viewpoint.azimuth.degrees() + azimuth, elevation), ..self }
    }

    pub fn zoomed(self, factor: f32) -> Self {
        Self { zoom: (self.zoom * factor).clamp(ZOOM[0], ZOOM[1]), ..self }
    }

    /// An image that covers the box, with so many pixels to a unit.
    pub fn intrinsics(self, sharpness: f32) -> Intrinsics {
        let (size, drop) = (BOX * sharpness, self.drop / (self.zoom * self.zoom));
        Intrinsics {
            width: size.x as usize,
            height: size.y as usize,
            focal: self.scale * self.zoom * Self::DISTANCE * sharpness,
            centre: [size.x / 2.0, size.y / 2.0 + drop * sharpness],
        }
    }

    pub fn projector(self) -> Projector {
        // The box's own origin is its middle.
        let image = self.intrinsics(1.0);
        let intrinsics = Intrinsics { centre: (Vector2::from(image.centre) - BOX / 2.0).into(), ..image };
        Projector(Camera::orbiting(intrinsics, self.viewpoint, Self::DISTANCE))
    }
}

/// One projection for the WebGL canvas and the SVG around it, so that the two line up.
#[derive(Clone, Copy, PartialEq)]
pub struct Projector(Camera);

impl Projector {
    /// A point's place in the box.
    pub fn place(&self, point: Vector3<f32>) -> Vector2<f32> {
        let seen = self.0.camera_from_world * Point3::from(point);
        seen.coords.xy() / seen.z * self.0.intrinsics.focal + Vector2::from(self.0.intrinsics.centre)
    }

    /// Whether a point is nearer than the object's centre.
    pub fn is_in_front(&self, point: Vector3<f32>) -> bool {
        (self.0.camera_from_world * Point3::from(point)).z < Orbit::DISTANCE
    }

    /// SVG path data for the stretches of a line that lie in front of the object's centre, or behind it, or, given
    /// `None`, for all of it. A single point becomes a dot.
    pub fn line(&self, points: impl IntoIterator<Item = Vector3<f32>>, in_front: Option<bool>) -> String {
        let (mut data, mut drawing) = (String::new(), false);
        for point in points {
            let (place, wanted) = (self.place(point), in_front.is_none_or(|side| self.is_in_front(point) == side));
            if drawing || wanted {
                let (command, dot) = if drawing { ('L', "") } else { ('M', "h0") };
                // Whole tenths print many times faster than decimals, and a sphere has a thousand dots.
                let [x, y] = [place.x, place.y].map(|value| (10.0 * value).round() as i32);
                write!(data, "{command}{x}e-1 {y}e-1{dot}").expect("a string takes any text");
            }
            drawing = wanted;
        }
        data
    }

    pub fn camera_from_world(&self) -> Matrix4<f32> {
        self.0.camera_from_world.to_homogeneous()
    }

    /// For a canvas of any size, with the box fitted inside it as SVG does.
    pub fn clip_from_camera(&self, canvas: Vector2<f32>) -> Matrix4<f32> {
        let Intrinsics { focal, centre, .. } = self.0.intrinsics;
        let per_unit = canvas.map(|side| 2.0 * canvas.component_div(&BOX).min() / side);
        let (near, far) = (Orbit::DISTANCE - 3.0, Orbit::DISTANCE + 3.0);
        Matrix4::from([
            [focal * per_unit.x, 0.0, 0.0, 0.0],
            [0.0, -focal * per_unit.y, 0.0, 0.0],
            [centre[0] * per_unit.x, -centre[1] * per_unit.y, (far + near) / (far - near), 1.0],
            [0.0, 0.0, -2.0 * far * near / (far - near), 0.0],
        ])
    }
}
