//! Curves: the outlines that are extruded and lofted, and the profiles and paths that are turned and swept.

use nalgebra::{SVector, Vector2};

/// A closed curve in a plane, anticlockwise, whose first point is not repeated.
pub type Outline = Vec<[f64; 2]>;

/// Segments in a full circle.
pub const CIRCLE_SEGMENTS: usize = 40;

/// Segments in a rounded corner.
const CORNER_SEGMENTS: usize = 5;

/// The ends of `count` equal steps from `from` to `to`, both included.
pub fn steps(from: f64, to: f64, count: usize) -> impl DoubleEndedIterator<Item = f64> + Clone {
    (0..=count).map(move |step| from + (to - from) * step as f64 / count as f64)
}

/// The point at a distance from the origin and an angle from +X.
pub fn polar(radius: f64, degrees: f64) -> [f64; 2] {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    [radius * cos, radius * sin]
}

/// Part of a circle about the origin, with both ends.
pub fn arc(radius: f64, from: f64, to: f64, segments: usize) -> impl Iterator<Item = [f64; 2]> {
    steps(from, to, segments).map(move |angle| polar(radius, angle))
}

/// A circle about the origin.
pub fn circle(radius: f64, segments: usize) -> Outline {
    arc(radius, 0.0, 360.0, segments).take(segments).collect()
}

/// A rectangle about the origin. Any two have the same number of points, so they can be lofted.
pub fn rounded_rectangle(width: f64, depth: f64, radius: f64) -> Outline {
    let [x, y] = [width / 2.0, depth / 2.0];
    fillet_loop(&[[x, y], [-x, y], [-x, -y], [x, -y]], radius.min(0.98 * x.min(y)))
}

/// An outline moved in its plane.
pub fn shifted(outline: Outline, [right, back]: [f64; 2]) -> Outline {
    outline.into_iter().map(|[x, y]| [x + right, y + back]).collect()
}

/// An outline laid flat at a height, as one ring of a loft.
pub fn level(outline: &[[f64; 2]], z: f64) -> Vec<[f64; 3]> {
    outline.iter().map(|&[x, y]| [x, y, z]).collect()
}

/// Moves every edge inwards by `distance`, which must be less than the radius of the tightest rounded corner.
pub fn inset(outline: &[[f64; 2]], distance: f64) -> Outline {
    let inward = |from: [f64; 2], to: [f64; 2]| Vector2::new(from[1] - to[1], to[0] - from[0]).normalize();
    let mitre = |[before, corner, after]: [[f64; 2]; 3]| {
        let (first, second) = (inward(before, corner), inward(corner, after));
        (Vector2::from(corner) + (first + second) * distance / (1.0 + first.dot(&second))).into()
    };
    corners_of_loop(outline).map(mitre).collect()
}

/// Cuts every edge that is longer than `longest` into four.
pub fn subdivided(outline: &[[f64; 2]], longest: f64) -> Outline {
    let cut = |[_, from, to]: [[f64; 2]; 3]| {
        let (from, to) = (Vector2::from(from), Vector2::from(to));
        let pieces = if (to - from).norm() > longest { 4 } else { 1 };
        steps(0.0, 1.0, pieces).take(pieces).map(move |along| from.lerp(&to, along).into())
    };
    corners_of_loop(outline).flat_map(cut).collect()
}

/// Rounds the corners of an open path, starting each bend `reach` before its corner where there is room.
pub fn fillet<const N: usize>(path: &[[f64; N]], reach: f64) -> Vec<[f64; N]> {
    let bends = path.windows(3).flat_map(|corner| bend([corner[0], corner[1], corner[2]], reach));
    path.first().copied().into_iter().chain(bends).chain(path.last().copied()).collect()
}

/// Rounds every corner of a polygon, as [`fillet`] does.
pub fn fillet_loop(polygon: &[[f64; 2]], reach: f64) -> Outline {
    corners_of_loop(polygon).flat_map(|corner| bend(corner, reach)).collect()
}

/// Each point of a closed curve between its two neighbours.
fn corners_of_loop(points: &[[f64; 2]]) -> impl Iterator<Item = [[f64; 2]; 3]> {
    let count = points.len();
    (0..count).map(move |index| [index + count - 1, index, index + 1].map(|index| points[index % count]))
}

/// The circular arc that cuts a corner, as a rational Bézier curve whose weight is the cosine of half the turn.
fn bend<const N: usize>(points: [[f64; N]; 3], reach: f64) -> impl Iterator<Item = [f64; N]> {
    let [before, corner, after] = points.map(SVector::<f64, N>::from);
    let (back, on) = (before - corner, after - corner);
    // Just under half an edge, so that two bends never share a point.
    let reach = reach.min(0.495 * back.norm().min(on.norm()));
    let (back, on) = (back.normalize(), on.normalize());
    let weight = (on - back).norm() / 2.0;
    steps(0.0, 1.0, CORNER_SEGMENTS).map(move |along| {
        let (start, end) = ((1.0 - along) * (1.0 - along), along * along);
        let total = start + 2.0 * along * (1.0 - along) * weight + end;
        (corner + (back * start + on * end) * reach / total).into()
    })
}
