//! The built-in objects: sound meshes at any setting, and furniture that is typical of its class.

use crate::support::{seeded, shipped_file};
use nalgebra::Vector3;
use proptest::prelude::*;
use std::collections::{BTreeMap, HashSet};
use std::sync::LazyLock;
use strum::VariantArray;
use vantage::fusion::Fused;
use vantage::geometry::{Mesh, Object, Ring, UpAxis};
use vantage::observation::Scale;
use vantage::planning::Policy;
use vantage::random::generator;
use vantage::recognition::{DEFAULT_VIEWS, Recogniser, Settings, Sighting};
use vantage::shapes::Shape;

type Triangle = [Vector3<f64>; 3];

/// The shape with each slider at a fraction of its travel.
fn slid(shape: Shape, fractions: [f32; 5]) -> Mesh {
    let sliders = shape.sliders().iter().zip(fractions);
    shape.mesh(&sliders.map(|(slider, part)| slider.min + part * (slider.max - slider.min)).collect::<Vec<_>>())
}

/// The mesh's triangles, in groups that share vertices.
fn solids(mesh: &Mesh) -> Vec<Vec<Triangle>> {
    fn root(parents: &mut [u32], mut vertex: u32) -> u32 {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    }
    let mut parents: Vec<u32> = (0..mesh.positions().len() as u32).collect();
    for corners in mesh.triangles() {
        let roots = corners.map(|vertex| root(&mut parents, vertex));
        roots.iter().for_each(|&other| parents[other as usize] = roots[0]);
    }
    let mut solids = BTreeMap::<u32, Vec<Triangle>>::new();
    for corners in mesh.triangles() {
        let triangle = corners.map(|vertex| mesh.positions()[vertex as usize].into());
        solids.entry(root(&mut parents, corners[0])).or_default().push(triangle);
    }
    solids.into_values().collect()
}

/// Whether an edge of the first triangle passes through the second.
fn pierces(first: &Triangle, &[a, b, c]: &Triangle) -> bool {
    let side =
        |p: Vector3<f64>, q: Vector3<f64>, r: Vector3<f64>, s: Vector3<f64>| (q - p).cross(&(r - p)).dot(&(s - p));
    (0..3).map(|corner| (first[corner], first[(corner + 1) % 3])).any(|(from, to)| {
        let around = [side(from, to, a, b), side(from, to, b, c), side(from, to, c, a)];
        side(a, b, c, from) * side(a, b, c, to) < 0.0
            && (around.iter().all(|&side| side >= 0.0) || around.iter().all(|&side| side <= 0.0))
    })
}

/// The triangles that reach into the box around some others.
fn near(triangles: &[Triangle], others: &[Triangle]) -> Vec<Triangle> {
    let bounds = |points: &[Vector3<f64>]| {
        points.iter().fold((points[0], points[0]), |(min, max), point| (min.inf(point), max.sup(point)))
    };
    let (min, max) = bounds(others.as_flattened());
    let overlaps = |(low, high)| low <= max && min <= high;
    triangles.iter().filter(|triangle| overlaps(bounds(*triangle))).copied().collect()
}

fn surfaces_cross(first: &[Triangle], second: &[Triangle]) -> bool {
    let candidates = near(second, first);
    !candidates.is_empty()
        && near(first, &candidates)
            .iter()
            .any(|a| near(&candidates, &[*a]).iter().any(|b| pierces(a, b) || pierces(b, a)))
}

/// A sound mesh is within the budget, closed, all in one piece and standing on the floor.
fn assert_sound(shape: Shape, fractions: [f32; 5]) {
    let (mesh, name) = (slid(shape, fractions), format!("{shape} at {fractions:?}"));
    let count = mesh.triangles().len();
    assert!((1_000..=12_000).contains(&count), "{name} has {count} triangles");
    assert_eq!(mesh.bounds().min[2], 0.0, "{name}");

    let edges: HashSet<_> = mesh.triangles().iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]).collect();
    assert!(edges.len() == 3 * count && edges.iter().all(|&(a, b)| edges.contains(&(b, a))), "{name} is not closed");

    let mut loose = solids(&mesh);
    let mut held = vec![loose.remove(0)];
    while let Some(solid) = held.pop() {
        held.extend(loose.extract_if(.., |other| surfaces_cross(&solid, other)));
    }
    assert!(loose.is_empty(), "{name} has a loose part at {:?}", loose[0][0][0]);
}

#[test]
fn every_extreme_of_the_sliders_gives_a_sound_mesh() {
    for &shape in Shape::VARIANTS {
        for corner in 0..1 << shape.sliders().len() {
            assert_sound(shape, std::array::from_fn(|slider| (corner >> slider & 1) as f32));
        }
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn any_slider_values_give_a_sound_mesh(fractions in prop::array::uniform5(0.0..=1.0f32)) {
        Shape::VARIANTS.iter().for_each(|&shape| assert_sound(shape, fractions));
    }
}

#[test]
fn every_slider_changes_its_shape() {
    for &shape in Shape::VARIANTS {
        assert!((3..=5).contains(&shape.sliders().len()), "{shape}");
        for (index, slider) in shape.sliders().iter().enumerate() {
            assert!((slider.min..=slider.max).contains(&slider.default), "{shape}: {}", slider.label);
            let moved = std::array::from_fn(|other| if other == index { 1.0 } else { 0.0 });
            assert!(slid(shape, moved) != slid(shape, [0.0; 5]), "{shape}: {}", slider.label);
        }
    }
}

#[test]
fn missing_and_wild_values_are_mended() {
    for &shape in Shape::VARIANTS {
        let default = shape.mesh(&shape.defaults());
        assert!(shape.mesh(&[]) == default && shape.mesh(&[f32::NAN; 9]) == default, "{shape}");
        assert!(shape.mesh(&[f32::INFINITY; 9]) == slid(shape, [1.0; 5]), "{shape}");
        assert!(shape.mesh(&[-1e9; 9]) == slid(shape, [0.0; 5]), "{shape}");
    }
}

#[test]
fn sizes_are_metres() {
    let table = Shape::Table.mesh(&[0.0, 0.0, 200.0, 90.0, 70.0]).bounds();
    assert!((Vector3::from(table.max) - Vector3::new(0.45, 1.0, 0.7)).norm() < 1e-9, "{table:?}");
    let gear = Shape::Gear.mesh(&[24.0, 10.0, 20.0]).bounds();
    assert!((gear.max[2] - 0.03).abs() < 1e-9, "{gear:?}");
}

#[test]
fn only_the_bracket_is_colourless() {
    let colourless: Vec<_> = Shape::VARIANTS.iter().filter(|shape| shape.mesh(&[]).colours().is_none()).collect();
    assert_eq!(colourless, [&Shape::Bracket]);
}

static RECOGNISER: LazyLock<Recogniser> =
    LazyLock::new(|| Recogniser::from_bytes(&shipped_file("modelnet10-train.vlib")).unwrap());

/// The views from every place on the ring.
fn all_round(shape: Shape, values: &[f32]) -> Vec<Sighting> {
    let object = Object::new(&shape.mesh(values), UpAxis::Z);
    Ring::default().viewpoints().map(|viewpoint| RECOGNISER.look(&object, Scale::METRES, viewpoint)).collect()
}

fn fuse<'a>(sightings: impl IntoIterator<Item = &'a Sighting>) -> Fused {
    Settings::default().as_in_the_paper().verdict(RECOGNISER.profile(), sightings).unwrap().fused
}

fn verdict(fused: &Fused) -> Shape {
    RECOGNISER.profile().classes[fused.class].parse().unwrap()
}

/// How many times larger the winner's share is than the runner-up's.
fn lead(fused: &Fused) -> f32 {
    let mut shares = fused.shares();
    shares.swap_remove(fused.class) / shares.into_iter().fold(0.0, f32::max)
}

#[test]
fn furniture_is_recognised_as_its_class_and_faces_as_its_class_does() {
    let furniture: Vec<Shape> = Shape::VARIANTS.iter().copied().filter(|shape| shape.is_furniture()).collect();
    assert_eq!(furniture.iter().map(Shape::to_string).collect::<Vec<_>>(), RECOGNISER.profile().classes);
    for shape in furniture {
        let views = all_round(shape, &[]);
        let fused = fuse(&views);
        assert_eq!(verdict(&fused), shape);

        // A table or a bathtub looks much the same after half a turn.
        let period = if matches!(shape, Shape::Table | Shape::Bathtub) { 10 } else { 20 };
        let path = fused.trellis.path(fused.class);
        let agreeing = path.iter().enumerate().filter(|&(place, found)| place % period == found % period).count();
        assert!(agreeing > 10, "{shape} is found at {path:?}");

        let recognised = |&seed: &u64| {
            let places = Policy::Random.choose(20, DEFAULT_VIEWS, &mut generator(seed, "views"));
            verdict(&fuse(places.iter().map(|&place| &views[place]))) == shape
        };
        let seeds = (0..10).filter(recognised).count();
        assert!(seeds >= 9, "{shape} is recognised for {seeds} of 10 seeds");
    }
}

#[test]
fn pedestals_turn_the_table_into_a_desk_step_by_step() {
    let desk = RECOGNISER.profile().classes.iter().position(|class| class == "desk").unwrap();
    let fused = [0.0, 25.0, 50.0, 100.0].map(|percent| fuse(&all_round(Shape::Table, &[percent, percent])));
    assert_eq!([&fused[0], &fused[2], &fused[3]].map(verdict), [Shape::Table, Shape::Desk, Shape::Desk]);
    let table = fused[0].class;
    let desk_over_table = fused.map(|fused| fused.scores[desk] - fused.scores[table]);
    assert!(desk_over_table.is_sorted(), "{desk_over_table:?}");
}

#[test]
fn a_wide_tall_night_stand_full_of_drawers_is_a_dresser() {
    assert_eq!(verdict(&fuse(&all_round(Shape::NightStand, &[120.0, 90.0, 42.0, 14.0, 0.0]))), Shape::Dresser);
}

#[test]
fn a_view_of_the_knee_hole_corrects_a_view_of_the_desk_from_behind() {
    let views = all_round(Shape::Desk, &[]);
    let (behind, in_front) = (&views[1], &views[9]);
    let (first, both) = (fuse([behind]), fuse([behind, in_front]));
    assert_eq!([verdict(&first), verdict(&both)], [Shape::Dresser, Shape::Desk]);
    assert!(lead(&first) > 1.15 && lead(&both) > 1.5, "leads of {} and {}", lead(&first), lead(&both));
}
