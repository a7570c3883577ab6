use crate::command_line::{error_of, json_of, write_pyramid};
use nalgebra::{Matrix4, Point3, Quaternion, UnitQuaternion, Vector3};
use serde_json::{Value, from_value};
use std::io::Cursor;
use tempfile::tempdir;
use vantage::formats::{Archive, Files};

fn matrix(rows: &Value) -> Matrix4<f64> {
    Matrix4::from(from_value::<[[f64; 4]; 4]>(rows.clone()).unwrap()).transpose()
}

#[test]
fn poses_are_metric_within_reach_and_above_the_table() {
    let folder = tempdir().unwrap();
    let plan = json_of(
        folder.path(),
        "plan builtin:flange builtin:gear --unit mm --distance 0.5 --elevation -90,60 --azimuth 300,60 --budget 8",
    );
    assert_eq!(plan["parts"].as_array().unwrap().len(), 2);
    for part in plan["parts"].as_array().unwrap() {
        assert_eq!(part["views"].as_array().unwrap().len(), 8);
        for view in part["views"].as_array().unwrap() {
            let (pose, position): (_, [f64; 3]) =
                (matrix(&view["part_from_camera"]), from_value(view["position"].clone()).unwrap());
            assert!(pose.transform_point(&Point3::new(0.0, 0.0, 0.5)).coords.norm() < 1e-6, "it looks at the middle");
            assert!((pose.column(3).xyz() - Vector3::from(position)).norm() < 1e-6);
            assert!(position[2] > part["table_height"].as_f64().unwrap());
            assert!(
                view["elevation"].as_f64().unwrap() <= 60.0
                    && position[1].atan2(position[0]).to_degrees().abs() < 60.01
            );
            let turn = UnitQuaternion::new_normalize(Quaternion::from(
                from_value::<[f64; 4]>(view["quaternion"].clone()).unwrap(),
            ));
            assert!((turn.to_rotation_matrix().matrix() - pose.fixed_view::<3, 3>(0, 0)).norm() < 1e-5);
        }
    }
}

#[test]
fn exported_depth_lands_on_the_files_surface_through_the_exported_poses() {
    let folder = tempdir().unwrap();
    write_pyramid(&folder.path().join("p.off"), 3.0);
    json_of(
        folder.path(),
        "plan p.off --unit in --up -y --distance 0.3 --intrinsics 200,150,300,90,80 --budget 3 --frames out.zip",
    );
    let mut archive = Archive::new(Cursor::new(std::fs::read(folder.path().join("out.zip")).unwrap())).unwrap();
    let plan: Value = serde_json::from_slice(&archive.read("plan.json").unwrap()).unwrap();
    let part = &plan["parts"][0];
    assert!((part["table_height"].as_f64().unwrap() + 0.0254).abs() < 1e-6);

    for view in part["views"].as_array().unwrap() {
        let file_from_camera =
            matrix(&part["part_from_file"]).try_inverse().unwrap() * matrix(&view["part_from_camera"]);
        let mut pixels = vec![0; 2 * 200 * 150];
        let png = Cursor::new(archive.read(view["depth"].as_str().unwrap()).unwrap());
        png::Decoder::new(png).read_info().unwrap().next_frame(&mut pixels).unwrap();
        let seen: Vec<_> = pixels
            .as_chunks()
            .0
            .iter()
            .map(|&bytes| u16::from_be_bytes(bytes))
            .enumerate()
            .filter(|pixel| pixel.1 > 0)
            .collect();
        assert!(seen.len() > 1000);
        for (pixel, counts) in seen {
            let ray = Point3::new(((pixel % 200) as f64 - 90.0) / 300.0, ((pixel / 200) as f64 - 80.0) / 300.0, 1.0);
            let point =
                file_from_camera.transform_point(&(ray * f64::from(counts) * plan["depth_unit"].as_f64().unwrap()));
            let outside = (point.x - 1.0).abs().max((point.y - 1.0).abs()) - (1.0 - point.z / 3.0);
            assert!(outside.max(-point.z).abs() < 2e-3, "{point}");
        }
    }
}

#[test]
fn a_cell_that_cannot_do_the_job_says_why() {
    let folder = tempdir().unwrap();
    write_pyramid(&folder.path().join("p.off"), 1.0);
    for (arguments, cause) in [
        ("p.off --distance 1", "give --unit"),
        ("p.off --distance 1 --unit m", "does not fit"),
        ("p.off --distance 1 --unit mm", "under 16 pixels"),
        ("p.off --distance 9 --unit m --elevation -90,-20", "only 0 views"),
        ("p.off --distance 9 --unit m --intrinsics 640,480,0,320,240", "focal length"),
    ] {
        let message = error_of(folder.path(), &format!("plan {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn explore_runs_every_planner() {
    let folder = tempdir().unwrap();
    for (method, least_captures) in [("random", 3), ("random-grid", 3), ("evs-pi", 6), ("olive", 20), ("coverage", 6)] {
        let plan = json_of(folder.path(), &format!("explore builtin:bracket --budget 3 --gov s1+s2 --method {method}"));
        let goodness = plan["views"].as_array().unwrap().iter().map(|view| view["gov"].as_f64().unwrap());
        assert_eq!(goodness.filter(|gov| (0.01..1.0).contains(gov)).count(), 3, "{method}");
        assert!(plan["captures"].as_u64().unwrap() >= least_captures, "{method}");
    }
}
