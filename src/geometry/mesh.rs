//! A triangle mesh in the coordinates of the file or generator that it came from.

use super::Skin;
use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;
use nalgebra::Vector3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// An sRGB colour.
pub type Rgb = [u8; 3];

/// Whether a position can be drawn. Beyond 10³⁰ lie only the marks that programs write for a missing value.
#[inline]
pub fn is_usable(position: [f64; 3]) -> bool {
    position.into_iter().all(is_near)
}

#[inline(always)]
fn is_near(coordinate: f64) -> bool {
    coordinate.abs() <= 1e30
}

/// The highest index that some triangles use.
pub(crate) fn last_vertex(triangles: &[[u32; 3]]) -> u32 {
    #[simd]
    fn highest<S: Simd>(_: S, indices: &[u32]) -> u32 {
        indices.iter().fold(0, |last, &vertex| vertex.max(last))
    }
    dispatch!(Level::new(), simd => highest(simd, triangles.as_flattened()))
}

#[simd]
fn are_usable<S: Simd>(_: S, positions: &[[f64; 3]]) -> bool {
    positions.as_flattened().iter().fold(0, |far, &coordinate| far | u64::from(!is_near(coordinate))) == 0
}

/// Why a set of vertices and faces is no mesh.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum MeshError {
    /// There are no triangles.
    #[error("it has no faces; export a surface mesh, not points or lines")]
    NoFaces,
    /// A triangle names a vertex that does not exist.
    #[error("triangle {triangle} uses vertex {vertex}, but there are only {vertices} vertices (counted from 0)")]
    MissingVertex {
        /// The triangle, counted from 0.
        triangle: usize,
        /// The index that it uses.
        vertex: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A vertex that a triangle uses is NaN, infinite or absurdly far away.
    #[error("a vertex has a coordinate that is NaN, infinite or beyond ±1e30; correct it or export the file again")]
    NotFinite(u32),
    /// Every triangle is a point or a line.
    #[error("its faces have no area, so there is nothing to see; check that the export kept all three coordinates")]
    NoArea,
}

/// An axis-aligned box.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Bounds {
    /// The corner with the smallest coordinates.
    pub min: [f64; 3],
    /// The corner with the largest coordinates.
    pub max: [f64; 3],
}

impl Bounds {
    /// The smallest box that holds some points.
    pub fn around(points: impl Iterator<Item = [f64; 3]>) -> Self {
        let empty = (Vector3::repeat(f64::INFINITY), Vector3::repeat(f64::NEG_INFINITY));
        let (min, max) = points.map(Vector3::from).fold(empty, |(min, max), point| (min.inf(&point), max.sup(&point)));
        Self { min: min.into(), max: max.into() }
    }

    /// The middle of the box.
    pub fn centre(self) -> [f64; 3] {
        [0, 1, 2].map(|axis| self.min[axis].midpoint(self.max[axis]))
    }
}

/// What can be checked against another program that has read the same file.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Measures {
    /// How many triangles there are.
    pub triangles: usize,
    /// Their summed area.
    pub area: f64,
    /// The box around them.
    pub bounds: Bounds,
}

impl Measures {
    /// Those of a cloud.
    pub fn of_points(bounds: Bounds) -> Self {
        Self { triangles: 0, area: 0.0, bounds }
    }
}

/// A mesh with at least one visible triangle. Positions are `f64` because survey and CAD files lie far from
/// their origin.
///
/// ```
/// use vantage::geometry::Mesh;
/// let mesh = Mesh::new(vec![[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]], vec![[0, 1, 2]])?;
/// assert_eq!(mesh.area(), 3.0);
/// # Ok::<(), vantage::geometry::MeshError>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct Mesh {
    positions: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    colours: Option<Vec<[Rgb; 3]>>,
    pub(super) skin: Option<Arc<Skin>>,
}

impl Mesh {
    /// Checks the triangles against the positions. Vertices that no triangle uses may hold anything.
    pub fn new(positions: Vec<[f64; 3]>, triangles: Vec<[u32; 3]>) -> Result<Self, MeshError> {
        if triangles.is_empty() {
            return Err(MeshError::NoFaces);
        }
        // Two passes in order are quicker than looking up every corner, and clear nearly every mesh.
        let is_sound = (last_vertex(&triangles) as usize) < positions.len()
            && dispatch!(Level::new(), simd => are_usable(simd, &positions));
        for (triangle, corners) in triangles.iter().enumerate().take_while(|_| !is_sound) {
            for &vertex in corners {
                let missing = MeshError::MissingVertex { triangle, vertex, vertices: positions.len() };
                if !is_usable(*positions.get(vertex as usize).ok_or(missing)?) {
                    return Err(MeshError::NotFinite(vertex));
                }
            }
        }
        let mesh = Self { positions, triangles, colours: None, skin: None };
        let visible = mesh.triangle_areas().any(|area| area > 0.0);
        if visible { Ok(mesh) } else { Err(MeshError::NoArea) }
    }

    /// Gives every corner of every triangle a colour, which covers colours per vertex and per face alike.
    ///
    /// # Panics
    /// If there is not one entry a triangle.
    pub fn with_colours(mut self, colours: Vec<[Rgb; 3]>) -> Self {
        assert_eq!(colours.len(), self.triangles.len(), "one colour triple a triangle");
        self.colours = Some(colours);
        self
    }

    /// Wraps textures around it, which multiply its colours.
    pub fn with_skin(mut self, skin: Skin) -> Self {
        self.skin = Some(Arc::new(skin));
        self
    }

    /// All vertices, used or not.
    pub fn positions(&self) -> &[[f64; 3]] {
        &self.positions
    }

    /// Indices into [`Self::positions`]. Their winding carries no meaning.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The colours of each triangle's corners, if the mesh has any.
    pub fn colours(&self) -> Option<&[[Rgb; 3]]> {
        self.colours.as_deref()
    }

    /// The summed area of the triangles.
    pub fn area(&self) -> f64 {
        self.triangle_areas().sum()
    }

    /// The box around the vertices that triangles use.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.triangles.iter().flatten().map(|&vertex| self.positions[vertex as usize]))
    }

    /// Its size, area and bounds.
    pub fn measures(&self) -> Measures {
        Measures { triangles: self.triangles.len(), area: self.area(), bounds: self.bounds() }
    }

    /// The distance from the middle of [`Self::bounds`] to the farthest vertex in use: what an `Object` calls 1.
    pub fn radius(&self) -> f64 {
        let centre = Vector3::from(self.bounds().centre());
        self.triangles.iter().flatten().map(|&vertex| (self.position(vertex) - centre).norm()).fold(0.0, f64::max)
    }

    /// The same mesh in another unit.
    pub fn scaled(&self, factor: f64) -> Self {
        let positions = self.positions.iter().map(|position| position.map(|value| value * factor)).collect();
        Self { positions, ..self.clone() }
    }

    pub(super) fn position(&self, vertex: u32) -> Vector3<f64> {
        self.positions[vertex as usize].into()
    }

    fn triangle_areas(&self) -> impl Iterator<Item = f64> {
        self.triangles.iter().map(|corners| {
            let [a, b, c] = corners.map(|vertex| self.position(vertex));
            (b - a).cross(&(c - a)).norm() / 2.0
        })
    }
}
