use crate::support::{boxes, fixture, seeded};
use nalgebra::Vector3;
use proptest::prelude::*;
use serde::Deserialize;
use strum::VariantArray;
use vantage::descriptor::Descriptor;
use vantage::geometry::{Camera, Intrinsics, Mesh, Object, UpAxis, Viewpoint};
use vantage::observation::canberra;
use vantage::sensor::{Frame, Image, Window, normals};
use vantage::shapes::Shape;

fn object(positions: Vec<[f64; 3]>, triangles: Vec<[u32; 3]>) -> Object {
    Object::new(&Mesh::new(positions, triangles).unwrap(), UpAxis::Z)
}

/// A closed sphere of `rows` × 2 `rows` quads, with slivers at the poles.
fn sphere(rows: u32) -> Object {
    let columns = 2 * rows;
    let vertex = |index: u32| {
        let elevation = 180.0 * (index / columns) as f32 / rows as f32 - 90.0;
        let direction = Viewpoint::new(180.0 * (index % columns) as f32 / rows as f32, elevation).direction();
        if elevation.abs() == 90.0 { [0.0, 0.0, f64::from(elevation.signum())] } else { direction.cast::<f64>().into() }
    };
    let quad = |index: u32| {
        let next = index / columns * columns + (index + 1) % columns;
        [[index, next, next + columns], [index, next + columns, index + columns]]
    };
    object((0..columns * (rows + 1)).map(vertex).collect(), (0..columns * rows).flat_map(quad).collect())
}

fn pixels(intrinsics: Intrinsics) -> impl Iterator<Item = (usize, usize, Vector3<f32>)> {
    (0..intrinsics.width * intrinsics.height).map(move |index| {
        let (column, row) = (index % intrinsics.width, index / intrinsics.width);
        (column, row, intrinsics.ray(column as f32, row as f32))
    })
}

#[test]
fn a_spheres_depth_and_normals_are_the_analytic_ones() {
    let camera = Camera::kinect(Viewpoint::new(33.0, 21.0));
    let frame = Frame::render_depth(&sphere(180), &camera);
    let found = normals(&frame.depth, &frame.intrinsics);
    let centre = Vector3::z() * Camera::DISTANCE;
    for (column, row, ray) in pixels(camera.intrinsics) {
        let (along, depth) = (centre.dot(&ray.normalize()), frame.depth.at(column, row));
        let miss = (centre.norm_squared() - along * along).sqrt();
        assert!(miss < 1.0 || depth == 0.0);
        if miss < 0.95 {
            assert!((depth - (along - (1.0 - miss * miss).sqrt()) / ray.norm()).abs() < 5e-4);
            let normal = Vector3::from(found.each_ref().map(|channel| channel.at(column, row)));
            assert!((normal - (ray * depth - centre)).norm() < 0.03);
        }
    }
}

#[test]
fn depth_agrees_with_open3d_also_through_the_near_plane() {
    #[derive(Deserialize)]
    struct View {
        azimuth: f32,
        elevation: f32,
        distance: f32,
        depth: Vec<f32>,
    }
    #[derive(Deserialize)]
    struct Cast {
        positions: Vec<[f64; 3]>,
        triangles: Vec<[u32; 3]>,
        views: Vec<View>,
    }
    let cast: Cast = serde_json::from_value(fixture::<serde_json::Value>("recognition")["depth"].take()).unwrap();
    let soup = object(cast.positions, cast.triangles);
    for view in cast.views {
        let intrinsics = Intrinsics { width: 40, height: 30, focal: 40.0, centre: [19.5, 14.5] };
        let camera = Camera::orbiting(intrinsics, Viewpoint::new(view.azimuth, view.elevation), view.distance);
        assert!(view.depth.iter().filter(|&&depth| depth > 0.0).count() > 100);
        for (ours, theirs) in Frame::render_depth(&soup, &camera).depth.pixels().iter().zip(view.depth) {
            assert!((ours - theirs).abs() < 1e-4, "{ours} against {theirs} at distance {}", view.distance);
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// Round angles put edges exactly through pixel centres.
    #[test]
    fn no_pixel_leaks_from_inside_a_closed_mesh(
        azimuth in 0..24_u8, elevation in -6..=6_i8, distance in 0..4_u8, rows in 2..70_u32, side in 20..90_usize,
    ) {
        let intrinsics = Intrinsics { width: side, height: 61, focal: 30.0, centre: [(side / 2) as f32, 30.0] };
        let viewpoint = Viewpoint::new(15.0 * f32::from(azimuth), 15.0 * f32::from(elevation));
        let camera = Camera::orbiting(intrinsics, viewpoint, 0.15 * f32::from(distance));
        for closed in [sphere(rows), boxes(&[[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]])] {
            prop_assert!(Frame::render_depth(&closed, &camera).depth.pixels().iter().all(|&depth| depth > 0.0));
        }
    }
}

#[test]
fn colours_are_interpolated_and_both_sides_are_lit_alike() {
    let render = |triangle: [u32; 3]| {
        let mesh = Mesh::new(vec![[0.0, -1.0, -1.0], [0.0, 1.0, -1.0], [0.0, 0.0, 1.0]], vec![triangle]).unwrap();
        let paint = triangle.map(|vertex| [[255, 0, 0], [0, 255, 0], [0, 0, 255]][vertex as usize]);
        Frame::render(&Object::new(&mesh.with_colours(vec![paint]), UpAxis::Z), &Camera::kinect(Viewpoint::default()))
    };
    let [one, other] = [[0, 1, 2], [2, 1, 0]].map(|triangle| render(triangle).colour.unwrap());
    assert!(one.pixels().as_flattened().iter().zip(other.pixels().as_flattened()).all(|(a, b)| a.abs_diff(*b) <= 1));
    // The middle of the box lies halfway up to the blue corner.
    let [red, green, blue] = one.at(320, 240);
    assert!(red.abs_diff(green) <= 1 && blue.abs_diff(2 * red) <= 3 && red > 40, "{red} {green} {blue}");
    assert_eq!(one.at(0, 0), [0; 3]);
}

#[test]
fn rendering_into_the_window_agrees_with_cropping_the_frame() {
    for shape in Shape::VARIANTS {
        let object = Object::new(&shape.mesh(&[]), UpAxis::Z);
        let camera = Camera::kinect(Viewpoint::new(234.0, 30.0));
        let (direct, cropped) =
            (Window::render(&object, &camera), Window::crop(&Frame::render_depth(&object, &camera)));
        let pairs = || direct.depth.pixels().iter().zip(cropped.depth.pixels());
        let seen = pairs().filter(|(a, b)| **a > 0.0 || **b > 0.0).count();
        let agreeing = pairs().filter(|(a, b)| **a > 0.0 && (*a - *b).abs() < 0.02).count();
        assert!(agreeing as f32 > 0.9 * seen as f32, "{shape}: {agreeing} of {seen}");

        let next = Window::render(&object, &Camera::kinect(Viewpoint::new(216.0, 30.0)));
        let [direct, cropped, next] = [direct, cropped, next].map(|window| Descriptor::default().describe(&window));
        let (apart, to_next) = (canberra(&direct, &cropped), canberra(&direct, &next));
        assert!(apart < 0.75 * to_next, "{shape}: {apart} against {to_next} to the next view on the ring");
    }
}

#[test]
fn a_window_drops_the_objects_size_and_a_blank_view_describes_nothing() {
    let camera = Camera::kinect(Viewpoint::new(20.0, 30.0));
    let frame = Frame::render_depth(&boxes(&[[0.0, 0.0, 0.0, 1.0, 2.0, 3.0]]), &camera);
    let larger = Frame { depth: frame.depth.map(|depth| 1024.0 * depth), ..frame.clone() };
    let window = Window::crop(&frame);
    assert_eq!(Window::crop(&larger), Window { width: 1024.0 * window.width, ..window });

    let blank = Window::crop(&Frame { depth: Image::blank(640, 480), ..frame });
    assert!(Descriptor::default().describe(&blank).iter().all(|&value| value == 0.0));
}
