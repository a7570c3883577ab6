//! The real frames of the data sets.

use crate::command_line::json_of;
use crate::fuzz_targets::captures::Folder;
use crate::support::data;
use nalgebra::Vector3;
use vantage::formats::{Calibration, Origin, Pick};
use vantage::sensor::{Exposure, Scene};

fn segmented(paths: &[&str]) -> (Exposure, Scene) {
    let add = |folder: Folder, path: &&str| folder.with(path, std::fs::read(data("rgbd").join(path)).unwrap());
    let mut folder = paths.iter().fold(Folder::default(), add);
    let capture = folder.open(Calibration::default()).unwrap().unwrap();
    assert!(matches!(capture.calibrated.unit.1, Origin::File(_)));
    let followed = capture.follow(Pick::default(), &mut folder).unwrap();
    (followed.exposure, followed.scene)
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn kinect_clouds_give_the_kinects_lens_and_the_same_scene_in_every_encoding() {
    for path in ["pcl/organised/capture0001.pcd", "pcl/organised/milk_cartoon_all_small_clorox.pcd"] {
        let (exposure, _) = segmented(&[path]);
        assert!((exposure.lens.focal[1] - 525.0).abs() < 0.1 && exposure.world_from_camera.is_none());
    }
    let [compressed, text, binary] =
        ["organised/milk_cartoon_all_small_clorox", "derived/milk_160x120_ascii", "derived/milk_160x120_binary"]
            .map(|name| segmented(&[&format!("pcl/{name}.pcd")]));
    assert!(text.0.colour == binary.0.colour && text.1.labels == binary.1.labels);
    for (_, scene) in [compressed, text] {
        // The carton and the two bottles.
        assert_eq!(scene.things.iter().filter(|thing| !thing.is_cut && (0.18..0.3).contains(&thing.height)).count(), 3);
    }
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn the_plane_of_a_tless_frame_is_its_marker_board() {
    let (exposure, scene) = segmented(&["tless-test/depth/0013.png", "tless-test/rgb/0013.png", "tless-test/info.yml"]);
    let pose = exposure.world_from_camera.unwrap();
    let unaided = Scene::new(&exposure, None, 0);
    assert!((pose * Vector3::from(unaided.up)).angle(&Vector3::z()).to_degrees() < 1.5);
    assert!((scene.levels[0] - pose.translation.z).abs() < 0.01 && exposure.colour.is_some());
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn olive_runs_on_the_posed_shelf() {
    let outcome = json_of(&data("rgbd"), "explore apc-shelf --budget 3 --depth-unit mm");
    assert!((4..=15).contains(&outcome["captures"].as_u64().unwrap()));
    // The bin lies along +X from the robot, and the camera looks down by 20° at most.
    let is_in_front = |view: &serde_json::Value| {
        (140.0..220.0).contains(&view["azimuth"].as_f64().unwrap())
            && (-10.0..35.0).contains(&view["elevation"].as_f64().unwrap())
    };
    assert_eq!(outcome["views"].as_array().unwrap().iter().filter(|view| is_in_front(view)).count(), 3);
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn clouds_without_a_grid_are_splatted() {
    for name in ["bun0", "colored_cloud", "milk_color"] {
        let outcome = json_of(&data("rgbd"), &format!("explore pcl/unorganised/{name}.pcd --budget 2 --method random"));
        assert!(outcome["views"].as_array().unwrap().iter().all(|view| view["gov"].as_f64().unwrap() > 0.2), "{name}");
    }
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn a_library_of_the_bop_models_names_most_of_the_real_frames_objects() {
    let outcome = json_of(&data("rgbd"), "study bop bop-lmo/test/000002 --models bop-lmo/models_eval --boxes");
    assert!(outcome["objects"] == 6 && outcome["right"][0].as_u64().unwrap() > 3, "{outcome}");
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn simulated_captures_of_held_out_meshes_are_mostly_recognised() {
    let list = concat!(env!("CARGO_MANIFEST_DIR"), "/static/modelnet10-validation.txt");
    let outcome = json_of(&data("ModelNet10"), &format!("study captures . --only {list} --objects 10"));
    assert!(outcome["objects"] == 10 && outcome["results"][1]["captured"].as_f64().unwrap() >= 70.0, "{outcome}");
}
