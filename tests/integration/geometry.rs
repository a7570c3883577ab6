use crate::support::seeded;
use nalgebra::{Point3, Vector3};
use proptest::prelude::*;
use strum::VariantArray;
use vantage::geometry::{Azimuth, Camera, Corner, Mesh, MeshError, Object, Surface, UpAxis, ViewSphere, Viewpoint};

const CORNER: [[f64; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];

fn tetrahedron(positions: Vec<[f64; 3]>) -> Mesh {
    Mesh::new(positions, vec![[0, 1, 2], [0, 1, 3], [0, 2, 3], [1, 2, 3]]).unwrap()
}

#[test]
fn broken_meshes_are_refused_with_the_cause() {
    let new = |triangles| Mesh::new(CORNER.to_vec(), triangles).unwrap_err();
    assert_eq!(new(vec![]), MeshError::NoFaces);
    assert_eq!(new(vec![[0, 1, 4]]), MeshError::MissingVertex { triangle: 0, vertex: 4, vertices: 4 });
    assert_eq!(new(vec![[0, 1, 1]]), MeshError::NoArea);
    assert_eq!(Mesh::new(vec![[f64::NAN; 3]; 3], vec![[0, 1, 2]]).unwrap_err(), MeshError::NotFinite(0));
}

#[test]
fn stray_vertices_scale_and_offset_do_not_change_the_object() {
    let plain = Object::new(&tetrahedron(CORNER.to_vec()), UpAxis::Z);
    let mut moved: Vec<_> = CORNER.iter().map(|p| p.map(|c| c * 4.0 + 1e7)).collect();
    moved.push([-5e9, 0.0, 0.0]);
    assert_eq!(Object::new(&tetrahedron(moved), UpAxis::Z), plain);
    let radius = (0..4).map(|vertex| plain.position(vertex).norm()).fold(0.0, f32::max);
    assert!((radius - 1.0).abs() < 1e-6);
}

#[test]
fn every_up_axis_is_turned_to_z_without_mirroring() {
    for (index, &up) in UpAxis::VARIANTS.iter().enumerate() {
        let object = Object::new(&tetrahedron(CORNER.to_vec()), up);
        let edges = [1, 2, 3].map(|vertex| (object.position(vertex) - object.position(0)).normalize());
        let sign = if index < 3 { 1.0 } else { -1.0 };
        assert!((edges[index % 3] * sign - Vector3::z()).norm() < 1e-6, "{up}");
        assert!(edges[0].cross(&edges[1]).dot(&edges[2]) > 0.99, "{up}");
    }
}

#[test]
fn the_sphere_has_the_papers_counts_and_every_candidate_has_neighbours() {
    let sphere = ViewSphere::default();
    assert_eq!((ViewSphere::SIZE, sphere.candidates().count()), (1296, 1134));
    assert!(sphere.candidates().all(|view| sphere.neighbours(view).count() >= 6));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_turn_leads_from_one_azimuth_to_the_other(a in -1000.0f32..1000.0, b in -1000.0f32..1000.0) {
        let turn = Azimuth::new(b).turn_from(Azimuth::new(a));
        prop_assert!((-180.0..180.0).contains(&turn));
        let turns = (a + turn - b) / 360.0;
        prop_assert!((turns - turns.round()).abs() < 1e-5);
    }

    #[test]
    fn a_camera_looks_at_the_origin_with_up_on_top(azimuth in 0.0f32..360.0, elevation in -89.0f32..89.0) {
        let viewpoint = Viewpoint::new(azimuth, elevation);
        let camera_from_world = Camera::kinect(viewpoint).camera_from_world;
        let eye = camera_from_world.inverse() * Point3::origin();
        prop_assert!((eye.coords - viewpoint.direction() * Camera::DISTANCE).norm() < 1e-5);
        prop_assert!((camera_from_world * Vector3::z()).y < 0.0);
        prop_assert!((camera_from_world.rotation.matrix().determinant() - 1.0).abs() < 1e-5);
    }
}

#[test]
fn the_stage_gets_a_fine_mesh_simplified_with_its_area_and_colours() {
    const SIDE: u32 = 600;
    let positions = (0..=SIDE).flat_map(|y| (0..=SIDE).map(move |x| [x.into(), y.into(), 0.0]));
    let squares = (0..SIDE * SIDE).map(|square| square + square / SIDE);
    let triangles = squares.flat_map(|at| [[at, at + 1, at + SIDE + 1], [at + 1, at + SIDE + 2, at + SIDE + 1]]);
    let colours = (0..2 * SIDE * SIDE).map(|triangle| [[u8::from(triangle >= SIDE * SIDE); 3]; 3]);
    let mesh = Mesh::new(positions.collect(), triangles.collect()).unwrap().with_colours(colours.collect());
    let corners = Surface::new(&Object::new(&mesh, UpAxis::Z), [9; 3]).corners;
    let area = |triangle: &[Corner; 3]| {
        let [a, b, c] = triangle.map(|corner| Vector3::from(corner.position).cast::<f64>() / 32767.0);
        (b - a).cross(&(c - a)).norm() / 2.0
    };
    assert!((150_000..=250_000).contains(&(corners.len() / 3)));
    assert!((corners.as_chunks().0.iter().map(area).sum::<f64>() - 2.0).abs() < 0.02);
    let mut off_the_middle = corners.iter().filter(|corner| corner.position[1].abs() > 500);
    assert!(off_the_middle.all(|corner| corner.colour == [u8::from(corner.position[1] > 0); 3]));
}
