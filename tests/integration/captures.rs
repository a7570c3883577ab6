//! Frames from real sensors: their files, their segmentation, and the command line.

mod command_line;
mod formats;
mod real;
mod scenes;

use std::path::Path;
use vantage::formats::bop_scene;
use vantage::geometry::{Camera, Intrinsics, Object, UpAxis, Viewpoint};
use vantage::random::generator;
use vantage::sensor::{Exposure, Frame, capture_on_floor};
use vantage::shapes::Shape;

fn built_in(shape: Shape) -> Object {
    Object::new(&shape.mesh(&shape.defaults()), UpAxis::Z)
}

fn on_floor(object: &Object, azimuth: f32, elevation: f32) -> Exposure {
    capture_on_floor(object, Viewpoint::new(azimuth, elevation), &mut generator(azimuth as u64, "floor"))
}

/// The object alone, from the camera of a simulated capture.
fn truth(object: &Object, exposure: &Exposure) -> Frame {
    let camera_from_world = exposure.world_from_camera.unwrap().inverse();
    Frame::render_depth(object, &Camera { intrinsics: Intrinsics::KINECT, camera_from_world })
}

fn write_scene(folder: &Path, shape: Shape, azimuths: &[f32], posed: bool) {
    let exposure = |&azimuth: &f32| {
        let exposure = on_floor(&built_in(shape), azimuth, 30.0);
        Exposure { world_from_camera: exposure.world_from_camera.filter(|_| posed), ..exposure }
    };
    std::fs::create_dir_all(folder.join("depth")).unwrap();
    bop_scene(azimuths.iter().map(exposure))
        .iter()
        .for_each(|(path, bytes)| std::fs::write(folder.join(path), bytes).unwrap());
}
