//! A point cloud as small discs, which the rasteriser draws like any other triangles.

use super::scene::median;
use crate::geometry::{Bounds, Mesh, MeshError, Rgb};
use nalgebra::{Matrix3, Vector3};
use std::collections::BTreeMap;

/// The fewest points that make a surface.
pub const FEWEST_POINTS: usize = 100;
/// A larger cloud is averaged in cells, since a view cannot show more.
const MOST_POINTS: usize = 60_000;
/// A disc lies in the plane of this many nearest points, its own included.
const NEIGHBOURS: usize = 12;
/// It reaches to the point of this rank, which closes 99% of a randomly sampled surface.
const REACHED: usize = 7;
/// A point whose disc would be this many times the median is a stray, and is dropped. Others are held to half of it.
const STRAY: f32 = 6.0;
const HEXAGON: [[f32; 2]; 6] = [[1.0, 0.0], [0.5, 0.866], [-0.5, 0.866], [-1.0, 0.0], [-0.5, -0.866], [0.5, -0.866]];

#[derive(Clone, Copy)]
struct Point {
    place: Vector3<f32>,
    colour: Rgb,
}

/// A hexagon around each of some finite points, in their own coordinates. It fails if they span no surface.
pub fn splat(positions: &[[f64; 3]], colours: Option<&[Rgb]>) -> Result<Mesh, MeshError> {
    let bounds = Bounds::around(positions.iter().copied());
    let centre = Vector3::from(bounds.centre());
    let scale = (Vector3::from(bounds.max) - centre).max();
    if !scale.is_normal() {
        return Err(MeshError::NoArea);
    }
    let point = |(index, &position): (usize, &[f64; 3])| Point {
        place: ((Vector3::from(position) - centre) / scale).cast(),
        colour: colours.map_or([0; 3], |colours| colours[index]),
    };
    // The first round only merges points that coincide.
    let (mut points, mut cell) = (averaged(positions.iter().enumerate().map(point), 1e-5), 1e-3);
    while points.len() > MOST_POINTS {
        points = averaged(points.into_iter(), cell);
        cell *= 2.0;
    }
    arrange(&mut points, 0);

    let discs: Vec<Disc> = points.iter().filter_map(|point| Disc::fit(point, &points)).collect();
    let widest = STRAY * median(&mut discs.iter().map(|disc| disc.radius).collect::<Vec<_>>());
    let discs = || discs.iter().filter(|disc| disc.radius <= widest);
    let corners = discs().flat_map(|disc| {
        HEXAGON.map(|[x, y]| disc.centre + (disc.axes[0] * x + disc.axes[1] * y) * disc.radius.min(widest / 2.0))
    });
    let fan = |disc: u32| [1, 2, 3, 4].map(|blade| [0, blade, blade + 1].map(|corner| 6 * disc + corner));
    let mesh = Mesh::new(
        corners.map(|corner| (corner.cast::<f64>() * scale + centre).into()).collect(),
        (0..discs().count() as u32).flat_map(fan).collect(),
    )?;
    Ok(if colours.is_some() {
        mesh.with_colours(discs().flat_map(|disc| [[disc.colour; 3]; 4]).collect())
    } else {
        mesh
    })
}

/// One point a cell: the mean place, in the first colour.
fn averaged(points: impl Iterator<Item = Point>, side: f32) -> Vec<Point> {
    let mut cells: BTreeMap<[i32; 3], (Point, f32)> = BTreeMap::new();
    for point in points {
        let cell = point.place.map(|coordinate| (coordinate / side).floor() as i32).into();
        let (mean, count) = cells.entry(cell).or_insert((point, 0.0));
        *count += 1.0;
        mean.place += (point.place - mean.place) / *count;
    }
    cells.into_values().map(|(mean, _)| mean).collect()
}

/// Orders points as a k-d tree: the middle one splits the others along an axis.
fn arrange(points: &mut [Point], axis: usize) {
    if points.len() > 1 {
        let by_axis = |a: &Point, b: &Point| a.place[axis].total_cmp(&b.place[axis]);
        let (before, _, after) = points.select_nth_unstable_by(points.len() / 2, by_axis);
        arrange(before, (axis + 1) % 3);
        arrange(after, (axis + 1) % 3);
    }
}

/// Keeps the [`NEIGHBOURS`] nearest places in `found`, nearest first, with their squared distances.
fn search(tree: &[Point], axis: usize, query: Vector3<f32>, found: &mut Vec<(f32, Vector3<f32>)>) {
    let (before, [middle, after @ ..]) = tree.split_at(tree.len() / 2) else { return };
    let distance = (middle.place - query).norm_squared();
    found.insert(found.partition_point(|&(other, _)| other <= distance), (distance, middle.place));
    found.truncate(NEIGHBOURS);
    let offset = query[axis] - middle.place[axis];
    let (near, far) = if offset < 0.0 { (before, after) } else { (after, before) };
    search(near, (axis + 1) % 3, query, found);
    if found.get(NEIGHBOURS - 1).is_none_or(|&(farthest, _)| offset * offset < farthest) {
        search(far, (axis + 1) % 3, query, found);
    }
}

struct Disc {
    centre: Vector3<f32>,
    axes: [Vector3<f32>; 2],
    radius: f32,
    colour: Rgb,
}

impl Disc {
    fn fit(point: &Point, tree: &[Point]) -> Option<Self> {
        let mut near = Vec::with_capacity(NEIGHBOURS + 1);
        search(tree, 0, point.place, &mut near);
        let mean = near.iter().map(|(_, place)| place).sum::<Vector3<f32>>() / near.len() as f32;
        let scatter: Matrix3<f32> = near.iter().map(|(_, place)| (place - mean) * (place - mean).transpose()).sum();
        let eigen = scatter.cast::<f64>().try_symmetric_eigen(f64::EPSILON, 100)?;
        let flattest = eigen.eigenvalues.imin();
        let [normal, first, second] =
            [0, 1, 2].map(|step| eigen.eigenvectors.column((flattest + step) % 3).into_owned().cast::<f32>());
        // Moving the point onto the plane takes out most of its noise.
        let centre = point.place - normal * normal.dot(&(point.place - mean));
        Some(Self { centre, axes: [first, second], radius: near.get(REACHED)?.0.sqrt(), colour: point.colour })
    }
}
