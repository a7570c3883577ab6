//! The floors, table tops and walls of a frame.
//!
//! Across a plane, inverse depth is linear in the pixel's ray, and a triangulating sensor errs evenly in inverse
//! depth. So planes are fitted there. Every tolerance is a share of the depth, so none depends on the depth's unit.

use crate::sensor::Exposure;
use nalgebra::{Matrix3, Vector3};

/// Blocks across the frame. Each is averaged into one sample, which calms the noise.
const BLOCKS: usize = 80;
/// A plane is first guessed from three samples this many blocks apart.
const SPAN: usize = 3;
/// Samples within this many blocks of the frame's edge are at its border.
const BORDER: usize = 5;
/// A sample lies on a plane if it is nearer to it than this share of its depth.
const FLAT: f32 = 0.006;
const MOST_PLANES: usize = 6;
/// A plane holds at least this share of the samples.
const LEAST_SHARE: f32 = 0.03;
/// A plane runs out of the frame if it holds this share of the border's blocks.
const LEAST_BORDER_SHARE: f32 = 0.03;
/// Planes within about 12° of each other are parallel.
const PARALLEL: f32 = 0.978;

/// A plane in the camera's frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Plane {
    /// The unit normal, on the camera's side.
    pub normal: Vector3<f32>,
    /// How far the camera is from it.
    pub distance: f32,
}

impl Plane {
    /// How far a point lies on the camera's side.
    #[inline]
    pub fn height(&self, point: Vector3<f32>) -> f32 {
        self.normal.dot(&point) + self.distance
    }

    /// The sensor's noise across the plane, as a share of depth: a standard deviation, estimated from the median.
    pub(super) fn roughness(&self, exposure: &Exposure) -> f32 {
        let points = (0..exposure.depth.pixels().len()).step_by(7).map(|pixel| exposure.point(pixel));
        let mut errors: Vec<f32> = points.map(|point| self.error(point).abs()).filter(|&e| e < 3.0 * FLAT).collect();
        1.48 * super::median(&mut errors)
    }

    #[inline]
    fn error(&self, point: Vector3<f32>) -> f32 {
        self.height(point) / point.z
    }

    fn holds(&self, sample: &Sample) -> bool {
        self.height(sample.point).abs() < FLAT * sample.point.z
    }

    /// Least squares in inverse depth.
    fn fit<'a>(samples: impl Iterator<Item = &'a Sample>) -> Option<Self> {
        let (mut moments, mut targets) = (Matrix3::<f64>::zeros(), Vector3::<f64>::zeros());
        for Sample { point, .. } in samples {
            let ray = (point / point.z).cast::<f64>();
            moments += ray * ray.transpose();
            targets += ray / f64::from(point.z);
        }
        let slopes = moments.try_inverse()? * targets;
        Some(Self { normal: -slopes.try_normalize(0.0)?.cast::<f32>(), distance: (1.0 / slopes.norm()) as f32 })
    }
}

#[derive(Clone, Copy)]
struct Sample {
    point: Vector3<f32>,
    at_border: bool,
}

struct Surface {
    plane: Plane,
    /// The share of the samples that lie on it, and the share that lie behind it.
    share: f32,
    behind: f32,
    runs_out: bool,
}

/// The large planes of a frame.
pub(super) struct Planes {
    surfaces: Vec<Surface>,
    /// Whether the frame's border is empty, as it is when the object has been cut out already.
    pub is_masked: bool,
}

impl Planes {
    /// Sample consensus, one plane after another. Guesses come from a lattice, so nothing is left to chance.
    pub fn find(exposure: &Exposure) -> Self {
        let grid = samples(exposure);
        let at = |column: usize, row: usize| grid.get(row)?.get(column)?.as_ref();
        let corners = (0..grid.len()).step_by(SPAN).flat_map(|row| (0..BLOCKS).step_by(SPAN).map(move |c| (c, row)));
        let guess = |(column, row)| {
            Plane::fit([at(column, row)?, at(column + SPAN, row)?, at(column, row + SPAN)?].into_iter())
        };
        let guesses: Vec<Plane> = corners.filter_map(guess).collect();

        let all: Vec<Sample> = grid.iter().flatten().flatten().copied().collect();
        let share = |count: usize| count as f32 / all.len() as f32;
        let border = 2 * BORDER * (grid.len() + grid.first().map_or(0, Vec::len));
        let reach_border = |samples: &[Sample]| {
            samples.iter().filter(|sample| sample.at_border).count() as f32 > LEAST_BORDER_SHARE * border as f32
        };
        let (mut free, mut surfaces) = (all.clone(), Vec::new());
        while surfaces.len() < MOST_PLANES
            && let Some(plane) = best_plane(&guesses, &free)
        {
            let (held, rest): (Vec<Sample>, _) = free.iter().partition(|sample| plane.holds(sample));
            if share(held.len()) < LEAST_SHARE {
                break;
            }
            let behind = all.iter().filter(|sample| plane.error(sample.point) < -8.0 * FLAT).count();
            let runs_out = reach_border(&held);
            surfaces.push(Surface { plane, share: share(held.len()), behind: share(behind), runs_out });
            free = rest;
        }
        Self { surfaces, is_masked: !reach_border(&all) }
    }

    /// The planes that things may stand on, likeliest first. The first runs out of the frame, which an object's own
    /// top does not, and faces `up` or else the top of the picture, which a wall does not. The others are parallel.
    pub fn levels(&self, up: Option<Vector3<f32>>) -> Vec<Plane> {
        let merit = |Surface { plane, share, runs_out, .. }: &Surface| match up {
            _ if !runs_out => 0.0,
            Some(up) => {
                if plane.normal.dot(&up) > PARALLEL {
                    *share
                } else {
                    0.0
                }
            }
            None if plane.normal.y > 0.35 => 0.0,
            None => share * (0.1 + (-plane.normal.y).max(0.0)),
        };
        let (best, merit) = crate::first_largest(self.surfaces.iter().map(merit));
        let mut levels: Vec<Plane> = (merit > 0.0).then(|| self.surfaces[best].plane).into_iter().collect();
        for Surface { plane, .. } in &self.surfaces {
            let is_another =
                |level: &Plane| (level.distance - plane.distance).abs() > 0.1 * level.distance.max(plane.distance);
            if levels.first().is_some_and(|first| first.normal.dot(&plane.normal) > PARALLEL)
                && levels.iter().all(is_another)
            {
                levels.push(*plane);
            }
        }
        levels
    }

    /// The upright planes that run out of the frame and have next to nothing behind them.
    pub fn walls(&self, up: Vector3<f32>) -> Vec<Plane> {
        let is_wall =
            |surface: &&Surface| surface.runs_out && surface.plane.normal.dot(&up).abs() < 0.2 && surface.behind < 0.02;
        self.surfaces.iter().filter(is_wall).map(|surface| surface.plane).collect()
    }
}

fn best_plane(guesses: &[Plane], free: &[Sample]) -> Option<Plane> {
    let votes = guesses.iter().map(|guess| free.iter().step_by(5).filter(|sample| guess.holds(sample)).count() as f32);
    let guess = *guesses.get(crate::first_largest(votes).0)?;
    (0..5).try_fold(guess, |plane, _| Plane::fit(free.iter().filter(|sample| plane.holds(sample))))
}

/// Rows of blocks. A block that is mostly holes has no sample.
fn samples(exposure: &Exposure) -> Vec<Vec<Option<Sample>>> {
    let depth = &exposure.depth;
    let side = depth.width().max(depth.height()).div_ceil(BLOCKS);
    let (columns, rows) = (depth.width() / side, depth.height() / side);
    let sample = |column: usize, row: usize| {
        let (mut sum, mut count) = (Vector3::<f32>::zeros(), 0);
        for y in row * side..(row + 1) * side {
            for x in (column * side..(column + 1) * side).filter(|&x| depth.at(x, y) > 0.0) {
                sum += Vector3::new(x as f32, y as f32, 1.0 / depth.at(x, y));
                count += 1;
            }
        }
        let mean = sum / count as f32;
        let at_border = column.min(row).min(columns - 1 - column).min(rows - 1 - row) < BORDER;
        (2 * count > side * side).then(|| Sample { point: exposure.lens.ray(mean.x, mean.y) / mean.z, at_border })
    };
    (0..rows).map(|row| (0..columns).map(|column| sample(column, row)).collect()).collect()
}
