//! Scenes, the detector and its score.

use crate::support::{fixture, seeded};
use proptest::prelude::*;
use serde::Deserialize;
use serde_json::Value;
use std::io::{BufReader, Cursor, Read};
use std::sync::LazyLock;
use vantage::detection::*;
use vantage::geometry::{Camera, Mesh, Object, UpAxis, ViewSphere, Viewpoint};
use vantage::planning::capture;
use vantage::sensor::Image;
use vantage::shapes::{Shape, generated_part};

const WEIGHTS: &[u8] = include_bytes!("../../static/detector.vdet");
pub static STUDIO: LazyLock<Studio> = LazyLock::new(|| Studio::new(Network::from_bytes(WEIGHTS).unwrap(), &[]));

fn part(shape: Shape, size: f32) -> Part {
    Part { name: shape.to_string(), object: Object::new(&shape.mesh(&[]), UpAxis::Z), size }
}

fn spread_views() -> [Viewpoint; 5] {
    [(30.0, 35.0), (210.0, -35.0), (120.0, -5.0), (300.0, 65.0), (75.0, -65.0)].map(|(a, e)| Viewpoint::new(a, e))
}

#[test]
fn average_precision_matches_pycocotools() {
    #[derive(Deserialize)]
    struct Scored {
        truth: Truth,
        detections: Vec<Detection>,
    }
    #[derive(Deserialize)]
    struct Fixture {
        scenes: Vec<Scored>,
        average_precisions: Vec<f64>,
    }
    let fixture: Fixture = fixture("coco");
    let scenes = fixture.scenes.into_iter().map(|scene| (scene.truth, scene.detections));
    for (ours, theirs) in average_precisions(5, scenes).into_iter().zip(fixture.average_precisions) {
        assert!((ours - theirs).abs() < 1e-12, "{ours} against {theirs}");
    }
}

#[test]
fn suppression_keeps_the_best_of_each_cluster() {
    let at = |score: f32, x: f32| (score, BoundingBox { x, y: 0.0, width: 10.0, height: 10.0 });
    // The third box overlaps only one that is itself suppressed.
    let kept = suppress(vec![at(0.5, 3.0), at(0.9, 0.0), at(0.4, 6.0), at(0.6, 50.0)], 0.5, |&item| item);
    assert_eq!(kept, [at(0.9, 0.0), at(0.6, 50.0), at(0.4, 6.0)]);
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn offsets_lead_to_their_target(values in prop::array::uniform8(8.0..100.0_f32)) {
        let [from, to] = [0, 4].map(|i| BoundingBox::around([values[i], values[i + 1]], [values[i + 2], values[i + 3]]));
        prop_assert!(from.moved_by(from.offsets_to(to)).iou(to) > 0.9999);
    }

    #[test]
    fn generated_parts_have_the_stated_size(family: u64, member in 0..4_u64) {
        let mesh = generated_part(family, member);
        prop_assert!((0.045..0.165).contains(&(2.0 * mesh.radius())));
        prop_assert_eq!(mesh, generated_part(family, member));
    }
}

/// On a black photograph only parts are bright, so the true box must be lit along all four sides, and no wider.
#[test]
fn the_true_box_fits_the_pasted_part() {
    let [scenery, _] = Scenery::training_and_query(&[Image::blank(40, 30)]);
    let cutout =
        Cutout::new(&capture(&part(Shape::Dresser, 1.0).object, Viewpoint::new(200.0, 20.0), Camera::DISTANCE));
    let mut tight = 0;
    for seed in 0..30 {
        let Scene { image, truth } = scenery.scene(&cutout, 0.7, seed);
        let lit = |x: f32, y: f32| image.at((x as usize).min(127), (y as usize).min(127))[0] > 14;
        let sides = |inset: f32| {
            let column = |x: f32| (0..truth.height as usize).any(|y| lit(x, truth.y + y as f32));
            let row = |y: f32| (0..truth.width as usize).any(|x| lit(truth.x + x as f32, y));
            let (right, bottom) = (truth.x + truth.width, truth.y + truth.height);
            [column(truth.x + inset), column(right - inset), row(truth.y + inset), row(bottom - inset)]
        };
        assert_eq!(sides(1.5), [true; 4], "seed {seed}");
        assert!(truth.x >= 0.0 && truth.y >= 0.0 && truth.x + truth.width <= 128.0 && truth.y + truth.height <= 128.0);
        tight += sides(-1.5).iter().filter(|&&lit| !lit).count();
    }
    assert!(tight > 80, "only a distractor or the image's edge lights a side from outside: {tight} of 120");
}

#[test]
fn parts_keep_their_relative_sizes() {
    let mean_width = |size: f32| {
        let part = part(Shape::Gear, size);
        STUDIO.training_scenes(&part, Viewpoint::new(0.0, 85.0), 0).map(|scene| scene.truth.width).sum::<f32>() / 20.0
    };
    assert!((mean_width(0.5) / mean_width(1.0) - 0.5).abs() < 0.01);
}

#[test]
fn queries_never_get_a_photograph_that_training_saw() {
    let plain = |colour| Image::from_fn(300, 200, |_, _| colour);
    let cutout = Cutout::render(&part(Shape::Gear, 1.0).object, Viewpoint::default(), 64);
    let red_pixels = |scenery: &Scenery| {
        let scenes = (0..8).map(|seed| scenery.scene(&cutout, 0.4, seed));
        scenes
            .map(|scene| scene.image.pixels().iter().filter(|[r, g, b]| *r > 120 && g.max(b) < &12).count())
            .sum::<usize>()
    };
    let red = plain([220, 0, 0]);
    for photographs in [vec![red.clone()], vec![red.clone(), plain([0, 0, 220]), red]] {
        let [training, query] = Scenery::training_and_query(&photographs);
        assert!(red_pixels(&training) > 8 * 10_000 && red_pixels(&query) < 500);
    }
}

#[test]
fn a_trial_learns_an_object_and_more_views_help() {
    let trial = Trial::new(STUDIO.clone(), "bracket", part(Shape::Bracket, 1.0).object);
    let report = trial.train(&spread_views(), 0);
    assert!(report.maps[4] > 0.7 && report.maps[4] > report.maps[0], "{:?}", report.maps);
    assert!(report.outcomes.iter().map(|outcome| outcome.view).eq(ViewSphere::default().queries()));
    for outcome in report.outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Found).take(10) {
        assert!(outcome.detections[0].bounds.iou(trial.query_scene(outcome.view).truth) >= 0.5);
    }
}

#[test]
fn one_detector_tells_parts_apart() {
    let parts = [Shape::Bracket, Shape::Gear, Shape::Plug].map(|shape| part(shape, 0.6));
    let examples = parts.each_ref().map(|part| spread_views().map(|view| STUDIO.examples(part, view, 0)));
    let detector = Detector::learn(&examples.each_ref().map(|views| views.iter().collect()));
    let views: Vec<usize> = ViewSphere::default().queries().step_by(6).collect();
    let scenes = (0..3).flat_map(|class| views.iter().map(move |&view| (class, view))).map(|(class, view)| {
        let scene = STUDIO.query_scene(&parts[class], view);
        (Truth { class, bounds: scene.truth }, detector.detect(&STUDIO.network().regions(&scene.image)))
    });
    let precisions = average_precisions(3, scenes);
    assert!(precisions.iter().all(|&precision| precision > 0.6), "{precisions:?}");
}

#[test]
fn a_sheet_seen_edge_on_does_no_harm() {
    let sheet = Mesh::new(vec![[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], vec![[0, 1, 2]]).unwrap();
    let part = Part { name: "sheet".into(), object: Object::new(&sheet, UpAxis::Z), size: 1.0 };
    let examples = STUDIO.examples(&part, Viewpoint::default(), 0);
    let detections = Detector::learn(&[vec![&examples]]).detect(&STUDIO.query(&part, 0).regions);
    assert!(detections.iter().all(|found| (0.0..=1.0).contains(&found.score)));
    assert!(STUDIO.network().inconsistency(&capture(&part.object, Viewpoint::default(), Camera::DISTANCE)) > 0.99);
}

#[test]
fn s2_is_low_where_the_colours_show_the_object_and_high_where_they_do_not() {
    let object = part(Shape::Bracket, 1.0).object;
    let mut frame = capture(&object, Viewpoint::new(40.0, 30.0), Camera::DISTANCE);
    let plain = STUDIO.network().inconsistency(&frame);
    // One far pixel with a depth widens the mask's box, and the detector cannot know.
    frame.depth.row_mut(0)[0] = 2.6;
    frame.depth.row_mut(191)[191] = 2.6;
    assert!(plain < 0.3 && STUDIO.network().inconsistency(&frame) > plain + 0.15, "{plain}");
}

#[test]
fn the_coco_archive_holds_each_scene_and_its_box() {
    let scenes: Vec<Scene> = STUDIO.training_scenes(&part(Shape::Plug, 1.0), Viewpoint::default(), 0).collect();
    assert_eq!(scenes.len(), 20);
    let bytes = coco_archive(&["other", "a \"plug\""], scenes.iter().map(|scene| (1, scene.clone())));
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let index: Value = serde_json::from_reader(BufReader::new(archive.by_name("annotations.json").unwrap())).unwrap();
    assert_eq!(index["categories"][1], serde_json::json!({ "id": 2, "name": "a \"plug\"" }));
    for (place, Scene { image, truth }) in scenes.iter().enumerate() {
        let (entry, annotation) = (&index["images"][place], &index["annotations"][place]);
        assert_eq!((&annotation["image_id"], &annotation["category_id"]), (&entry["id"], &2.into()));
        assert_eq!(
            <[f32; 4]>::deserialize(&annotation["bbox"]).unwrap(),
            [truth.x, truth.y, truth.width, truth.height]
        );
        let (name, mut file) = (format!("images/{}", entry["file_name"].as_str().unwrap()), Vec::new());
        archive.by_name(&name).unwrap().read_to_end(&mut file).unwrap();
        let mut pixels = vec![0; 3 * 128 * 128];
        png::Decoder::new(Cursor::new(file)).read_info().unwrap().next_frame(&mut pixels).unwrap();
        assert!(pixels == image.pixels().as_flattened());
    }
}

#[test]
fn damaged_weights_are_refused() {
    for bytes in [&b""[..], b"<!doctype html>", &WEIGHTS[..WEIGHTS.len() / 2], b"VDET\x01\x00"] {
        assert_eq!(Network::from_bytes(bytes), Err(WeightsError::Damaged));
    }
    assert_eq!(Network::from_bytes(b"VDET\x09"), Err(WeightsError::Version(9)));
}
