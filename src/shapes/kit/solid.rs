//! Closed surfaces, and the four ways to make one: loft, lathe, sweep and extrusion.

use super::outline::{CIRCLE_SEGMENTS, Outline, circle, inset, level, polar};
use nalgebra::Vector3;

/// A closed surface.
#[derive(Clone, Default)]
pub struct Solid {
    pub(super) positions: Vec<[f64; 3]>,
    pub(super) triangles: Vec<[u32; 3]>,
}

impl Solid {
    /// Sends every vertex through a function.
    pub fn warped(mut self, warp: impl Fn([f64; 3]) -> [f64; 3]) -> Self {
        self.positions.iter_mut().for_each(|position| *position = warp(*position));
        self
    }

    /// Moves the origin to a point.
    pub fn at(self, [right, back, up]: [f64; 3]) -> Self {
        self.warped(|[x, y, z]| [x + right, y + back, z + up])
    }

    /// Stretches each axis.
    pub fn scaled(self, [wide, deep, high]: [f64; 3]) -> Self {
        self.warped(|[x, y, z]| [x * wide, y * deep, z * high])
    }

    /// Turns Y towards Z. A quarter turn stands a flat drawing up, with its top face to the front.
    pub fn about_x(self, degrees: f64) -> Self {
        let [cos, sin] = polar(1.0, degrees);
        self.warped(|[x, y, z]| [x, cos * y - sin * z, sin * y + cos * z])
    }

    /// Turns Z towards X.
    pub fn about_y(self, degrees: f64) -> Self {
        let [cos, sin] = polar(1.0, degrees);
        self.warped(|[x, y, z]| [cos * x + sin * z, y, cos * z - sin * x])
    }

    /// Turns X towards Y.
    pub fn about_z(self, degrees: f64) -> Self {
        let [cos, sin] = polar(1.0, degrees);
        self.warped(|[x, y, z]| [cos * x - sin * y, sin * x + cos * y, z])
    }

    pub(super) fn join(&mut self, other: Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(other.positions);
        self.triangles.extend(other.triangles.iter().map(|corners| corners.map(|vertex| first + vertex)));
    }

    /// Joins each ring to the next, `bands` times, going round to the first ring after the last.
    fn skin(rings: &[Vec<[f64; 3]>], bands: usize) -> Self {
        let size = rings[0].len();
        assert!(rings.iter().all(|ring| ring.len() == size), "the rings of a loft match point for point");
        let vertex = |ring: usize, point: usize| (ring % rings.len() * size + point % size) as u32;
        let quad = |ring, point| {
            let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(up, on)| vertex(ring + up, point + on));
            [[a, b, c], [a, c, d]]
        };
        let triangles = (0..bands).flat_map(|ring| (0..size).flat_map(move |point| quad(ring, point))).collect();
        Self { positions: rings.concat(), triangles }
    }
}

/// A surface through rings of equally many points. The first and last must be convex, and are closed by fans.
pub fn loft(rings: &[Vec<[f64; 3]>]) -> Solid {
    let mut solid = Solid::skin(rings, rings.len() - 1);
    let size = rings[0].len() as u32;
    for (end, reversed) in [(0, true), (rings.len() - 1, false)] {
        let (first, centre) = (end as u32 * size, solid.positions.len() as u32);
        let sum: Vector3<f64> = rings[end].iter().map(|&point| Vector3::from(point)).sum();
        solid.positions.push((sum / f64::from(size)).into());
        let edges = (0..size).map(|point| (first + point, first + (point + 1) % size));
        solid.triangles.extend(edges.map(|(a, b)| if reversed { [centre, b, a] } else { [centre, a, b] }));
    }
    solid
}

/// A loft whose last ring joins its first, which leaves a hole through it.
pub fn loft_loop(rings: &[Vec<[f64; 3]>]) -> Solid {
    Solid::skin(rings, rings.len())
}

/// Turns a profile of `[radius, z]` about Z, with a flat disc at each end.
pub fn lathe(profile: &[[f64; 2]], segments: usize) -> Solid {
    loft(&circles(profile, segments))
}

/// Turns a closed profile of `[radius, z]` about Z, which leaves a bore.
pub fn lathe_loop(profile: &[[f64; 2]]) -> Solid {
    loft_loop(&circles(profile, CIRCLE_SEGMENTS))
}

fn circles(profile: &[[f64; 2]], segments: usize) -> Vec<Vec<[f64; 3]>> {
    let unit = circle(1.0, segments);
    profile.iter().map(|&[radius, z]| unit.iter().map(|[x, y]| [radius * x, radius * y, z]).collect()).collect()
}

/// A round rod along a path in the plane X = 0, given as `[y, z]`.
pub fn sweep(path: &[[f64; 2]], radius: f64) -> Solid {
    let section = circle(radius, 12);
    let ring = |index: usize| {
        let [before, here, after] = [index.saturating_sub(1), index, (index + 1).min(path.len() - 1)]
            .map(|index| Vector3::new(0.0, path[index][0], path[index][1]));
        let unit = |edge: Vector3<f64>| edge.try_normalize(0.0).unwrap_or_default();
        let across = (unit(here - before) + unit(after - here)).normalize().cross(&Vector3::x());
        section.iter().map(|&[x, y]| (here + Vector3::x() * x + across * y).into()).collect()
    };
    loft(&(0..path.len()).map(ring).collect::<Vec<_>>())
}

/// A plate from Z = 0 up to `height`, with holes through it and a chamfer on every edge of its two faces.
pub fn extrude(outline: &[[f64; 2]], holes: &[Outline], height: f64, chamfer: f64) -> Solid {
    let clockwise_holes = holes.iter().map(|hole| hole.iter().rev().copied().collect());
    let mut solid = Solid::default();
    let (mut face, mut starts, mut bottom_and_top) = (Vec::new(), Vec::new(), Vec::new());
    for wall in std::iter::once(outline.to_vec()).chain(clockwise_holes) {
        let edge = inset(&wall, chamfer);
        let (first, size) = (solid.positions.len() as u32, wall.len() as u32);
        let rings = [level(&edge, 0.0), level(&wall, chamfer), level(&wall, height - chamfer), level(&edge, height)];
        solid.join(Solid::skin(&rings, 3));
        bottom_and_top.extend((first..first + size).map(|bottom| (bottom, bottom + 3 * size)));
        starts.push(face.len() as u32);
        face.extend(edge);
    }
    let mut corners = Vec::new();
    earcut::Earcut::new().earcut(face, &starts[1..], &mut corners);
    for triangle in corners.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| bottom_and_top[triangle[corner] as usize]);
        solid.triangles.extend([[a.0, c.0, b.0], [a.1, b.1, c.1]]);
    }
    solid
}
