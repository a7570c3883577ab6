//! Random rounded bodies with limbs. They stand for the animals, figures and vessels that are no furniture and no part.

use crate::geometry::Mesh;
use crate::random::{Generator, generator};
use nalgebra::Vector3;
use rand::RngExt;
use rand_distr::StandardNormal;
use std::f64::consts::{PI, TAU};

const RINGS: u32 = 12;
const SEGMENTS: u32 = 20;

/// Up to nine lumpy ellipsoids, each growing out of an earlier one.
pub fn generated_sculpture(seed: u64) -> Mesh {
    let random = &mut generator(seed, "sculpture");
    let (mut positions, mut triangles) = (Vec::<[f64; 3]>::new(), Vec::new());
    for lump in 0..random.random_range(1..10_u32) {
        let first = positions.len() as u32;
        let (along, size) = (direction(random), if lump == 0 { 1.0 } else { random.random_range(0.3..1.0) });
        let across = along.cross(&direction(random)).normalize();
        let thinnest = if lump == 0 { 0.35 } else { 0.12 };
        let [a, b] = [across, along.cross(&across)].map(|axis| axis * size * random.random_range(thinnest..1.0));
        let root = if lump == 0 { [0.0; 3] } else { positions[random.random_range(0..first) as usize] };
        let centre = Vector3::from(root) + along * size * 0.5;
        let (wave, height) = (direction(random) * random.random_range(2.0..7.0), random.random_range(0.0..0.15));
        for ring in 0..=RINGS {
            let (sin, cos) = libm::sincos(PI * f64::from(ring) / f64::from(RINGS));
            for segment in 0..SEGMENTS {
                let (y, x) = libm::sincos(TAU * f64::from(segment) / f64::from(SEGMENTS));
                let point = (a * x + b * y) * sin + along * size * cos;
                positions.push((centre + point * (1.0 + height * libm::sin(wave.dot(&point)))).into());
                let [here, next] = [segment, (segment + 1) % SEGMENTS].map(|at| first + ring * SEGMENTS + at);
                if ring < RINGS {
                    triangles.extend([[here, here + SEGMENTS, next], [next, here + SEGMENTS, next + SEGMENTS]]);
                }
            }
        }
    }
    Mesh::new(positions, triangles).expect("an ellipsoid has faces")
}

fn direction(random: &mut Generator) -> Vector3<f64> {
    Vector3::from_fn(|_, _| random.sample::<f64, _>(StandardNormal)).normalize()
}
