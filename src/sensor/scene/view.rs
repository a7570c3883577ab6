//! The pixels of one object, seen as the simulated camera would see them.
//!
//! The pixels become a surface, and an upright camera on the same line of sight renders it. That undoes the real
//! camera's roll, its lens and the object's place in the frame at once. The camera also steps up to its usual
//! distance, so that a small, far object has the perspective that every model has learned.

use crate::geometry::{Camera, Intrinsics, Mesh, Object, Rgb, UpAxis, Viewpoint};
use crate::sensor::exposure::on_one_surface;
use crate::sensor::{Exposure, Frame, Image, Window};
use nalgebra::{Point3, Rotation3, Vector3};

/// The camera stays at least this many radii from the centre, outside the object.
const NEAREST: f32 = 1.5;

/// One object in one frame.
#[derive(Debug, Clone, PartialEq)]
pub struct CapturedView {
    /// Where the camera stood.
    pub viewpoint: Viewpoint,
    /// What recognition sees. Its width is in metres.
    pub window: Window,
    /// What goodness of view sees: a square that the object's sphere just fits, with depth in radii.
    pub frame: Frame,
    /// The radii from the object's centre to the camera of [`Self::frame`].
    pub distance: f32,
}

impl CapturedView {
    /// Pixels across [`Self::frame`].
    pub const SIDE: usize = 192;
    /// The degrees above an object from which the learned model and taught classes know it.
    pub const FAMILIAR_PITCHES: std::ops::RangeInclusive<f32> = 5.0..=65.0;

    /// A warning, if no view is from a pitch that the models have learned.
    pub fn doubt_about_pitch(viewpoints: impl IntoIterator<Item = Viewpoint>) -> Option<&'static str> {
        let is_familiar = viewpoints.into_iter().any(|viewpoint| Self::FAMILIAR_PITCHES.contains(&viewpoint.elevation));
        (!is_familiar).then_some("Recognition works best from 10° to 60° above the object, and no frame is from there.")
    }

    /// There is at least one pixel.
    pub(super) fn new(
        exposure: &Exposure,
        pixels: impl Iterator<Item = usize>,
        upright_from_camera: Rotation3<f32>,
    ) -> Self {
        let mesh = surface(exposure, pixels, upright_from_camera);
        let (centre, radius) = (Vector3::from(mesh.bounds().centre()).cast::<f32>(), mesh.radius() as f32);
        let viewpoint = Viewpoint::new(
            libm::atan2f(-centre.y, -centre.x).to_degrees(),
            libm::atan2f(-centre.z, centre.xy().norm()).to_degrees(),
        );
        let distance = (centre.norm() / radius).clamp(NEAREST, Camera::DISTANCE);
        let object = Object::new(&mesh, UpAxis::Z);
        let camera = |side| Camera::orbiting(Intrinsics::around_unit_sphere_from(side, distance), viewpoint, distance);

        let mut window = Window::crop(&Frame::render_depth(&object, &camera(Intrinsics::KINECT.height)));
        window.width *= radius;

        // Colours are looked up in the photograph, since rendering them would shade them a second time.
        let camera = camera(Self::SIDE);
        let mut frame = Frame::render_depth(&object, &camera);
        let colour_at = |photograph: &Image<Rgb>, column: usize, row: usize| {
            let seen = camera.intrinsics.ray(column as f32, row as f32) * frame.depth.at(column, row);
            let upright =
                camera.camera_from_world.inverse_transform_point(&Point3::from(seen)).coords * radius + centre;
            let [x, y] = exposure.lens.pixel(upright_from_camera.inverse() * upright).map(|at| (at + 0.5) as usize);
            let colour = photograph.at(x.min(photograph.width() - 1), y.min(photograph.height() - 1));
            if seen.z > 0.0 { colour } else { [0; 3] }
        };
        let look_up = |photograph| Image::from_fn(Self::SIDE, Self::SIDE, |x, y| colour_at(photograph, x, y));
        frame.colour = exposure.colour.as_ref().map(look_up);
        Self { viewpoint, window, frame, distance }
    }
}

/// A quadrilateral for each pixel, which keeps the mask exact. A corner lies at the mean depth of the pixels around it
/// that are on the same surface, so neighbours meet except at a step. There a wall along the line of sight joins them,
/// or a crack would open when the camera comes closer.
pub(super) fn surface(
    exposure: &Exposure,
    pixels: impl Iterator<Item = usize>,
    upright_from_camera: Rotation3<f32>,
) -> Mesh {
    let width = exposure.depth.width();
    let pixels: Vec<[usize; 2]> = pixels.map(|pixel| [pixel % width, pixel / width]).collect();
    let mut padded = Image::blank(width + 2, exposure.depth.height() + 2);
    for &[column, row] in &pixels {
        padded.row_mut(row + 1)[column + 1] = exposure.depth.at(column, row);
    }
    const SQUARE: [[usize; 2]; 4] = [[0, 0], [1, 0], [1, 1], [0, 1]];
    let corner = |depth: f32, column: usize, row: usize| {
        let around = SQUARE.map(|[right, down]| padded.at(column + right, row + down));
        let alike = || around.iter().filter(|&&other| on_one_surface(depth, other));
        let depth = alike().sum::<f32>() / alike().count() as f32;
        let point = upright_from_camera * exposure.lens.ray(column as f32 - 0.5, row as f32 - 0.5) * depth;
        point.cast::<f64>().into()
    };
    let corners = |&[column, row]: &[usize; 2]| {
        SQUARE.map(|[right, down]| corner(exposure.depth.at(column, row), column + right, row + down))
    };
    let positions: Vec<[f64; 3]> = pixels.iter().flat_map(corners).collect();

    let mut first_corners = Image::<Option<u32>>::blank(width + 1, exposure.depth.height() + 1);
    (0..).zip(&pixels).for_each(|(pixel, &[column, row])| first_corners.row_mut(row)[column] = Some(4 * pixel));
    let quadrilaterals = (0..).step_by(4).zip(&pixels).flat_map(|(own, &[column, row]): (u32, _)| {
        let right = first_corners.at(column + 1, row).map(|other| [own + 1, own + 2, other + 3, other]);
        let below = first_corners.at(column, row + 1).map(|other| [own + 3, own + 2, other + 1, other]);
        let is_open = |wall: &[u32; 4]| {
            let [a, b, c, d] = wall.map(|corner| positions[corner as usize]);
            a != d || b != c
        };
        [Some([own, own + 1, own + 2, own + 3]), right.filter(is_open), below.filter(is_open)]
    });
    let triangles = quadrilaterals.flatten().flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]).collect();
    let mesh = Mesh::new(positions, triangles).expect("a pixel has an area");
    let Some(photograph) = &exposure.colour else { return mesh };
    let colour = |corner: u32| photograph.at(pixels[corner as usize / 4][0], pixels[corner as usize / 4][1]);
    let colours = mesh.triangles().iter().map(|corners| corners.map(colour)).collect();
    mesh.with_colours(colours)
}
