//! The sphere of views that T-LESS was photographed from, and that OLIVE explores.

use super::Viewpoint;
use crate::first_largest;
use nalgebra::Vector3;

const ROWS: usize = 18;
const COLUMNS: usize = 72;

/// The grid crowds at the poles, so neighbours are found by angle. 15° takes in the next row's diagonals.
const NEIGHBOUR_DEGREES: f32 = 15.2;

/// Elevations from 85° to -85° by 10° and azimuths by 5°: 1,296 views, named by their index. The 162 nearest the
/// vertices of a twice-subdivided icosahedron are held out as queries, and the others are candidates.
#[derive(Debug, Clone)]
pub struct ViewSphere {
    directions: Vec<Vector3<f32>>,
    is_query: Vec<bool>,
    candidates: Vec<usize>,
    /// The cosine of the angle within which views are neighbours.
    nearness: f32,
}

impl Default for ViewSphere {
    fn default() -> Self {
        let directions: Vec<_> = (0..Self::SIZE).map(|view| Self::viewpoint(view).direction()).collect();
        let mut is_query = vec![false; Self::SIZE];
        for vertex in icosphere_vertices() {
            let closeness = |view: &usize| directions[*view].dot(&vertex);
            let free = (0..Self::SIZE).filter(|&view| !is_query[view]);
            let nearest = free.max_by(|a, b| closeness(a).total_cmp(&closeness(b)));
            is_query[nearest.expect("there are more views than vertices")] = true;
        }
        let candidates = (0..Self::SIZE).filter(|&view| !is_query[view]).collect();
        Self { directions, is_query, candidates, nearness: libm::cosf(NEIGHBOUR_DEGREES.to_radians()) }
    }
}

impl ViewSphere {
    /// The number of views.
    pub const SIZE: usize = ROWS * COLUMNS;

    /// The frames of a capture in place of the grid, all of them candidates and named by their place in `viewpoints`.
    /// Where frames lie far apart, neighbours reach half as far again as the usual gap, so that there are some.
    pub fn of_frames(viewpoints: &[Viewpoint]) -> Self {
        let gap = |frame: usize| {
            let others = (0..viewpoints.len()).filter(|&other| other != frame);
            others.map(|other| viewpoints[frame].angle_to(viewpoints[other])).fold(180.0, f32::min)
        };
        let usual = (0..viewpoints.len()).map(gap).sum::<f32>() / viewpoints.len() as f32;
        Self {
            directions: viewpoints.iter().map(|viewpoint| viewpoint.direction()).collect(),
            is_query: vec![false; viewpoints.len()],
            candidates: (0..viewpoints.len()).collect(),
            nearness: libm::cosf((1.5 * usual).clamp(NEIGHBOUR_DEGREES, 180.0).to_radians()),
        }
    }

    /// Where a view of the grid lies.
    pub fn viewpoint(view: usize) -> Viewpoint {
        Viewpoint::new(5.0 * (view % COLUMNS) as f32, 85.0 - 10.0 * (view / COLUMNS) as f32)
    }

    /// The views that a planner may choose.
    pub fn candidates(&self) -> impl Iterator<Item = usize> {
        self.candidates.iter().copied()
    }

    /// The views that are held out to test on.
    pub fn queries(&self) -> impl Iterator<Item = usize> {
        (0..self.is_query.len()).filter(|&view| self.is_query[view])
    }

    /// The cosine of the angle between two views.
    pub fn cosine(&self, a: usize, b: usize) -> f32 {
        self.directions[a].dot(&self.directions[b])
    }

    /// The sphere with only those candidates that a camera can reach.
    pub fn limited_to(mut self, reachable: impl Fn(Viewpoint) -> bool) -> Self {
        self.candidates.retain(|&view| reachable(Self::viewpoint(view)));
        self
    }

    /// The unit vector towards a view.
    pub fn direction(&self, view: usize) -> Vector3<f32> {
        self.directions[view]
    }

    /// Degrees of arc along a sequence of views.
    pub fn travel(views: impl IntoIterator<Item = usize>) -> f32 {
        Viewpoint::travel(views.into_iter().map(Self::viewpoint))
    }

    /// The candidate nearest a direction, if there is any.
    pub fn nearest_to(&self, direction: Vector3<f32>) -> Option<usize> {
        self.candidates().nth(first_largest(self.candidates().map(|view| self.direction(view).dot(&direction))).0)
    }

    /// The candidate whose angle to the nearest of `views` is largest; `None` if they take in every candidate.
    pub fn farthest_from(&self, views: &[usize]) -> Option<usize> {
        let free: Vec<usize> = self.candidates().filter(|view| !views.contains(view)).collect();
        let remoteness = |&view: &usize| -first_largest(views.iter().map(|&other| self.cosine(view, other))).1;
        free.get(first_largest(free.iter().map(remoteness)).0).copied()
    }

    /// The other candidates within about 15° of a view.
    pub fn neighbours(&self, view: usize) -> impl Iterator<Item = usize> {
        self.candidates().filter(move |&other| other != view && self.cosine(view, other) >= self.nearness)
    }
}

/// Each round adds the midpoints of the edges, which are the pairs of vertices closer than any other pair.
fn icosphere_vertices() -> Vec<Vector3<f32>> {
    let golden = (1.0 + 5.0_f32.sqrt()) / 2.0;
    let mut vertices: Vec<Vector3<f32>> = [(1.0, golden), (1.0, -golden), (-1.0, golden), (-1.0, -golden)]
        .into_iter()
        .flat_map(|(a, b)| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]])
        .map(|vertex| Vector3::from(vertex).normalize())
        .collect();
    for least_edge_cosine in [0.4, 0.75] {
        let pairs = vertices.iter().enumerate().flat_map(|(i, a)| vertices[..i].iter().map(move |b| (a, b)));
        let edges = pairs.filter(|(a, b)| a.dot(b) > least_edge_cosine);
        let midpoints: Vec<_> = edges.map(|(a, b)| (a + b).normalize()).collect();
        vertices.extend(midpoints);
    }
    vertices
}
