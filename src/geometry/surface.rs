//! An object as the stage draws it: compact corners with normals that are smooth except across creases.

use super::tessellation::with_textures;
use super::{Object, Rgb};
use bytemuck::{Pod, Zeroable};
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};

/// Faces that meet at more than 35° keep their edge.
const CREASE_COSINE: f32 = 0.82;
/// A vertex with more faces than this is not smoothed, which keeps the work linear.
const MOST_FACES: usize = 48;
/// An object covers fewer of the stage's pixels than this, so further triangles would only cost memory and time.
const MOST_TRIANGLES: usize = 250_000;

/// A triangle's corner in 12 bytes, which the stage reads as three words.
#[derive(Debug, Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(4))]
pub struct Corner {
    /// The place, with the unit sphere's radius as `i16::MAX`.
    pub position: [i16; 3],
    /// The normal, pointing either way.
    pub normal: [i8; 3],
    /// The paint.
    pub colour: Rgb,
}

/// Three corners a triangle, and the box around them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Surface {
    /// The corners.
    #[serde(with = "crate::packed")]
    pub corners: Vec<Corner>,
    /// Half of each side of the box, which is centred on the origin.
    pub half_size: [f32; 3],
}

impl Surface {
    /// Prepares an object for drawing, in `unpainted` if it has no colours. Textured triangles are split, and a
    /// very fine mesh is simplified.
    pub fn new(object: &Object, unpainted: Rgb) -> Self {
        let half_size = object.coordinates().each_ref().map(|axis| axis.iter().copied().fold(0.0, f32::max));
        let simplified = (object.triangles().len() > MOST_TRIANGLES).then(|| object.simplified(MOST_TRIANGLES));
        let object = simplified.as_ref().unwrap_or(object);
        let triangles = object.triangles();
        let face = |corners: &[u32; 3]| {
            let [a, b, c] = corners.map(|vertex| object.position(vertex));
            let across = (b - a).cross(&(c - a));
            (across.try_normalize(0.0).unwrap_or_default(), across.norm())
        };
        let faces: Vec<(Vector3<f32>, f32)> = triangles.iter().map(face).collect();
        let mut by_vertex: Vec<(u32, u32)> = triangles.as_flattened().iter().copied().zip(0..).collect();
        by_vertex.sort_unstable();

        let mut corners = vec![Corner::zeroed(); by_vertex.len()];
        for fan in by_vertex.chunk_by(|a, b| a.0 == b.0) {
            for &(vertex, corner) in fan {
                let (triangle, within) = (corner as usize / 3, corner as usize % 3);
                let (own, _) = faces[triangle];
                let others = if fan.len() <= MOST_FACES { fan } else { &[(vertex, corner)] };
                // Larger faces count for more, and since winding is unreliable each is turned to this face's side.
                let alike = others.iter().map(|&(_, other)| faces[other as usize / 3]);
                let alike = alike.filter(|(normal, _)| own.dot(normal).abs() > CREASE_COSINE);
                let smooth: Vector3<f32> = alike.map(|(normal, area)| normal * area.copysign(own.dot(&normal))).sum();
                corners[corner as usize] = Corner {
                    position: object.position(vertex).map(|value| (value * f32::from(i16::MAX)) as i16).into(),
                    normal: smooth.normalize().map(|value| (value * f32::from(i8::MAX)) as i8).into(),
                    colour: object.colours().map_or(unpainted, |colours| colours[triangle][within]),
                };
            }
        }
        if let Some(skin) = object.skin() {
            corners = with_textures(&corners, skin);
        }
        Self { corners, half_size }
    }
}
