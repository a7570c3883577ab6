//! A short way through some views.

use crate::first_largest;
use crate::geometry::ViewSphere;

/// The views in an order that starts at the first and keeps the travel short: always to the nearest next, and then
/// with every stretch reversed whose reversal saves something (2-opt).
pub fn short_tour(sphere: &ViewSphere, views: &[usize]) -> Vec<usize> {
    let mut tour = views.to_vec();
    for next in 1..tour.len() {
        let nearest = first_largest(tour[next..].iter().map(|&view| sphere.cosine(tour[next - 1], view))).0;
        tour.swap(next, next + nearest);
    }
    let arc =
        |from: usize, to: Option<&usize>| to.map_or(0.0, |&to| libm::acosf(sphere.cosine(from, to).clamp(-1.0, 1.0)));
    loop {
        let mut stretches = (1..tour.len()).flat_map(|first| (first + 1..tour.len()).map(move |last| (first, last)));
        let saves = |&(first, last): &(usize, usize)| {
            let (before, after) = (tour[first - 1], tour.get(last + 1));
            arc(before, tour.get(last)) + arc(tour[first], after) + 1e-4
                < arc(before, tour.get(first)) + arc(tour[last], after)
        };
        let Some((first, last)) = stretches.find(saves) else { return tour };
        tour[first..=last].reverse();
    }
}
