//! Frames from real sensors: their files, their segmentation, and the command line.

mod command_line;
mod formats;
mod real;
mod scenes;

use nalgebra::Vector3;
use serde_json::{Map, Value, json};
use std::path::Path;
use vantage::formats::depth_png;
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

/// A BOP scene of an object on a floor, in half millimetres.
fn write_scene(folder: &Path, shape: Shape, azimuths: &[f32], posed: bool) {
    std::fs::create_dir_all(folder.join("depth")).unwrap();
    let mut cameras = Map::new();
    for (frame, &azimuth) in azimuths.iter().enumerate() {
        let exposure = on_floor(&built_in(shape), azimuth, 30.0);
        std::fs::write(folder.join(format!("depth/{frame:06}.png")), depth_png(&exposure.depth, 2000.0)).unwrap();
        let mut entry = json!({ "cam_K": [525, 0, 319.5, 0, 525, 239.5, 0, 0, 1], "depth_scale": 0.5 });
        if posed {
            let camera_from_world = exposure.world_from_camera.unwrap().inverse();
            let millimetres: Vector3<f32> = camera_from_world.translation.vector * 1000.0;
            entry["cam_R_w2c"] = json!(camera_from_world.rotation.matrix().transpose().as_slice());
            entry["cam_t_w2c"] = json!(millimetres.as_slice());
        }
        cameras.insert(frame.to_string(), entry);
    }
    std::fs::write(folder.join("scene_camera.json"), Value::from(cameras).to_string()).unwrap();
}
