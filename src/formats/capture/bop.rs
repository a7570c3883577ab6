//! Writes frames as a BOP scene.

use crate::formats::depth_png;
use crate::sensor::{Exposure, Lens};
use serde_json::{Map, Value, json};

/// Each file's path and bytes: `depth/000000.png` and so on in millimetres, and `scene_camera.json`.
pub fn bop_scene(exposures: impl IntoIterator<Item = Exposure>) -> Vec<(String, Vec<u8>)> {
    let (mut files, mut cameras) = (Vec::new(), Map::new());
    for (frame, exposure) in exposures.into_iter().enumerate() {
        let Lens { focal: [fx, fy], centre: [cx, cy] } = exposure.lens;
        let mut camera = json!({ "cam_K": [fx, 0, cx, 0, fy, cy, 0, 0, 1], "depth_scale": 1.0 });
        if let Some(camera_from_world) = exposure.world_from_camera.map(|pose| pose.inverse()) {
            camera["cam_R_w2c"] = json!(camera_from_world.rotation.matrix().transpose().as_slice());
            camera["cam_t_w2c"] = json!((camera_from_world.translation.vector * 1000.0).as_slice());
        }
        cameras.insert(frame.to_string(), camera);
        files.push((format!("depth/{frame:06}.png"), depth_png(&exposure.depth, 1000.0)));
    }
    files.push(("scene_camera.json".to_owned(), Value::from(cameras).to_string().into_bytes()));
    files
}
