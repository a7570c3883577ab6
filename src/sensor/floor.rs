//! A simulated capture: the object on a floor, seen by a hand-held Kinect.

use super::{Exposure, Frame, Image, kinect_noise};
use crate::geometry::{Camera, Intrinsics, Object, Viewpoint};
use crate::random::Generator;
use nalgebra::{Matrix3, Rotation3, Vector3};
use rand::RngExt;

/// The floor is measured up to this many metres away.
const RANGE: f32 = 6.0;

/// A posed frame of an object of radius 1 m that stands on a floor, with Kinect noise, in whole millimetres. The camera
/// stands 3 to 3.6 m away, looks up to 10° to one side of the object and 4° above or below it, and rolls by up to 15°.
pub fn capture_on_floor(object: &Object, viewpoint: Viewpoint, generator: &mut Generator) -> Exposure {
    let mut camera = Camera::orbiting(Intrinsics::KINECT, viewpoint, generator.random_range(3.0..3.6));
    for (axis, most) in [(1, 10.0_f32), (0, 4.0), (2, 15.0)] {
        camera.camera_from_world.append_rotation_mut(&turn(axis, generator.random_range(-most..most)));
    }
    let world_from_camera = camera.camera_from_world.inverse();
    let drop = object.floor() - world_from_camera.translation.z;

    let mut frame = Frame::render_depth(object, &camera);
    frame.depth = Image::from_fn(frame.depth.width(), frame.depth.height(), |column, row| {
        let to_floor = drop / (world_from_camera * camera.intrinsics.ray(column as f32, row as f32)).z;
        let to_object = frame.depth.at(column, row);
        if to_object == 0.0 && (0.0..RANGE).contains(&to_floor) { to_floor } else { to_object }
    });
    let depth = kinect_noise(&frame, 1.0, generator).map(|depth| (depth * 1000.0).round() / 1000.0);
    Exposure { lens: camera.intrinsics.into(), depth, colour: None, world_from_camera: Some(world_from_camera) }
}

fn turn(axis: usize, degrees: f32) -> Rotation3<f32> {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    let [along, first, second] = [0, 1, 2].map(|step| Vector3::<f32>::ith((axis + step) % 3, 1.0));
    let mut columns = [along, first * cos + second * sin, second * cos - first * sin];
    columns.rotate_right(axis);
    Rotation3::from_matrix_unchecked(Matrix3::from_columns(&columns))
}
