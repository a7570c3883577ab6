use crate::fuzz_targets::captures::{Folder, npy, pcd};
use nalgebra::Vector3;
use vantage::formats::{Calibrated, Calibration, GivenLens, Origin, Sensor, colour_png, depth_png};
use vantage::sensor::{Exposure, Image, Lens};

const LENS: Lens = Lens { focal: [50.0, 55.0], centre: [19.0, 15.5] };
const CAMERA: &str = r#"{"fx": 50, "fy": 55, "cx": 19, "cy": 15.5}"#;

/// Whole millimetres, with a hole too wide to be closed.
fn depth() -> Image<f32> {
    Image::from_fn(
        40,
        30,
        |column, row| if column < 3 && row < 3 { 0.0 } else { (900 + 3 * column + 7 * row) as f32 / 1e3 },
    )
}

fn points() -> Vec<[f32; 3]> {
    let point = |(pixel, &z): (usize, &f32)| {
        let z = if z > 0.0 { z } else { f32::NAN };
        [((pixel % 40) as f32 - 19.0) / 50.0 * z, ((pixel / 40) as f32 - 15.5) / 55.0 * z, z]
    };
    depth().pixels().iter().enumerate().map(point).collect()
}

fn one(path: &str, bytes: impl Into<Vec<u8>>) -> Folder {
    Folder::default().with(path, bytes)
}

fn png() -> Folder {
    one("depth/000007.png", depth_png(&depth(), 1000.0))
}

fn first(mut folder: Folder, calibration: Calibration) -> (Exposure, Calibrated) {
    let capture = folder.open(calibration).unwrap().unwrap();
    (capture.exposure(0, &mut folder).unwrap(), capture.calibrated)
}

fn refusal(mut folder: Folder) -> String {
    folder.open(Calibration::default()).err().expect("it is refused").to_string()
}

#[track_caller]
fn assert_is_the_frame(exposure: &Exposure) {
    let lens = [exposure.lens.focal, exposure.lens.centre].concat();
    assert!(lens.iter().zip([LENS.focal, LENS.centre].concat()).all(|(a, b)| (a - b).abs() < 0.01), "{lens:?}");
    assert_eq!(exposure.depth.width(), 40);
    assert!(exposure.depth.pixels().iter().zip(depth().pixels()).all(|(a, b)| (a - b).abs() < 1e-5));
}

#[test]
fn an_organised_pcd_gives_its_frame_and_lens_in_every_encoding() {
    for encoding in ["ascii", "binary", "binary_compressed"] {
        let (exposure, calibrated) = first(one("a.PCD", pcd(&points(), 40, encoding)), Calibration::default());
        assert_is_the_frame(&exposure);
        assert_eq!((exposure.colour.unwrap().at(39, 29), calibrated.unit.0), ([0x10, 0x20, 0x30], 1.0));
        assert!(exposure.world_from_camera.is_none());
    }
    let text = String::from_utf8(pcd(&points(), 40, "ascii")).unwrap();
    let retyped = format!("\u{feff}{}", text.to_uppercase().replace('\n', " \r\n\r\n").replace(' ', "\t"));
    assert_is_the_frame(&first(one("a.pcd", retyped), Calibration::default()).0);
}

#[test]
fn a_viewpoint_counts_only_if_the_points_follow_it() {
    let stating = |points: &[[f32; 3]]| {
        let text = String::from_utf8(pcd(points, 40, "ascii")).unwrap();
        first(one("a.pcd", text.replace("0 0 0 1 0 0 0", "1 2 3 0 1 0 0")), Calibration::default()).0
    };
    let moved: Vec<_> = points().into_iter().map(|[x, y, z]| [x + 1.0, 2.0 - y, 3.0 - z]).collect();
    let (ignored, followed) = (stating(&points()), stating(&moved));
    assert_is_the_frame(&ignored);
    assert_is_the_frame(&followed);
    assert!(ignored.world_from_camera.is_none());
    assert_eq!(followed.world_from_camera.unwrap().translation.vector, Vector3::new(1.0, 2.0, 3.0));
}

#[test]
fn rows_that_no_pinhole_explains_are_no_frame() {
    let shuffled: Vec<_> =
        (0..1200).map(|index| index * 517 % 1200).map(|index| [index as f32, (index % 7) as f32, 9.0]).collect();
    for bytes in [pcd(&points(), 1, "binary"), pcd(&points(), 1200, "binary"), pcd(&shuffled, 40, "binary")] {
        assert!(one("a.pcd", bytes).open(Calibration::default()).unwrap().is_none());
    }
}

#[test]
fn arrays_of_any_type_and_order_give_the_frame() {
    let depth = depth();
    let millimetres = || depth.pixels().iter().map(|z| (z * 1000.0).round());
    let by_columns =
        (0..1200).map(|index| depth.at(index / 30, index % 30)).map(|z| if z > 0.0 { z } else { f32::NAN });
    for (bytes, unit) in [
        (npy("<u2", "False", "(30, 40)", millimetres().flat_map(|z| (z as u16).to_le_bytes())), 0.001),
        (npy(">i4", "False", "(1, 30, 40)", millimetres().flat_map(|z| (z as i32).to_be_bytes())), 0.001),
        (npy("<f4", "False", "(30, 40, 1)", millimetres().flat_map(f32::to_le_bytes)), 0.001),
        (npy("<f8", "True", "(30, 40)", by_columns.flat_map(|z| f64::from(z).to_le_bytes())), 1.0),
        (npy("<f4", "False", "(30, 40, 3)", points().into_iter().flatten().flat_map(f32::to_le_bytes)), 1.0),
    ] {
        let (exposure, calibrated) = first(one("a.npy", bytes).with("camera.json", CAMERA), Calibration::default());
        assert_is_the_frame(&exposure);
        assert_eq!(calibrated.unit, (unit, Origin::Guessed));
    }
}

#[test]
fn every_kind_of_camera_file_gives_the_lens() {
    for (name, text) in [
        ("scene_camera.json", r#"{"7": {"cam_K": [50, 0, 19, 0, 55, 15.5, 0, 0, 1], "depth_scale": 1.0}}"#),
        ("info.yml", "7:\r\n  cam_K: [50, 0, 19, 0, 55, 15.5, 0, 0, 1]\r\n  depth_scale: 1\r\n"),
        ("intrinsic.json", r#"{"width": 40, "height": 30, "intrinsic_matrix": [50, 0, 0, 0, 55, 0, 19, 15.5, 1]}"#),
        (
            "depth/000007.json",
            "\u{feff}{\"FX\": \"50\", \"fy\": 55, \"ppx\": 19, \"ppy\": 15.5, \"depth_scale\": 0.001}",
        ),
        (
            "camera.json",
            r#"{"width": 80, "height": 60, "K": [[100, 0, 38.5], [0, 110, 31.5], [0, 0, 1]], "depth_scale": 1000}"#,
        ),
        ("Camera.YAML", "camera_matrix:\n  rows: 3\n  data: [50, 0, 19, 0, 55, 15.5, 0, 0, 1]\n"),
        ("camera-intrinsics.txt", "5.0e+01\t0\t19\r\n\r\n0, 55, 15.5\r0 0 1"),
        ("intrinsic/intrinsic_depth.txt", "50 0 19 0\n0 55 15.5 0\n0 0 1 0\n0 0 0 1\n"),
    ] {
        let (exposure, calibrated) = first(png().with(name, text), Calibration::default());
        assert_is_the_frame(&exposure);
        assert_eq!(calibrated.unit.1 == Origin::Guessed, !text.contains("depth_scale"), "{name}");
    }
}

#[test]
fn what_the_person_gives_overrides_files_and_guesses() {
    let given = Calibration { lens: Some(GivenLens::Preset(Sensor::Kinect)), unit: Some(0.0002) };
    let (exposure, calibrated) = first(png().with("camera.json", CAMERA), given);
    assert_eq!(exposure.lens, Lens { focal: [525.0 / 16.0; 2], centre: [19.5, 14.5] });
    assert!((exposure.depth.at(0, 10) - 0.194).abs() < 1e-6 && calibrated.unit.1 == Origin::Given);

    let kinect_v2 = one("a.png", depth_png(&Image::from_fn(512, 424, |_, _| 1.0), 1000.0));
    let (lens, origin) = first(kinect_v2, Calibration::default()).1.lens;
    assert_eq!((lens.focal, origin), ([365.0; 2], Origin::Guessed));
    assert_eq!(first(png(), Calibration::default()).1.lens, (exposure.lens, Origin::Guessed));
}

#[test]
fn a_sequence_is_ordered_by_number_and_paired_with_its_colours_and_poses() {
    let mut folder =
        one("scene/camera-intrinsics.txt", "50 0 19\n0 55 15.5\n0 0 1").with("scene/._1.depth.png", "litter");
    for frame in 0..250_u8 {
        folder = folder
            .with(&format!("scene/{frame}.depth.png"), depth_png(&depth(), 1000.0))
            .with(&format!("scene/{frame}.color.png"), colour_png(&Image::from_fn(40, 30, |_, _| [frame; 3])))
            .with(&format!("scene/{frame}.pose.txt"), format!("1 0 0 {frame}\n0 1 0 0\n0 0 1 0\n0 0 0 1"));
    }
    let capture = folder.open(Calibration::default()).unwrap().unwrap();
    assert_eq!((capture.listed, capture.names().len(), capture.names()[4]), (250, 100, "10.depth.png"));
    let exposure = capture.exposure(4, &mut folder).unwrap();
    assert_eq!((exposure.colour.unwrap().at(0, 0), exposure.world_from_camera.unwrap().translation.x), ([10; 3], 10.0));

    folder.0.remove("scene/10.pose.txt");
    assert!(!folder.open(Calibration::default()).unwrap().unwrap().is_posed);
}

#[test]
fn a_mesh_with_its_textures_is_no_capture() {
    let mut folder = one("a.obj", "").with("wood.png", "").with("wood_depth.png", "");
    assert!(folder.open(Calibration::default()).unwrap().is_none());
}

#[test]
fn faults_are_refused_with_the_file_and_the_cause() {
    let text = String::from_utf8(pcd(&points(), 40, "ascii")).unwrap();
    let claiming = |size: &str| text.replace("WIDTH 40\nHEIGHT 30", size).replace("POINTS 1200\n", "");
    let cut = |bytes: Vec<u8>| bytes[..bytes.len() - 40].to_vec();
    let mut huge = depth_png(&depth(), 1000.0);
    huge[16..24].copy_from_slice(&[0, 0, 0x20, 0, 0, 0, 0x20, 0]);
    let checksum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&checksum.to_be_bytes());

    for (folder, expected) in [
        (one("a.png", colour_png(&Image::blank(40, 30))), "a.png: it is an 8-bit or colour picture"),
        (one("a.npy", npy("|u1", "False", "(30, 40)", [0; 1200])), "a.npy: it is an 8-bit or colour picture"),
        (one("a.png", huge), "more than the limit of 16 million pixels"),
        (one("a.png", cut(depth_png(&depth(), 1000.0))), "not a whole PNG"),
        (one("a.npy", npy("<f4", "False", "(4000000000, 4000000000)", [])), "more than the limit"),
        (one("a.npy", npy("<f4", "False", "(3000, 4000)", [0; 64])), "less data than its header promises"),
        (one("a.npy", npy("<f4", "False", "(9, 30, 40)", [])), "its shape is [9, 30, 40]"),
        (one("a.npy", b"\x93NUMPY\x02\x00\xff\xff\xff\xff{"), "not a plain array"),
        (one("a.pcd", claiming("WIDTH 4000000000\nHEIGHT 4000000000")), "more than the limit of 20 million points"),
        (one("a.pcd", claiming("WIDTH 4000\nHEIGHT 4000")), "less data than its header promises"),
        (one("a.pcd", claiming("WIDTH 40\nHEIGHT 29")), "line 1171 comes after the 1160 points"),
        (one("a.pcd", text.replace("POINTS 1200", "POINTS 7")), "POINTS is not WIDTH times HEIGHT"),
        (one("a.pcd", text.replace("0.9", "0,9")), "line 15 should hold 4 numbers"),
        (one("a.pcd", cut(pcd(&points(), 40, "binary"))), "less data"),
        (one("a.pcd", cut(pcd(&points(), 40, "binary_compressed"))), "less data"),
        (one("a.pcd", ""), "no PCD header"),
        (png().with("camera.json", CAMERA.replace("19", "320")), "the intrinsics from camera.json do not fit"),
        (png().with("camera.json", "{}"), "camera.json: it has neither fx"),
        (png().with("scene_camera.json", format!(r#"{{"8": {CAMERA}}}"#)), "no entry for depth/000007.png"),
        (png().with("camera_a.json", CAMERA).with("camera_b.json", CAMERA), "both camera_a.json and camera_b.json"),
        (png().with("other/depth/1.png", ""), "both other/depth/ and depth/ could be meant"),
        (png().with("camera.json", CAMERA).with("pose/7.txt", "-inf ".repeat(16)), "pose/7.txt: a camera's pose"),
    ] {
        let message = refusal(folder);
        assert!(message.contains(expected), "{message}");
    }
}
