//! ESF, VFH and RoPS: against PCL on the same clouds, and on views that have little to describe.

use crate::support::seeded;
use nalgebra::Vector3;
use proptest::prelude::*;
use serde::Deserialize;
use vantage::descriptor::{Cloud, Descriptor, Esf, Model, Rops, Vfh};
use vantage::geometry::{Camera, Intrinsics, Object, Ring, UpAxis, Viewpoint};
use vantage::observation::{Library, LibraryBuilder, Scan, Setup};
use vantage::sensor::{Image, Window};
use vantage::shapes::Shape;

const MODELS: [Model; 3] = [Model::Esf, Model::Vfh, Model::Rops];

/// What tests/oracles/pcl.py writes for one cloud.
#[derive(Deserialize)]
struct Case {
    points: Vec<[f32; 3]>,
    normals: Vec<[f32; 3]>,
    triangles: Vec<[usize; 3]>,
    keypoints: Vec<usize>,
    radius: f32,
    /// The mean of 200 runs.
    esf: Vec<f32>,
    /// For each histogram, a run's average distance from that mean.
    esf_spreads: Vec<f32>,
    vfh: Vec<f32>,
    rops: Vec<Vec<f32>>,
}

impl Case {
    fn cloud(&self) -> Cloud {
        let vectors = |list: &[[f32; 3]]| list.iter().map(|&vector| vector.into()).collect();
        Cloud { points: vectors(&self.points), normals: vectors(&self.normals), triangles: self.triangles.clone() }
    }
}

/// Each cloud's result must be within `tolerance` of PCL's for that cloud, and ten times as far from the others'.
fn compare_with_pcl<T>(tolerance: f32, compute: impl Fn(&Case) -> T, error: impl Fn(&T, &Case) -> f32) {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../fixtures/pcl.json")).unwrap();
    assert_eq!(cases.len(), 3);
    for (own, ours) in cases.iter().map(compute).enumerate() {
        for (other, case) in cases.iter().enumerate() {
            let error = error(&ours, case);
            let as_expected = if own == other { error <= tolerance } else { error > 10.0 * tolerance };
            assert!(as_expected, "our cloud {own} is {error} from PCL's cloud {other}");
        }
    }
}

fn distance(ours: &[f32], theirs: &[f32]) -> f32 {
    assert_eq!(ours.len(), theirs.len());
    ours.iter().zip(theirs).map(|(a, b)| (a - b).abs()).sum()
}

/// Chance alone leaves the mean of 25 runs about √(1/25 + 1/200) = 0.21 of one run's spread from the mean of 200.
/// The worst of the ten histograms may be twice that.
#[test]
fn esf_is_nearer_to_pcl_than_pcl_is_to_itself() {
    const RUNS: u64 = 25;
    let mean_of_runs = |case: &Case| {
        let mut mean = vec![0.0; Esf::LENGTH];
        for seed in 0..RUNS {
            let counts = Esf { samples: 20_000, seed, ..Esf::default() }.histograms(&case.cloud());
            let total: f32 = counts.iter().sum();
            mean.iter_mut().zip(counts).for_each(|(mean, count)| *mean += count / total / RUNS as f32);
        }
        mean
    };
    compare_with_pcl(0.42, mean_of_runs, |ours, case| {
        let distances = ours.chunks(64).zip(case.esf.chunks(64)).map(|(ours, theirs)| distance(ours, theirs));
        distances.zip(&case.esf_spreads).map(|(distance, spread)| distance / spread).fold(0.0, f32::max)
    });
}

/// Rounding may move one point to the next bin, which changes two counts.
#[test]
fn vfh_counts_what_pcl_counts() {
    compare_with_pcl(2.0, |case| Vfh::default().histograms(&case.cloud()), |ours, case| distance(ours, &case.vfh));
}

/// A feature's magnitudes add up to 1, and the fixture rounds each of its 135 values by up to 5e-8.
#[test]
fn rops_equals_pcl_at_every_keypoint() {
    let features =
        |case: &Case| Rops { radius: case.radius, ..Rops::default() }.features(&case.cloud(), &case.keypoints);
    compare_with_pcl(1e-5, features, |ours, case| {
        assert_eq!(ours.len(), case.rops.len());
        ours.iter().zip(&case.rops).map(|(ours, theirs)| distance(ours, theirs)).fold(0.0, f32::max)
    });
}

/// A window far from the optical axis, where the cloud's frame differs most from the camera's.
fn window(depth: impl Fn(Vector3<f32>, usize, usize) -> f32) -> Window {
    let intrinsics = Intrinsics { width: Window::SIDE, height: Window::SIDE, focal: 300.0, centre: [-40.0, 150.0] };
    let pixel = |column, row| depth(intrinsics.ray(column as f32, row as f32), column, row);
    Window { intrinsics, depth: Image::from_fn(Window::SIDE, Window::SIDE, pixel), width: 1.0 }
}

#[test]
fn a_cloud_of_two_planes_has_their_normals_and_no_triangle_between_them() {
    let slope = Vector3::new(0.2, -0.1, 1.0);
    let cloud = Cloud::new(&window(|ray, column, _| if column < 62 { 2.0 } else { 3.0 } / ray.dot(&slope)), 4);
    assert_eq!((cloud.points.len(), cloud.triangles.len()), (32 * 32, 2 * 31 * 30));
    for &[a, b, c] in &cloud.triangles {
        let normal = (cloud.points[b] - cloud.points[a]).cross(&(cloud.points[c] - cloud.points[a])).normalize();
        // The filter bends each plane a little at its border.
        assert!(normal.dot(&cloud.normals[a]) > 0.99 && normal.dot(&cloud.points[a]) < 0.0);
    }
}

fn assert_sound(window: &Window) {
    let blank = window.depth.pixels().iter().all(|&depth| depth == 0.0);
    for descriptor in MODELS.map(Model::descriptor) {
        let values = descriptor.describe(window);
        assert_eq!(values.len(), descriptor.length());
        assert!(values.iter().all(|value| value.abs() <= 1.0), "{descriptor:?}");
        let codes = Setup { descriptor, ..Setup::default() }.codes(window);
        assert_eq!(codes.iter().all(|&code| code == 0), blank, "{descriptor:?}");
        assert_eq!(values, descriptor.describe(window));
    }
}

#[test]
fn only_a_blank_view_is_all_zeros() {
    let masks: [fn(usize, usize) -> bool; 7] = [
        |_, _| false,
        |column, row| (column, row) == (0, 0),
        |column, row| (column, row) == (5, 7),
        |column, row| column < 2 && row == 0,
        |_, row| row == 64,
        |column, row| (column + row) % 2 == 0,
        |_, _| true,
    ];
    for mask in masks {
        assert_sound(&window(|_, column, row| if mask(column, row) { 2.0 } else { 0.0 }));
    }
}

proptest! {
    #![proptest_config(seeded(32))]

    #[test]
    fn scattered_pixels_give_sound_values(pixels in prop::collection::hash_map((0..13_usize, 0..13_usize), 0.01..50.0_f32, 1..60)) {
        assert_sound(&window(|_, column, row| pixels.get(&(column, row)).copied().unwrap_or(0.0)));
    }
}

#[test]
fn a_saved_library_recognises_its_objects_from_new_viewpoints() {
    let shapes = [Shape::Bathtub, Shape::Chair, Shape::Monitor, Shape::Table];
    let objects = shapes.map(|shape| Object::new(&shape.mesh(&shape.defaults()), UpAxis::Z));
    for model in MODELS {
        let setup = Setup { ring: Ring { size: 8, pitch: 30.0 }, descriptor: model.descriptor() };
        let mut builder = LibraryBuilder::default();
        for (shape, object) in shapes.iter().zip(&objects) {
            builder.add(shape.into(), "only", Scan::new(object, setup));
        }
        let library = Library::from_bytes(&builder.finish(setup, String::new()).unwrap().to_bytes()).unwrap();
        assert_eq!(library.setup.descriptor.model(), model);
        let index = library.index();
        for (class, object) in objects.iter().enumerate() {
            let query = library.setup.codes(&Window::render(object, &Camera::kinect(Viewpoint::new(51.0, 27.0))));
            let (state, _) = index.likelihood(&query, &index.search(&[&query], &[])[0]).best();
            assert_eq!(state.class, class, "{model}");
        }
    }
}

#[test]
fn settings_out_of_range_are_invalid() {
    assert!(!Descriptor::Esf(Esf { samples: usize::MAX, ..Esf::default() }).is_valid());
    assert!(!Descriptor::Vfh(Vfh { pseudo_count: f32::NAN, ..Vfh::default() }).is_valid());
    assert!(!Descriptor::Rops(Rops { stride: 0, ..Rops::default() }).is_valid());
    assert!(!Descriptor::Rops(Rops { radius: 0.0, ..Rops::default() }).is_valid());
}
