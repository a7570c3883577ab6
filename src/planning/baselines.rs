//! The planners that OLIVE is compared with (section 3.3).

use crate::geometry::ViewSphere;
use crate::random::generator;
use nalgebra::Vector3;
use rand::RngExt;

/// EVS-PI's pool has this many views for each that it keeps.
const POOL_FACTOR: usize = 10;

/// Candidates without replacement, each in proportion to its weight (Efraimidis and Spirakis). A shorter draw is the
/// start of a longer one.
fn draw(sphere: &ViewSphere, count: usize, seed: u64, weight: impl Fn(usize) -> f32) -> Vec<usize> {
    let mut random = generator(seed, "candidates");
    let keyed = sphere.candidates().map(|view| (view, libm::logf(random.random()) / weight(view)));
    best_first(keyed.collect(), count)
}

pub(super) fn best_first(mut scored: Vec<(usize, f32)>, count: usize) -> Vec<usize> {
    scored.sort_by(|a, b| b.1.total_cmp(&a.1));
    scored.into_iter().take(count).map(|(view, _)| view).collect()
}

pub(super) fn random_from_grid(sphere: &ViewSphere, budget: usize, seed: u64) -> Vec<usize> {
    draw(sphere, budget, seed, |_| 1.0)
}

/// A cell of the grid has an area in proportion to the cosine of its elevation.
pub(super) fn random_by_area(sphere: &ViewSphere, budget: usize, seed: u64) -> Vec<usize> {
    draw(sphere, budget, seed, |view| sphere.direction(view).xy().norm())
}

/// Scores the candidates nearest the six axes, and estimates a direction d as Σ score · max(0, d · axis).
pub(super) fn evs_pi(
    sphere: &ViewSphere,
    budget: usize,
    seed: u64,
    mut capture: impl FnMut(usize) -> f32,
) -> Vec<usize> {
    let axes = [Vector3::z(), Vector3::x(), Vector3::y(), -Vector3::x(), -Vector3::y(), -Vector3::z()];
    let scores = axes.map(|axis| sphere.nearest_to(axis).map_or(0.0, &mut capture));
    let estimate =
        |view| axes.iter().zip(scores).map(|(axis, score)| score * sphere.direction(view).dot(axis).max(0.0)).sum();
    let pool = random_from_grid(sphere, POOL_FACTOR * budget, seed);
    best_first(pool.into_iter().map(|view| (view, estimate(view))).collect(), budget)
}
