use super::{built_in, on_floor, write_scene};
use crate::command_line::{error_of, json_of, run};
use crate::fuzz_targets::captures::pcd;
use std::fs;
use tempfile::tempdir;
use vantage::formats::depth_png;
use vantage::geometry::Unit;
use vantage::observation::{Scale, Specimen, Taught};
use vantage::shapes::Shape;

#[test]
fn olive_chooses_among_the_frames_of_a_posed_scene() {
    let folder = tempdir().unwrap();
    let azimuths = [0.0, 30.0, 60.0, 150.0, 180.0, 270.0];
    write_scene(&folder.path().join("scene"), Shape::Chair, &azimuths, true);
    let outcome = json_of(folder.path(), "explore scene --budget 3");
    let views = outcome["views"].as_array().unwrap();
    assert!(views.len() == 3 && (3..=6).contains(&outcome["captures"].as_u64().unwrap()));
    for view in views {
        let frame: usize = view["frame"].as_str().unwrap()[..6].parse().unwrap();
        let turn = (view["azimuth"].as_f64().unwrap() - f64::from(azimuths[frame])).to_radians();
        assert!(turn.cos() > 0.99 && view["gov"].as_f64().unwrap() > 0.2, "{view}");
    }
    // One frame finds its camera file in the folder above.
    let name = views[0]["frame"].as_str().unwrap();
    let alone = json_of(&folder.path().join("scene/depth"), &format!("explore {name}"));
    assert!((alone["views"][0]["gov"].as_f64().unwrap() - views[0]["gov"].as_f64().unwrap()).abs() < 0.02);
}

#[test]
fn frames_without_poses_are_ranked_by_goodness() {
    let folder = tempdir().unwrap();
    write_scene(folder.path(), Shape::Desk, &[0.0, 90.0, 220.0], false);
    let outcome = json_of(folder.path(), "explore depth");
    let goodness: Vec<f64> =
        outcome["views"].as_array().unwrap().iter().map(|view| view["gov"].as_f64().unwrap()).collect();
    assert!(goodness.len() == 3 && goodness.is_sorted_by(|a, b| a > b));
}

#[test]
fn a_guessed_unit_and_lens_are_shown_until_they_are_confirmed() {
    let folder = tempdir().unwrap();
    let depth = on_floor(&built_in(Shape::Chair), 0.0, 30.0).depth;
    fs::write(folder.path().join("a.png"), depth_png(&depth, 1000.0)).unwrap();
    fs::write(folder.path().join("blank.png"), depth_png(&depth, 0.0)).unwrap();
    let notes =
        |options: &str| String::from_utf8(run(folder.path(), &format!("explore a.png{options}")).stderr).unwrap();
    let guessed = notes("");
    assert!(
        guessed.contains("m high") && guessed.contains("pass --depth-unit mm") && guessed.contains("--sensor"),
        "{guessed}"
    );
    assert!(!notes(" --depth-unit mm --intrinsics 525,525,319.5,239.5").contains("warning"));

    for (arguments, expected) in [
        ("a.png --object 2", "a.png: it has no object 2, but only 1."),
        ("a.png --frame 2", "no frame 2"),
        ("a.png --plane 3", "no plane 3"),
        ("a.png --depth-unit 5000", "expected a length"),
        ("a.png --sensor kinect-v2", "Kinect v2 do not fit its 640 × 480 pixels"),
        ("blank.png", "no object stands out"),
        ("a.png --box 0,0,20,20", "no object stands out"),
        ("b.png", "cannot read b.png"),
        ("builtin:chair --object 1", "is no depth frame"),
    ] {
        let message = error_of(folder.path(), &format!("explore {arguments}"));
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_cloud_is_seen_like_the_mesh_that_it_samples() {
    let (folder, chair) = (tempdir().unwrap(), built_in(Shape::Chair));
    let mut points = Vec::new();
    for triangle in chair.triangles() {
        let [a, b, c] = triangle.map(|vertex| chair.position(vertex));
        for _ in 0..((b - a).cross(&(c - a)).norm() * 3000.0) as usize {
            let [s, t] = [0.754_877_7, 0.569_840_3].map(|step| (points.len() as f64 * step).fract() as f32);
            points.push(<[f32; 3]>::from(a + (b - a) * s.sqrt() * t + (c - a) * s.sqrt() * (1.0 - t)));
        }
    }
    let lines: String = points.iter().map(|[x, y, z]| format!("{x} {y} {z}\n")).collect();
    let axes = "property float x\nproperty float y\nproperty float z";
    let ply = format!("ply\nformat ascii 1.0\nelement vertex {}\n{axes}\nend_header\n{lines}", points.len());
    fs::write(folder.path().join("a.ply"), ply).unwrap();
    fs::write(folder.path().join("a.pcd"), pcd(&points, 1, "binary_compressed")).unwrap();
    for name in ["a.ply", "a.pcd"] {
        assert_eq!(json_of(folder.path(), &format!("classify {name}"))["class"], "chair");
        assert_eq!(json_of(folder.path(), &format!("inspect {name}"))["triangles"], 0);
    }
}

#[test]
fn a_sequence_is_classified_with_odometry_or_as_independent_views() {
    for posed in [true, false] {
        let folder = tempdir().unwrap();
        write_scene(folder.path(), Shape::Chair, &[20.0, 140.0, 200.0, 260.0], posed);
        let answer = json_of(folder.path(), "classify . --views 2");
        assert_eq!((answer["class"].as_str(), answer["calibrated"].as_bool()), (Some("chair"), Some(posed)));
        let [first, second] = [0, 1].map(|view| answer["views"][view]["azimuth"].as_f64().unwrap());
        assert!((second - first - if posed { 180.0 } else { 0.0 }).abs() < 8.0, "{answer}");
        assert!(error_of(folder.path(), "classify . --policy spread").contains("leave out --policy"));
        assert!(error_of(folder.path(), "classify . --up y").contains("leave out --up"));
    }
}

#[test]
fn a_library_that_keeps_size_reads_it_from_the_frame_and_takes_no_guessed_unit() {
    let (folder, chair) = (tempdir().unwrap(), built_in(Shape::Chair));
    let specimen = |(class, length): (&str, f32)| {
        Specimen::new(class.into(), class.into(), &chair, Scale { length, in_metres: true })
    };
    let specimens = [("large", 1.0), ("small", 0.7)].map(specimen).to_vec();
    fs::write(folder.path().join("own"), Taught { specimens, kept_size: Some(Unit::Metre) }.to_bytes()).unwrap();
    fs::write(folder.path().join("a.png"), depth_png(&on_floor(&chair, 50.0, 30.0).depth, 1000.0)).unwrap();
    assert!(error_of(folder.path(), "classify a.png --library own").contains("pass --depth-unit mm"));
    for (unit, class) in [("mm", "large"), ("0.7mm", "small")] {
        assert_eq!(
            json_of(folder.path(), &format!("classify a.png --library own --depth-unit {unit}"))["class"],
            class
        );
    }
}
