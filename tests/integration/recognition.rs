use crate::command_line::{error_of, json_of};
use crate::support::{boxes, seeded};
use nalgebra::Vector3;
use proptest::prelude::*;
use std::path::Path;
use strum::VariantArray;
use tempfile::tempdir;
use vantage::formats::MeshFile;
use vantage::fusion::{Calibration, Observation, Scheme};
use vantage::geometry::{Azimuth, Mesh, Object, UpAxis, Viewpoint};
use vantage::observation::{LibraryError, Likelihood, Scale, Specimen, Taught, sketch};
use vantage::planning::{Discernment, Policy, Redundancy, expected_gains};
use vantage::random::generator;
use vantage::recognition::{FEWEST_VIEWS, LearnedModel, Recogniser, Settings, UpSource, Verdict, stand_up};
use vantage::sensor::Disturbance;
use vantage::shapes::Shape;
use vantage::study::recognition::{Guess, Report, auroc, calibration_error};

/// An upright mesh as another program might save it.
fn saved(mesh: &Mesh, up: UpAxis, heading: f32, scale: f64, offset: f64) -> Mesh {
    let turn = (up.rotation().inverse() * Azimuth::new(heading).rotation()).cast::<f64>();
    let moved = |&position: &[f64; 3]| (turn * Vector3::from(position) * scale).add_scalar(offset).into();
    Mesh::new(mesh.positions().iter().map(moved).collect(), mesh.triangles().to_vec()).unwrap()
}

fn write_off(path: &Path, mesh: &Mesh) {
    let mut text = format!("OFF\n{} {} 0\n", mesh.positions().len(), mesh.triangles().len());
    text.extend(mesh.positions().iter().map(|[x, y, z]| format!("{x} {y} {z}\n")));
    text.extend(mesh.triangles().iter().map(|[a, b, c]| format!("3 {a} {b} {c}\n")));
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
}

fn by_default(recogniser: &Recogniser, mesh: Mesh) -> (Verdict, UpAxis, UpSource) {
    let file = MeshFile::bare(mesh);
    let (object, up, source) = stand_up(&file);
    let sightings = Settings::default().observe(recogniser, &object, (&file).into(), None);
    (Settings::default().verdict(recogniser.profile(), &sightings).unwrap(), up, source)
}

fn name<'a>(recogniser: &'a Recogniser, verdict: &Verdict) -> Option<&'a str> {
    verdict.class().map(|class| recogniser.profile().classes[class].as_str())
}

#[test]
fn built_in_furniture_is_named_with_y_or_z_up_at_any_heading_and_parts_are_unknown() {
    let learned = Recogniser::shipped();
    for (index, &shape) in Shape::VARIANTS.iter().enumerate() {
        for up in [UpAxis::Z, UpAxis::Y] {
            let (verdict, found, source) =
                by_default(&learned, saved(&shape.mesh(&[]), up, 47.0 * index as f32, 1.0, 0.0));
            if shape.is_furniture() {
                assert_eq!((name(&learned, &verdict), found, source), (Some(shape.into()), up, UpSource::Found));
            } else {
                assert_eq!((verdict.class(), verdict.confidence(), source), (None, None, UpSource::Assumed), "{shape}");
            }
        }
    }
}

#[test]
fn a_chair_is_stood_up_from_any_side() {
    for &up in UpAxis::VARIANTS {
        assert_eq!(by_default(&Recogniser::shipped(), saved(&Shape::Chair.mesh(&[]), up, 20.0, 1.0, 0.0)).1, up);
    }
}

#[test]
fn scale_and_offset_change_nothing() {
    let learned = Recogniser::shipped();
    let shares =
        |scale, offset| by_default(&learned, saved(&Shape::Desk.mesh(&[]), UpAxis::Z, 0.0, scale, offset)).0.shares;
    for moved in [shares(1000.0, 1e7), shares(1e-3, -2.0)] {
        assert!(moved.iter().zip(shares(1.0, 0.0)).all(|(moved, plain)| (moved - plain).abs() < 2e-3));
    }
}

#[test]
fn noisy_partly_hidden_views_from_off_the_ring_still_name_a_toilet() {
    let (learned, object) = (Recogniser::shipped(), Object::new(&Shape::Toilet.mesh(&[]), UpAxis::Z));
    let views = [(203.0, 12.0), (311.0, 57.0), (44.0, 41.0)].map(|(azimuth, pitch)| {
        let (viewpoint, spoilt) =
            (Viewpoint::new(azimuth, pitch), Disturbance { noise: 1.0, occlusion: 15.0, tilt: 0.0 });
        learned.sight(spoilt.window(&object, viewpoint, &mut generator(1, "")), Scale::METRES, viewpoint)
    });
    assert_eq!(name(&learned, &Settings::default().verdict(learned.profile(), &views).unwrap()), Some("toilet"));
}

#[test]
fn a_sketch_of_a_wall_seen_face_on_is_flat_and_faces_the_camera() {
    let wall = boxes(&[[0.0, -1.0, -1.0, 0.01, 1.0, 1.0]]);
    let window = Disturbance::default().window(&wall, Viewpoint::new(0.0, 0.0), &mut generator(0, ""));
    let middle = sketch(&window, 8).map(|channel| channel.at(3, 4));
    let expected = [0.0, 0.0, -1.0, 0.0, 1.0, 0.0, 0.0];
    assert!(middle.iter().zip(expected).all(|(found, expected)| (found - expected).abs() < 1e-3), "{middle:?}");
    // The wall is 2 wide and 2√2 across its corners.
    assert!((window.width - 1.05 * 2.0_f32.sqrt()).abs() < 1e-2);
}

#[test]
fn the_active_policy_stops_when_sure_and_otherwise_takes_what_was_asked() {
    let (learned, chair) = (Recogniser::shipped(), Object::new(&Shape::Chair.mesh(&[]), UpAxis::Z));
    let count = |policy, count| {
        Settings { policy, ..Settings::default() }.observe(&learned, &chair, Scale::METRES, count).len()
    };
    assert_eq!([count(Policy::Active, None), count(Policy::Random, None)], [FEWEST_VIEWS, 6]);
    assert_eq!([count(Policy::Active, Some(1)), count(Policy::Active, Some(20))], [1, 20]);
}

/// Two classes that look alike from everywhere but viewpoint 7, by a model that always knows the viewpoint.
fn twins(class: usize) -> Vec<Likelihood> {
    let weight = |seen: usize, state: usize| match (state % 20 == seen, seen == 7 && state / 20 != class) {
        (true, false) => 1.0,
        _ => 1e-6,
    };
    (0..20).map(|seen| Likelihood::from_weights(20, (0..40).map(|state| weight(seen, state)))).collect()
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn the_active_policy_finds_the_telling_side_wherever_the_sensors_zero_is(start in 11..20_usize, zero in 0..20_usize) {
        let (objects, calibration) = ([twins(0), twins(1)], Calibration::FOR_PROBABILITIES);
        let discernment = Discernment::measure(objects.iter().map(Vec::as_slice).enumerate(), calibration);
        let reported = |place: usize| Azimuth::new(18.0 * (place + zero) as f32);
        let first = Observation { likelihood: &objects[1][start], azimuth: reported(start) };
        let gains = expected_gains(&[first], &Vec::from_iter((0..20).map(reported)), calibration, Redundancy::NARROW, Some(&discernment));
        prop_assert_eq!((vantage::first_largest(gains.iter().copied()).0, gains[start]), (7, 0.0));
    }

    #[test]
    fn bayes_is_no_surer_for_seeing_one_view_many_times(weights in prop::collection::vec(0.01_f32..1.0, 60), times in 2..8_usize) {
        let likelihood = Likelihood::from_weights(20, weights);
        let view = Observation { likelihood: &likelihood, azimuth: Azimuth::new(40.0) };
        let shares = |times| Scheme::Bayes.fuse_calibrated(&vec![view; times], 0.1, Calibration::FOR_PROBABILITIES).unwrap().shares();
        prop_assert!(shares(1).iter().zip(shares(times)).all(|(once, often)| (once - often).abs() < 1e-4));
    }

    #[test]
    fn auroc_is_the_share_of_pairs_in_the_right_order(mut all in prop::collection::vec((0..6_u8, any::<bool>(), 1..4_u32), 1..30)) {
        all.extend([(2, true, 1), (3, false, 1)]);
        all.sort();
        let pairs = || all.iter().filter(|it| it.1).flat_map(|right| all.iter().filter(|it| !it.1).map(move |wrong| (right, wrong)));
        let wins: f64 = pairs().map(|(a, b)| f64::from(a.2 * b.2) * (f64::from(a.0.cmp(&b.0) as i8) + 1.0) / 2.0).sum();
        let guesses: Vec<_> = all.iter().map(|&(level, right, times)| (Guess { confidence: f32::from(level) / 5.0, right }, times)).collect();
        prop_assert!((auroc(&guesses) - wins / pairs().map(|(a, b)| f64::from(a.2 * b.2)).sum::<f64>()).abs() < 1e-12);
    }
}

#[test]
fn calibration_error_weighs_each_bins_gap_by_its_share() {
    let guess = |confidence, right, times| (Guess { confidence, right }, times);
    // 75% is right three times in four, and 100% only half of the time.
    let guesses = [guess(0.75, true, 6), guess(0.75, false, 2), guess(1.0, true, 1), guess(1.0, false, 1)];
    assert!((calibration_error(guesses.into_iter()) - 0.2 * 0.5).abs() < 1e-12);
}

#[test]
fn only_the_shipped_library_has_a_confidence_and_only_under_bayes() {
    let folder = tempdir().unwrap();
    for shape in [Shape::Chair, Shape::Bed] {
        write_off(&folder.path().join(format!("set/{shape}/one.off")), &shape.mesh(&[]));
    }
    json_of(folder.path(), "library build set -o own.vlib");
    let calibrated =
        |flags: &str| json_of(folder.path(), &format!("classify builtin:bed {flags}"))["calibrated"] == true;
    assert!(calibrated("--seed 1") && calibrated("--model wavelet --scheme bayes"));
    assert!(
        !calibrated("--scheme maxs")
            && !calibrated("--model wavelet")
            && !calibrated("--library own.vlib --scheme bayes")
    );
    assert!(!calibrated("--odometry-noise 40") && !calibrated("--sigma 1"));
    assert!(json_of(folder.path(), "classify builtin:gear")["class"].is_null());
    assert!(
        error_of(folder.path(), "classify builtin:bed --library own.vlib --model learned").contains("another model")
    );
}

#[test]
fn taught_classes_need_no_alignment_and_can_keep_size() {
    let folder = tempdir().unwrap();
    let write = |path: &str, shape: Shape, up, heading, scale| {
        write_off(&folder.path().join(format!("{path}.off")), &saved(&shape.mesh(&[]), up, heading, scale, 3.0));
    };
    write("set/small gear/a", Shape::Gear, UpAxis::X, 10.0, 1000.0);
    write("set/large gear/a", Shape::Gear, UpAxis::Y, 70.0, 1200.0);
    write("set/bracket/a", Shape::Bracket, UpAxis::NegativeZ, 131.0, 1000.0);
    write("small", Shape::Gear, UpAxis::Z, 33.0, 1000.0);
    write("large", Shape::Gear, UpAxis::NegativeY, 200.0, 1200.0);
    write("huge-bracket", Shape::Bracket, UpAxis::Y, 275.0, 9000.0);
    json_of(folder.path(), "library teach set -o shape.vlib");
    json_of(folder.path(), "library teach set -o size.vlib --keep-size mm");
    let answer =
        |file: &str, library: &str| json_of(folder.path(), &format!("classify {file}.off --library {library}.vlib"));
    assert_eq!([&answer("small", "size")["class"], &answer("large", "size")["class"]], ["small gear", "large gear"]);
    let bracket = answer("huge-bracket", "shape");
    assert!(bracket["class"] == "bracket" && bracket["calibrated"] == false);
}

#[test]
fn damaged_and_later_model_files_are_refused() {
    let specimen = Specimen::new("a".into(), "b".into(), &boxes(&[[0.0, 0.0, 0.0, 1.0, 2.0, 3.0]]), Scale::METRES);
    let learned = LearnedModel::shipped().to_bytes();
    assert!(learned.len() < 1_500_000);
    for file in [Taught { specimens: vec![specimen], kept_size: None }.to_bytes(), learned] {
        let error = |change: &dyn Fn(&mut Vec<u8>)| {
            let mut bytes = file.clone();
            change(&mut bytes);
            Recogniser::from_bytes(&bytes).err()
        };
        assert_eq!(error(&|_| ()), None);
        assert_eq!(error(&|bytes| bytes[8] = 9), Some(LibraryError::Version(9)));
        assert_eq!(error(&|bytes| bytes[999] ^= 1), Some(LibraryError::Damaged));
        assert_eq!(error(&|bytes| bytes.truncate(5000)), Some(LibraryError::Damaged));
    }
    assert_eq!(Recogniser::from_bytes(&Taught::default().to_bytes()).err(), Some(LibraryError::Empty));
}

#[test]
fn studies_score_the_learned_model_and_refuse_its_training_objects() {
    let folder = tempdir().unwrap();
    for shape in [Shape::Chair, Shape::Toilet] {
        write_off(&folder.path().join(format!("set/{shape}/test/new.off")), &shape.mesh(&[]));
    }
    let fusion = json_of(folder.path(), "study fusion set --model learned --policy active");
    let bayes: Vec<_> = fusion["results"].as_array().unwrap().iter().filter(|row| row["scheme"] == "bayes").collect();
    assert!(fusion["objects"] == 2 && bayes.len() == 6 && bayes.iter().all(|row| row["accuracy"] == 100.0));
    let report: Report = serde_json::from_value(json_of(folder.path(), "study recognition set --seeds 2")).unwrap();
    assert!(report.objects == 2 && report.tables[0].to_text().contains("100.0") && report.figures().len() == 2);

    write_off(&folder.path().join("set/chair/test/chair_0001.off"), &Shape::Chair.mesh(&[]));
    for study in ["fusion set --model learned", "recognition set", "recognition set --protocol validation --others set"]
    {
        assert!(error_of(folder.path(), &format!("study {study}")).contains("trained on 1 of these objects"));
    }
}

#[cfg(feature = "train")]
#[test]
fn burn_computes_what_our_inference_does_and_learns_two_classes() {
    use vantage::observation::Design;
    use vantage::training::recogniser::{Fitting, Stock, logits};
    let objects = [Shape::Chair, Shape::Bathtub].map(|shape| Object::new(&shape.mesh(&[]), UpAxis::Z));
    let window = |class: usize| {
        Disturbance::default().window(&objects[class], Viewpoint::new(250.0, 30.0), &mut generator(0, ""))
    };
    let shipped = &LearnedModel::shipped().classifier;
    assert!(
        logits(shipped, &window(0))
            .iter()
            .zip(shipped.logits(&window(0)))
            .all(|(burn, ours)| (burn - ours).abs() < 1e-3)
    );

    let mut fitting = Fitting::new(Design::Mlp, Stock::new(objects.iter().enumerate()), 0);
    let losses: Vec<f32> = (0..25).map(|step| fitting.step(step, 25)).collect();
    assert!(losses[24] < 0.97 * losses[0], "{losses:?}");
    let classifier = fitting.classifier();
    assert_eq!([0, 1].map(|class| classifier.read(&window(class)).likelihood.best().0.class), [0, 1]);
}

#[test]
fn a_view_of_the_knee_hole_corrects_a_view_of_the_desk_from_the_side() {
    let (learned, desk) = (Recogniser::shipped(), Object::new(&Shape::Desk.mesh(&[]), UpAxis::Z));
    let views = [4, 9].map(|place| learned.look(&desk, Scale::METRES, learned.profile().ring.viewpoint(place)));
    let after = |count| name(&learned, &Settings::default().verdict(learned.profile(), &views[..count]).unwrap());
    assert_eq!([after(1), after(2)], [Some("dresser"), Some("desk")]);
}
