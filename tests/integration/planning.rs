use crate::support::{boxes, seeded};
use nalgebra::Vector3;
use proptest::prelude::*;
use std::collections::BTreeSet;
use strum::VariantArray;
use vantage::geometry::{Camera, Intrinsics, ViewSphere, Viewpoint};
use vantage::planning::*;
use vantage::random::generator;
use vantage::sensor::{Frame, Image};

/// A smooth made-up part that notes what is asked of it, and lies about views outside `honest`.
#[derive(Default)]
struct Spy {
    peak: Vector3<f32>,
    asked: BTreeSet<usize>,
    honest: Option<BTreeSet<usize>>,
}

impl Spy {
    fn with_peak(x: f32, y: f32, z: f32) -> Self {
        Self { peak: Vector3::new(x, y, z).normalize(), ..Self::default() }
    }

    fn direction(&mut self, view: usize) -> Vector3<f32> {
        self.asked.insert(view);
        let honest = self.honest.as_ref().is_none_or(|honest| honest.contains(&view));
        ViewSphere::viewpoint(view).direction() * if honest { 1.0 } else { -1.0 }
    }
}

impl Rig for Spy {
    fn goodness(&mut self, view: usize) -> f32 {
        0.5 + 0.4 * self.direction(view).dot(&self.peak)
    }

    fn appearance(&mut self, view: usize) -> Vec<f32> {
        (self.direction(view) + self.peak * 0.3).normalize().as_slice().to_vec()
    }
}

/// A part whose appearance is any function of the direction.
struct Looks(fn(Vector3<f32>) -> Vec<f32>);

impl Rig for Looks {
    fn goodness(&mut self, _: usize) -> f32 {
        0.5
    }

    fn appearance(&mut self, view: usize) -> Vec<f32> {
        self.0(ViewSphere::viewpoint(view).direction())
    }
}

fn heights(plan: &Plan) -> Vec<f32> {
    plan.views.iter().map(|&view| ViewSphere::viewpoint(view).direction().z).collect()
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn no_planner_reads_a_query_view_or_one_that_it_has_not_captured(seed: u64, budget in 1..12_usize) {
        let sphere = ViewSphere::default();
        let candidates: BTreeSet<usize> = sphere.candidates().collect();
        for method in Method::VARIANTS {
            let mut spies = [Spy::with_peak(1.0, 2.0, 0.5), Spy::with_peak(-1.0, 0.0, 1.0)];
            let plans = method.plan(&sphere, &mut spies, budget, seed);
            for (plan, spy) in plans.iter().zip(&mut spies) {
                let captures: BTreeSet<usize> = plan.captures.iter().copied().collect();
                let kept: BTreeSet<usize> = plan.views.iter().copied().collect();
                prop_assert_eq!((kept.len(), captures.len()), (budget, plan.captures.len()));
                prop_assert!(spy.asked.is_subset(&captures) && kept.is_subset(&captures), "{method}");
                prop_assert!(captures.is_subset(&candidates), "{method}");
                spy.honest = Some(captures);
            }
            prop_assert_eq!(method.plan(&sphere, &mut spies, budget, seed), plans);
        }
    }

    #[test]
    fn planners_stay_within_reach_even_when_it_holds_too_few_views(seed: u64) {
        let reachable = |view: Viewpoint| view.elevation == 25.0 && view.azimuth.degrees() < 22.0;
        let sphere = ViewSphere::default().limited_to(reachable);
        for method in Method::VARIANTS {
            let plan = method.plan(&sphere, &mut [Spy::with_peak(0.0, 0.0, -1.0)], 9, seed).remove(0);
            prop_assert_eq!(plan.views.len(), sphere.candidates().count());
            prop_assert!(plan.captures.iter().all(|&view| reachable(ViewSphere::viewpoint(view))));
        }
    }

    #[test]
    fn olive_jumps_farthest_and_keeps_local_maxima(seed: u64) {
        let sphere = ViewSphere::default();
        let goodness = |view: usize| 0.5 + 0.2 * (5.0 * sphere.direction(view).x).sin() + 0.2 * sphere.direction(view).z;
        let mut kept: Vec<(usize, f32)> = Vec::new();
        for step in olive(&sphere, 4, seed, goodness) {
            let with = |view| aggregate(&sphere, &[kept.clone(), vec![(view, goodness(view))]].concat());
            let gap = |view| kept.iter().map(|&(other, _)| ViewSphere::travel([view, other])).fold(180.0, f32::min);
            prop_assert_eq!(step.aggregate, with(step.view));
            match step.action {
                Action::Jump => prop_assert!(sphere.candidates().all(|view| gap(view) <= gap(step.view) + 0.05)),
                Action::Keep => {
                    let mut free = sphere.neighbours(step.view).filter(|view| kept.iter().all(|other| other.0 != *view));
                    prop_assert!(free.all(|view| with(view) <= step.aggregate));
                    drop(free);
                    kept.push((step.view, step.goodness));
                }
                Action::Probe | Action::Climb => {}
            }
        }
        prop_assert_eq!(kept.len(), 4);
    }

    #[test]
    fn a_policy_picks_distinct_places(seed: u64, size in 1..40_usize, count in 1..50_usize) {
        for policy in Policy::VARIANTS {
            let places: BTreeSet<usize> = policy.choose(size, count, &mut generator(seed, "")).into_iter().collect();
            prop_assert_eq!(places.len(), count.min(size));
            prop_assert!(places.iter().all(|&place| place < size));
        }
    }
}

#[test]
fn the_aggregate_adds_opposite_views_and_averages_equal_ones() {
    let sphere = ViewSphere::default();
    let (front, back) = (8 * 72, 9 * 72 + 36);
    assert!((aggregate(&sphere, &[(front, 0.4), (back, 0.2)]) - 0.6).abs() < 1e-6);
    assert!((aggregate(&sphere, &[(front, 0.4), (front, 0.2)]) - 0.3).abs() < 1e-6);
}

#[test]
fn olive_and_evs_pi_find_a_single_peak() {
    for (method, within) in [(Method::Olive, 8.0), (Method::EvsPi, 60.0)] {
        let plan = method.plan(&ViewSphere::default(), &mut [Spy::with_peak(1.0, 1.0, 1.0)], 5, 3).remove(0);
        assert!(ViewSphere::viewpoint(plan.views[0]).angle_to(Viewpoint::new(45.0, 35.26)) < within, "{method}");
    }
}

#[test]
fn random_views_are_uniform_by_area_or_by_cell() {
    let sphere = ViewSphere::default();
    // Half of a sphere's area lies within 30° of its equator, and a third of the grid's rows.
    for (method, expected) in [(Method::Random, 0.5), (Method::RandomGrid, 1.0 / 3.0)] {
        let plans = (0..300).flat_map(|seed| method.plan(&sphere, &mut [Spy::default()], 10, seed));
        let low = plans.flat_map(|plan| heights(&plan)).filter(|height| height.abs() < 0.5).count();
        assert!((low as f32 / 3000.0 - expected).abs() < 0.05, "{method}: {low}");
    }
}

#[test]
fn coverage_keeps_one_view_of_each_look() {
    let band =
        |direction: Vector3<f32>| (0..3).map(|band| f32::from(((direction.z + 1.0) * 1.5) as u8 == band)).collect();
    let plan = Method::Coverage.plan(&ViewSphere::default(), &mut [Looks(band)], 3, 0).remove(0);
    let bands: BTreeSet<u8> = heights(&plan).into_iter().map(|height| ((height + 1.0) * 1.5) as u8).collect();
    assert_eq!(bands.len(), 3);
}

#[test]
fn coverage_prefers_the_side_that_tells_a_part_from_its_twin() {
    // Both parts look the same from most directions, and only the second differs from above.
    let plain: fn(Vector3<f32>) -> Vec<f32> = |_| vec![1.0, 0.0];
    let marked: fn(Vector3<f32>) -> Vec<f32> =
        |direction| if direction.z > 0.15 { vec![0.96, 0.28] } else { vec![1.0, 0.0] };
    let sphere = ViewSphere::default();
    assert!(heights(&Method::Coverage.plan(&sphere, &mut [Looks(marked)], 1, 0)[0])[0] <= 0.15);
    assert!(heights(&Method::Coverage.plan(&sphere, &mut [Looks(plain), Looks(marked)], 1, 0)[1])[0] > 0.15);
}

#[test]
fn a_tour_of_shuffled_views_on_a_circle_goes_round_once() {
    let views: Vec<usize> = [0, 36, 12, 60, 24, 48, 6, 42, 66, 18, 54, 30].map(|column| 8 * 72 + column).to_vec();
    let tour = short_tour(&ViewSphere::default(), &views);
    assert_eq!(tour.iter().collect::<BTreeSet<_>>(), views.iter().collect());
    assert!(ViewSphere::travel(tour) < 330.5);
}

fn painted(pixel: impl Fn(f32, f32) -> Option<(f32, u8)>) -> Measures {
    let at = |column: usize, row: usize| pixel(column as f32 - 95.5, row as f32 - 95.5).unwrap_or_default();
    let frame = Frame {
        intrinsics: Intrinsics::around_unit_sphere(192),
        depth: Image::from_fn(192, 192, |column, row| at(column, row).0),
        colour: Some(Image::from_fn(192, 192, |column, row| [at(column, row).1; 3])),
    };
    Analysis::new(frame, Camera::DISTANCE).measures
}

#[test]
fn measures_match_their_closed_forms() {
    let ring = painted(|x, y| (30.0..80.0).contains(&x.hypot(y)).then_some((Camera::DISTANCE, 100))).0;
    let both_circles = std::f32::consts::TAU * 110.0 / 192.0 / 8.0;
    assert!((1.0..1.08).contains(&(ring[Measure::Silhouette as usize] / both_circles)), "{ring:?}");
    assert_eq!(ring[1..], [0.0; 3], "a flat, plain face has no depth, curvature or colour to offer");

    let halves = painted(|x, _| Some(if x < 0.0 { (2.0, 30) } else { (3.0, 220) })).0;
    assert!((halves[Measure::Depth as usize] - 0.5 / (30.0 / 31.0)).abs() < 1e-5);
    assert!((halves[Measure::Colour as usize] - 1.0 / 6.0).abs() < 1e-5);

    assert_eq!(painted(|_, _| Some((9.0, 100))).0, [0.0; 4], "a wall behind the unit sphere is not the object");
}

#[test]
fn a_cube_is_better_seen_from_a_corner_than_from_a_face() {
    let cube = boxes(&[[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]]);
    let [face, corner] = [(0.0, 0.0), (45.0, 35.0)].map(|(azimuth, elevation)| {
        Analysis::new(capture(&cube, Viewpoint::new(azimuth, elevation), 5.0), 5.0).measures
    });
    assert!((1..4).all(|measure| corner.0[measure] > face.0[measure]), "{face:?} {corner:?}");
    assert_eq!(corner.goodness(Weights([0.0, 2.0, 0.0, 0.0])), corner.0[1]);
}
