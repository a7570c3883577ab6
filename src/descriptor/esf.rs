//! The Ensemble of Shape Functions (Wohlkinger and Vincze, ROBIO 2011).
//!
//! Random triangles give angles (A3), areas (D3) and lengths (D2), each counted apart by whether the sides run on the
//! surface, off it, or both. The thresholds and weights that the paper leaves open are PCL's.

use super::Cloud;
use super::cloud::{PSEUDO_COUNTS, bin, shares};
use crate::lanes::true_lanes;
use crate::random::generator;
use crate::sensor::Window;
use nalgebra::Vector3;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::f32::consts::FRAC_PI_2;

const BINS: usize = 64;
/// Voxels across the cloud's bounding sphere. A row of them is one `u64`.
const GRID: usize = 64;
/// Each end of a line lies on the surface, so this many of its voxels may be occupied though it runs through the air.
const END_VOXELS: u32 = 7;
/// A triangle whose squared area, in voxels, is no more than this has no angles to speak of.
const LEAST_SQUARED_AREA: f32 = 0.001;

/// Where each function's histograms start: A3, D3 and D2 have one for each [`Course`].
const ANGLES: usize = 0;
const AREAS: usize = 3;
const LENGTHS: usize = 6;
const RATIOS: usize = 9;
const WEIGHTS: [f32; 10] = [0.5, 0.5, 0.5, 0.5, 0.5, 1.0, 0.5, 2.0, 2.0, 1.0];

/// ESF's settings.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Esf {
    /// How many triangles are drawn, from 1 to a million. PCL draws 20,000.
    pub samples: usize,
    /// Decides which triangles.
    pub seed: u64,
    /// What is added to every bin, as a multiple of the mean bin, from 0 to 100.
    pub pseudo_count: f32,
}

impl Default for Esf {
    fn default() -> Self {
        Self { samples: 5_000, seed: 0, pseudo_count: 0.0 }
    }
}

impl Esf {
    /// Ten histograms.
    pub const LENGTH: usize = WEIGHTS.len() * BINS;

    pub(super) fn is_valid(self) -> bool {
        (1..=1_000_000).contains(&self.samples) && PSEUDO_COUNTS.contains(&self.pseudo_count)
    }

    pub(super) fn describe(self, window: &Window) -> Vec<f32> {
        shares(&self.histograms(&Cloud::new(window, 1)), self.pseudo_count)
    }

    /// Weighted counts: A3, D3 and D2, each on, off and mixed; then the share of each mixed line that is on the
    /// surface. Areas and lengths are relative to the largest drawn.
    pub fn histograms(self, cloud: &Cloud) -> Vec<f32> {
        let triangles = self.draw(cloud);
        let longest = triangles.iter().flat_map(|triangle| triangle.lengths).fold(0.0, f32::max);
        let largest = triangles.iter().map(|triangle| triangle.root_area).fold(0.0, f32::max);

        let mut counts = vec![0.0; Self::LENGTH];
        let mut count = |histogram: usize, fraction: f32, amount: f32| {
            // The first and last bins are centred on 0 and 1.
            counts[histogram * BINS + (fraction * (BINS - 1) as f32 + 0.5) as u8 as usize] +=
                amount * WEIGHTS[histogram];
        };
        for triangle in &triangles {
            let course = Course::of(&triangle.sides) as usize;
            count(AREAS + course, triangle.root_area / largest, 1.0);
            for (corner, side) in triangle.sides.iter().enumerate() {
                count(
                    ANGLES + course,
                    triangle.acute_angle(corner) / FRAC_PI_2,
                    side.voxels as f32 / (GRID / 2) as f32,
                );
                let course = Course::of(&[*side]);
                count(LENGTHS + course as usize, triangle.lengths[corner] / longest, 1.0);
                count(RATIOS, side.occupied as f32 / side.voxels as f32, f32::from(course == Course::Mixed));
            }
        }
        counts
    }

    /// Triangles without area are dropped and not drawn again, so that a cloud on one line takes no longer.
    fn draw(self, cloud: &Cloud) -> Vec<Triangle> {
        let (centroid, radius) = cloud.centroid_and_radius();
        if radius == 0.0 {
            return Vec::new();
        }
        let half = (GRID / 2) as f32;
        let points: Vec<_> =
            cloud.points.iter().map(|point| ((point - centroid) * (half / radius)).add_scalar(half)).collect();
        let voxels: Vec<Voxel> =
            points.iter().map(|point| point.map(|along| bin(along / GRID as f32, GRID) as i32)).collect();
        let surface = Surface::around(&voxels);

        let mut random = generator(self.seed, "esf");
        let mut triangles = Vec::with_capacity(self.samples);
        for _ in 0..self.samples {
            let mut point = || random.random_range(0..points.len() as u32) as usize;
            let (first, second, third) = (point(), point(), point());
            let length = |from: usize, to: usize| (points[to] - points[from]).norm();
            let lengths @ [a, b, c] = [length(second, third), length(first, third), length(first, second)];
            // Heron's formula.
            let s = (a + b + c) / 2.0;
            let squared_area = s * (s - a) * (s - b) * (s - c);
            if squared_area > LEAST_SQUARED_AREA {
                let (first, second, third) = (voxels[first], voxels[second], voxels[third]);
                let sides = [surface.trace(second, third), surface.trace(first, third), surface.trace(first, second)];
                triangles.push(Triangle { lengths, sides, root_area: squared_area.sqrt().sqrt() });
            }
        }
        triangles
    }
}

/// Each side is listed in the place of the corner that it faces.
struct Triangle {
    lengths: [f32; 3],
    sides: [Line; 3],
    root_area: f32,
}

impl Triangle {
    /// The angle between the two lines that meet at a corner, by the law of cosines. The arc cosine is Abramowitz
    /// and Stegun's 4.4.45, which has no branches and is within 0.003 bins.
    #[inline(always)]
    fn acute_angle(&self, corner: usize) -> f32 {
        let (facing, b, c) = (self.lengths[corner], self.lengths[(corner + 1) % 3], self.lengths[(corner + 2) % 3]);
        let cos = ((b * b + c * c - facing * facing) / (2.0 * b * c)).abs().min(1.0);
        (1.0 - cos).sqrt() * (1.570_728_8 + cos * (-0.212_114_4 + cos * (0.074_261 - cos * 0.018_729_3)))
    }
}

/// What a line passes through.
#[derive(Clone, Copy)]
struct Line {
    voxels: u32,
    occupied: u32,
}

/// How a line, or a triangle's three, run relative to the surface.
#[derive(Clone, Copy, PartialEq)]
enum Course {
    On,
    Off,
    Mixed,
}

impl Course {
    /// Each line may miss one voxel and still be on the surface. Lines so short that they are both on and off count
    /// as on when alone and as off in a triangle.
    fn of<const LINES: usize>(lines: &[Line; LINES]) -> Self {
        let occupied: u32 = lines.iter().map(|line| line.occupied).sum();
        let empty = lines.iter().map(|line| line.voxels).sum::<u32>() - occupied;
        match (empty <= LINES as u32, occupied <= END_VOXELS * LINES as u32) {
            (true, true) if LINES == 1 => Self::On,
            (_, true) => Self::Off,
            (true, false) => Self::On,
            (false, false) => Self::Mixed,
        }
    }
}

type Voxel = Vector3<i32>;

/// Bits after the point, in a coordinate along a line. Its drift, under 124/16384, is then less than the least gap
/// to a tie, 1/126, so the voxels are Bresenham's.
const FRACTION: u32 = 14;

/// A byte for each voxel, by X, Y and Z, which is 1 if it is occupied.
struct Surface(Box<[u8; GRID * GRID * GRID]>);

impl Surface {
    /// Each point occupies its voxel and the 26 around it.
    fn around(voxels: &[Voxel]) -> Self {
        let mut rows = [[0; GRID]; GRID];
        let near = |place: i32| (place as usize).saturating_sub(1)..(place as usize + 2).min(GRID);
        for voxel in voxels {
            let bit = 1_u64 << voxel.z;
            for plane in &mut rows[near(voxel.x)] {
                plane[near(voxel.y)].iter_mut().for_each(|row| *row |= bit << 1 | bit | bit >> 1);
            }
        }
        let mut bytes: Box<[u8; GRID * GRID * GRID]> = vec![0; GRID.pow(3)].try_into().expect("it has that length");
        for (bytes, &row) in bytes.chunks_mut(GRID).zip(rows.as_flattened()) {
            true_lanes(row).for_each(|z| bytes[z] = 1);
        }
        Self(bytes)
    }

    /// Visits the voxels of Bresenham's line, without its last, in fixed point. The step falls just short, so that a
    /// tie goes towards the start.
    #[inline(always)]
    fn trace(&self, from: Voxel, to: Voxel) -> Line {
        // The three coordinates share a number, at 20 bits each. One product moves their whole parts side by side.
        let packed = |x: i32, y: i32, z: i32| (i64::from(x) << 40) + (i64::from(y) << 20) + i64::from(z);
        let voxel = |place: i64| (place & packed(63, 63, 63) << FRACTION).wrapping_mul(1 << 4 | 1 << 18 | 1 << 32);

        let span = to - from;
        let voxels = span.x.abs().max(span.y.abs()).max(span.z.abs()).max(1);
        let scale = ((1 << FRACTION) - 1) as f32 / voxels as f32;
        let stride = |along: i32| (along as f32 * scale) as i32;
        let step = packed(stride(span.x), stride(span.y), stride(span.z));
        let mut place = (packed(from.x, from.y, from.z) << FRACTION) + (packed(1, 1, 1) << (FRACTION - 1));
        let mut occupied = 0;
        for _ in 0..voxels {
            occupied += u32::from(self.0[(voxel(place) as u64 >> 46) as usize]);
            place += step;
        }
        Line { voxels: voxels as u32, occupied }
    }
}
