//! Collects the vertices, polygons and colours of any format into a [`Mesh`].

use earcut::Earcut;
use nalgebra::Vector3;

use super::{MAX_TRIANGLES, MAX_VERTICES, MeshProblem, Points};
use crate::geometry::{Mesh, MeshError, Rgb};

/// Red, green and blue in sRGB, from 0 to 1 or from 0 to 255.
pub type Colour = [f32; 3];

/// For the faces without a colour in a mesh that has some.
const GREY: Rgb = [200; 3];

/// Ear clipping takes quadratic time at worst.
const MAX_CORNERS: usize = 20_000;

/// Refuses the counts that a header claims, before anything is allocated for them.
pub fn check_counts(vertices: u64, faces: u64) -> Result<(), MeshProblem> {
    let fits = vertices <= MAX_VERTICES as u64 && faces <= MAX_TRIANGLES as u64;
    if fits { Ok(()) } else { Err(MeshProblem::TooManyElements) }
}

#[derive(Default)]
pub struct Builder {
    positions: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    vertex_colours: Colours,
    triangle_colours: Colours,
    earcut: Earcut<f64>,
}

impl Builder {
    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    /// Adds a vertex and returns its index.
    pub fn add_vertex(&mut self, position: [f64; 3], colour: Option<Colour>) -> Result<u32, MeshProblem> {
        let index = self.positions.len();
        check_counts(index as u64 + 1, 0)?;
        self.vertex_colours.set(index, colour);
        self.positions.push(position);
        Ok(index as u32)
    }

    /// Checks that a vertex with this index, counted from 0, has been added.
    pub fn vertex(&self, index: i64) -> Result<u32, MeshProblem> {
        let vertices = self.positions.len();
        if (0..vertices as i64).contains(&index) {
            Ok(index as u32)
        } else {
            Err(MeshProblem::MissingVertex { index, vertices })
        }
    }

    /// Adds a polygon, convex or not, whose vertices have been added. Points and lines add nothing.
    pub fn add_face(&mut self, corners: &[u32], colour: Option<Colour>) -> Result<(), MeshProblem> {
        match *corners {
            [] | [_] | [_, _] => Ok(()),
            [a, b, c] => self.add_triangle([a, b, c], colour),
            _ => self.split(corners)?.into_iter().try_for_each(|triangle| self.add_triangle(triangle, colour)),
        }
    }

    /// Adds the triangle that each corner of a strip makes with the two before it, unless two are the same vertex.
    pub fn add_strip(&mut self, corners: &[u32], colour: Option<Colour>) -> Result<(), MeshProblem> {
        let mut triangles = corners.array_windows().filter(|[a, b, c]| a != b && b != c && a != c);
        triangles.try_for_each(|&triangle| self.add_triangle(triangle, colour))
    }

    /// A corner takes the colour of its vertex or, failing that, of its face.
    pub fn finish(self) -> Result<Mesh, MeshProblem> {
        if self.triangles.is_empty() {
            return Err(self.into_points().map_or(MeshError::NoFaces.into(), MeshProblem::OnlyPoints));
        }
        let mesh = Mesh::new(self.positions, self.triangles)?;
        let (of_vertices, of_triangles) = (self.vertex_colours.into_bytes(), self.triangle_colours.into_bytes());
        if of_vertices.is_empty() && of_triangles.is_empty() {
            return Ok(mesh);
        }
        let colours = mesh.triangles().iter().enumerate().map(|(triangle, corners)| {
            let of_face = of_triangles.get(triangle).copied().flatten().unwrap_or(GREY);
            corners.map(|vertex| of_vertices.get(vertex as usize).copied().flatten().unwrap_or(of_face))
        });
        let colours = colours.collect();
        Ok(mesh.with_colours(colours))
    }

    /// Scanners write NaN where they measured nothing, so such points are left out.
    fn into_points(mut self) -> Option<Points> {
        let is_finite = |position: &[f64; 3]| position.iter().all(|coordinate| coordinate.is_finite());
        let colours = self.vertex_colours.into_bytes();
        let kept = self.positions.iter().enumerate().filter(|(_, position)| is_finite(position));
        let kept = kept.map(|(vertex, _)| colours.get(vertex).copied().flatten().unwrap_or(GREY));
        let colours = (!colours.is_empty()).then(|| kept.collect());
        self.positions.retain(is_finite);
        (!self.positions.is_empty()).then_some(Points { positions: self.positions, colours })
    }

    fn add_triangle(&mut self, corners: [u32; 3], colour: Option<Colour>) -> Result<(), MeshProblem> {
        check_counts(0, self.triangles.len() as u64 + 1)?;
        self.triangle_colours.set(self.triangles.len(), colour);
        self.triangles.push(corners);
        Ok(())
    }

    /// Splits a polygon as a fan where that covers it once, and by ear clipping otherwise.
    fn split(&mut self, corners: &[u32]) -> Result<Vec<[u32; 3]>, MeshProblem> {
        let point = |vertex: u32| Vector3::from(self.positions[vertex as usize]);
        let offset = |vertex: u32| point(vertex) - point(corners[0]);
        let blades = || corners[1..].array_windows().map(|&[b, c]| [corners[0], b, c]);
        let blade_normals = || blades().map(|[_, b, c]| offset(b).cross(&offset(c)));
        let normal: Vector3<f64> = blade_normals().sum();
        // A polygon with a NaN also becomes a fan, so that `Mesh::new` sees and reports the vertex.
        if !normal.norm().is_finite() || blade_normals().all(|blade| blade.dot(&normal) >= 0.0) {
            return Ok(blades().collect());
        }
        if corners.len() > MAX_CORNERS {
            return Err(MeshProblem::Unsupported(format!("a concave face with more than {MAX_CORNERS} corners")));
        }
        let across = normal.iamax();
        let flat = corners.iter().map(|&vertex| [1, 2].map(|axis| offset(vertex)[(across + axis) % 3]));
        let mut ears: Vec<u32> = Vec::new();
        self.earcut.earcut(flat, &[], &mut ears);
        Ok(ears.as_chunks().0.iter().map(|ear: &[u32; 3]| ear.map(|corner| corners[corner as usize])).collect())
    }
}

/// The colours of vertices or triangles, stored only as far as the last that has one.
#[derive(Default)]
struct Colours(Vec<Option<Colour>>);

impl Colours {
    fn set(&mut self, index: usize, colour: Option<Colour>) {
        if colour.is_some() {
            self.0.resize(index, None);
            self.0.push(colour);
        }
    }

    /// Writers disagree on the range, and `1 0 0` fits both, so the brightest value of the whole file decides.
    fn into_bytes(self) -> Vec<Option<Rgb>> {
        let in_bytes = self.0.iter().flatten().flatten().any(|&channel| channel >= 2.0);
        let scale = if in_bytes { 1.0 } else { 255.0 };
        self.0.iter().map(|colour| colour.map(|colour| colour.map(|channel| (channel * scale + 0.5) as u8))).collect()
    }
}
