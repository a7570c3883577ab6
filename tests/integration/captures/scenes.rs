use super::{built_in, on_floor, truth};
use crate::support::boxes;
use nalgebra::Vector3;
use rand::RngExt;
use vantage::geometry::{Azimuth, Camera, Object, UpAxis, ViewSphere, Viewpoint};
use vantage::random::generator;
use vantage::sensor::{Exposure, Frame, Image, Scene, Target, Window, splat};
use vantage::shapes::Shape;

/// Intersection over union of two masks.
fn overlap(one: &Image<f32>, other: &Image<f32>) -> f32 {
    let count = |both: fn(bool, bool) -> bool| {
        one.pixels().iter().zip(other.pixels()).filter(|&(&a, &b)| both(a > 0.0, b > 0.0)).count() as f32
    };
    count(|a, b| a && b) / count(|a, b| a || b)
}

fn mask(scene: &Scene, thing: u8) -> Image<f32> {
    scene.labels.map(|label| f32::from(label == thing + 1))
}

#[test]
fn furniture_on_a_floor_is_cut_out_whole_and_seen_upright() {
    for (shape, azimuth, elevation) in
        [(Shape::Table, 40.0, 20.0), (Shape::Bed, 95.0, 45.0), (Shape::Chair, 200.0, 50.0), (Shape::Sofa, 300.0, 35.0)]
    {
        let object = built_in(shape);
        let exposure = on_floor(&object, azimuth, elevation);
        let scene = Scene::new(&exposure, None, 0);
        let up = exposure.world_from_camera.unwrap().inverse_transform_vector(&Vector3::z());
        assert!(up.angle(&Vector3::from(scene.up)).to_degrees() < 0.5, "{shape}");
        let cut_out = overlap(&mask(&scene, 0), &truth(&object, &exposure).depth);
        assert!(cut_out > 0.85, "{shape}: {cut_out} of {:?}", scene.things);
        let height = 2.0 * object.coordinates()[2].iter().copied().fold(0.0, f32::max);
        assert!((scene.things[0].height - height).abs() < 0.08, "{shape}: {}", scene.things[0]);

        let view = Target::new(&exposure, &scene, 0).view(&exposure, &scene, 0);
        assert!(view.viewpoint.angle_to(Viewpoint::new(azimuth, elevation)) < 4.0, "{shape}: {:?}", view.viewpoint);
        let clean = Window::render(&object, &Camera::kinect(view.viewpoint));
        assert!(overlap(&view.window.depth, &clean.depth) > 0.7, "{shape}");
    }
}

#[test]
fn separate_objects_are_separate_things_and_each_is_found_again() {
    let object = boxes(&[[-0.9, -0.25, 0.0, -0.3, 0.25, 0.9], [0.4, -0.2, 0.0, 0.8, 0.2, 0.3]]);
    let [front, back] = [90.0, 270.0].map(|azimuth| on_floor(&object, azimuth, 30.0));
    for posed in [true, false] {
        let [front, back] = [&front, &back].map(|exposure| Exposure {
            world_from_camera: exposure.world_from_camera.filter(|_| posed),
            ..exposure.clone()
        });
        let scene = Scene::new(&front, None, 0);
        assert_eq!(scene.things.len(), 2);
        let [tall, short] = [0, 1].map(|thing| Target::new(&front, &scene, thing).view_in(&back, 0).unwrap().1);
        assert!(tall.window.width > 1.7 * short.window.width, "{} and {}", tall.window.width, short.window.width);
        assert_eq!(posed, tall.viewpoint.azimuth.turn_from(Azimuth::new(270.0)).abs() < 20.0);
    }
}

#[test]
fn a_wall_is_removed_and_not_taken_for_the_floor() {
    let object = built_in(Shape::Dresser);
    let mut exposure = on_floor(&object, 0.0, 15.0);
    let (pose, lens, alone) = (exposure.world_from_camera.unwrap(), exposure.lens, truth(&object, &exposure));
    exposure.depth = Image::from_fn(640, 480, |column, row| {
        let to_wall = (-0.9 - pose.translation.x) / (pose * lens.ray(column as f32, row as f32)).x;
        Some(exposure.depth.at(column, row)).filter(|&depth| depth > 0.0 && depth < to_wall).unwrap_or(to_wall)
    });
    let scene = Scene::new(&exposure, None, 0);
    assert!((pose * Vector3::from(scene.up)).z > 0.999);
    assert!(overlap(&mask(&scene, 0), &alone.depth) > 0.9);
}

#[test]
fn an_object_that_is_cut_out_already_keeps_its_top() {
    let Frame { intrinsics, depth, .. } =
        Frame::render_depth(&built_in(Shape::Table), &Camera::kinect(Viewpoint::new(30.0, 40.0)));
    let exposure = Exposure { lens: intrinsics.into(), depth, colour: None, world_from_camera: None };
    let scene = Scene::new(&exposure, None, 0);
    assert_eq!((scene.levels.len(), overlap(&mask(&scene, 0), &exposure.depth)), (0, 1.0));
}

#[test]
fn the_unit_of_depth_changes_only_sizes() {
    let metres = on_floor(&built_in(Shape::Chair), 10.0, 30.0);
    let larger = Exposure { depth: metres.depth.map(|depth| 1024.0 * depth), ..metres.clone() };
    let [metres, larger] = [metres, larger].map(|exposure| Scene::new(&exposure, None, 0));
    assert!(metres.labels == larger.labels);
    assert_eq!(1024.0 * metres.things[0].height, larger.things[0].height);
}

#[test]
fn a_splatted_sphere_has_the_depth_of_a_sphere() {
    let mut random = generator(0, "sphere");
    let mut on_sphere = || Vector3::from_fn(|_, _| random.sample::<f64, _>(rand_distr::StandardNormal)).normalize();
    let mut points: Vec<[f64; 3]> = (0..8000).map(|_| (on_sphere() * 3.0).add_scalar(1e7).into()).collect();
    points.push([1e7 + 50.0; 3]);
    points.extend_from_within(..4000);
    let camera = Camera::kinect(Viewpoint::new(20.0, 30.0));
    let frame = Frame::render_depth(&Object::new(&splat(&points, None).unwrap(), UpAxis::Z), &camera);
    let is_right = |pixel: usize| {
        let (column, row) = (220 + pixel % 200, 140 + pixel / 200);
        let point = camera.intrinsics.ray(column as f32, row as f32) * frame.depth.at(column, row);
        point.z < Camera::DISTANCE && ((point - Vector3::z() * Camera::DISTANCE).norm() - 1.0).abs() < 0.02
    };
    assert!((0..40_000).filter(|&pixel| is_right(pixel)).count() > 39_600);
    assert!(splat(&[[1.0; 3]; 200], None).is_err());
}

#[test]
fn frames_far_apart_still_have_neighbours() {
    let viewpoints: Vec<_> = (0..8).map(|frame| Viewpoint::new(45.0 * frame as f32, 0.0)).collect();
    let sphere = ViewSphere::of_frames(&viewpoints);
    assert_eq!((sphere.neighbours(0).collect::<Vec<_>>(), sphere.farthest_from(&[1])), (vec![1, 7], Some(5)));
}
