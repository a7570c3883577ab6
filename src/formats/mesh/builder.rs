//! Collects the vertices, polygons and colours of any format into a [`Mesh`].

use earcut::Earcut;
use nalgebra::Vector3;

use super::error::{Fault, Place};
use super::{MAX_TRIANGLES, MAX_VERTICES, MeshProblem, Points};
use crate::geometry::{Mesh, MeshError, Patch, Rgb, Sampler, Skin, Texture, TexturePoint, is_usable};

/// Red, green and blue in sRGB, from 0 to 1 or from 0 to 255.
pub type Colour = [f32; 3];

/// For the faces without a colour in a mesh that has some.
const GREY: Rgb = [200; 3];
/// Leaves a texture as it is.
const WHITE: Rgb = [255; 3];

/// Ear clipping takes quadratic time at worst.
const MAX_CORNERS: usize = 20_000;

/// Refuses the counts that a header claims, before anything is allocated for them.
#[inline(always)]
pub fn check_counts(vertices: u64, faces: u64) -> Result<(), MeshProblem> {
    let fits = vertices <= MAX_VERTICES as u64 && faces <= MAX_TRIANGLES as u64;
    if fits { Ok(()) } else { Err(MeshProblem::TooManyElements) }
}

/// How a polygon or a run of triangles looks.
#[derive(Clone, Copy, Default)]
pub struct Paint<'a> {
    pub colour: Option<Colour>,
    /// It is ignored unless there is a point for each corner.
    pub texture: Option<(Sampler, &'a [TexturePoint])>,
}

impl From<Option<Colour>> for Paint<'_> {
    fn from(colour: Option<Colour>) -> Self {
        Self { colour, texture: None }
    }
}

#[derive(Default)]
pub struct Builder {
    /// Whether colours multiply a texture, as in glTF. Elsewhere they stand in for it, and would darken it twice.
    pub tints_textures: bool,
    positions: Vec<[f64; 3]>,
    triangles: Vec<[u32; 3]>,
    vertex_colours: Optional<Colour>,
    triangle_colours: Optional<Colour>,
    patches: Optional<Patch>,
    /// Where the vertices stand that would be a fault if a face used them.
    unusable: Vec<(u32, Place)>,
    /// The same for vertices that were added in bulk.
    place_in_bulk: Option<fn(u64) -> Place>,
    earcut: Earcut<f64>,
}

impl Builder {
    pub fn vertex_count(&self) -> usize {
        self.positions.len()
    }

    pub fn triangle_count(&self) -> usize {
        self.triangles.len()
    }

    /// Makes room for what the file is known to hold, since growing by doubling can take three times the memory.
    pub fn reserve(&mut self, vertices: usize, triangles: usize) {
        self.positions.reserve(vertices);
        self.triangles.reserve(triangles);
    }

    /// Adds a vertex and returns its index.
    #[inline(always)]
    pub fn add_vertex(&mut self, position: [f64; 3], colour: Option<Colour>, place: Place) -> Result<u32, MeshProblem> {
        let index = self.positions.len();
        check_counts(index as u64 + 1, 0)?;
        if !is_usable(position) {
            self.unusable.push((index as u32, place));
        }
        self.vertex_colours.set(index, colour);
        self.positions.push(position);
        Ok(index as u32)
    }

    /// Adds all of a file's vertices, whose count has been checked. `place` tells where each stands, by its index.
    pub fn set_vertices(&mut self, positions: Vec<[f64; 3]>, place: fn(u64) -> Place) {
        (self.positions, self.place_in_bulk) = (positions, Some(place));
    }

    /// Adds all of a file's triangles, whose count has been checked, and the colours of the first so many.
    pub fn set_triangles(&mut self, triangles: Vec<[u32; 3]>, colours: Vec<Option<Colour>>) {
        (self.triangles, self.triangle_colours) = (triangles, Optional(colours));
    }

    /// Checks that a vertex with this index, counted from 0, has been added.
    #[inline(always)]
    pub fn vertex(&self, index: i64) -> Result<u32, MeshProblem> {
        let vertices = self.positions.len();
        if (0..vertices as i64).contains(&index) {
            Ok(index as u32)
        } else {
            Err(MeshProblem::MissingVertex { index, vertices })
        }
    }

    /// Adds a polygon, convex or not, whose vertices have been added. Points and lines add nothing.
    #[inline(always)]
    pub fn add_face(&mut self, corners: &[u32], paint: Paint) -> Result<(), MeshProblem> {
        match corners.len() {
            0..3 => Ok(()),
            3 => self.add_triangles(corners, [[0, 1, 2]], paint),
            _ => self.add_polygon(corners, paint),
        }
    }

    fn add_polygon(&mut self, corners: &[u32], paint: Paint) -> Result<(), MeshProblem> {
        match self.ears(corners)? {
            Some(ears) => self.add_triangles(corners, ears.as_chunks().0.iter().copied(), paint),
            None => self.add_fan(corners, paint),
        }
    }

    /// Adds the triangle that each corner makes with the one before it and the first.
    pub fn add_fan(&mut self, corners: &[u32], paint: Paint) -> Result<(), MeshProblem> {
        self.add_triangles(corners, (2..corners.len()).map(|last| [0, last - 1, last]), paint)
    }

    /// Adds the triangle that each corner of a strip makes with the two before it, unless two are the same vertex.
    pub fn add_strip(&mut self, corners: &[u32], paint: Paint) -> Result<(), MeshProblem> {
        let distinct = corners.array_windows().enumerate().filter(|(_, [a, b, c])| a != b && b != c && a != c);
        self.add_triangles(corners, distinct.map(|(first, _)| [first, first + 1, first + 2]), paint)
    }

    /// Adds a triangle for each three places in `corners`.
    #[inline(always)]
    pub fn add_triangles(
        &mut self,
        corners: &[u32],
        triangles: impl IntoIterator<Item = [usize; 3]>,
        paint: Paint,
    ) -> Result<(), MeshProblem> {
        let texture = paint.texture.filter(|(_, points)| points.len() == corners.len());
        for places in triangles {
            let index = self.triangles.len();
            check_counts(0, index as u64 + 1)?;
            let patch = texture.map(|(sampler, points)| Patch { sampler, corners: places.map(|place| points[place]) });
            self.patches.set(index, patch);
            self.triangle_colours.set(index, paint.colour);
            self.triangles.push([corners[places[0]], corners[places[1]], corners[places[2]]]);
        }
        Ok(())
    }

    /// A corner takes the colour of its vertex or, failing that, of its face.
    pub fn finish(self, textures: Vec<Texture>) -> Result<Mesh, Fault> {
        if self.triangles.is_empty() {
            return Err(self.into_points().map_or(MeshError::NoFaces.into(), MeshProblem::OnlyPoints).into());
        }
        let mesh = Mesh::new(self.positions, self.triangles).map_err(|error| {
            let place = |vertex: u32| {
                let noted = self.unusable.iter().find(|unusable| unusable.0 == vertex).map(|unusable| unusable.1);
                noted.or(self.place_in_bulk.map(|place| place(vertex.into())))
            };
            let place = if let MeshError::NotFinite(vertex) = error { place(vertex) } else { None };
            Fault { place, problem: error.into() }
        })?;
        let (of_vertices, of_triangles) = (self.vertex_colours.into_bytes(), self.triangle_colours.into_bytes());
        let patches = self.patches;
        if of_vertices.0.is_empty() && of_triangles.0.is_empty() && patches.0.is_empty() {
            return Ok(mesh);
        }
        let colours = mesh.triangles().iter().enumerate().map(|(triangle, corners)| {
            let is_textured = patches.get(triangle).is_some();
            if is_textured && !self.tints_textures {
                return [WHITE; 3];
            }
            let of_face = of_triangles.get(triangle).unwrap_or(if is_textured { WHITE } else { GREY });
            corners.map(|vertex| of_vertices.get(vertex as usize).unwrap_or(of_face))
        });
        let colours = colours.collect();
        let mesh = mesh.with_colours(colours);
        Ok(if patches.0.is_empty() { mesh } else { mesh.with_skin(Skin { textures, patches: patches.0 }) })
    }

    /// Scanners write NaN where they measured nothing, so such points are left out.
    fn into_points(mut self) -> Option<Points> {
        let colours = self.vertex_colours.into_bytes();
        let kept = self.positions.iter().enumerate().filter(|&(_, &position)| is_usable(position));
        let kept = kept.map(|(vertex, _)| colours.get(vertex).unwrap_or(GREY));
        let colours = (!colours.0.is_empty()).then(|| kept.collect());
        self.positions.retain(|&position| is_usable(position));
        (!self.positions.is_empty()).then_some(Points { positions: self.positions, colours })
    }

    /// Splits a polygon by ear clipping, into places in `corners`. `None` where a fan covers it exactly once.
    fn ears(&mut self, corners: &[u32]) -> Result<Option<Vec<usize>>, MeshProblem> {
        let point = |vertex: u32| Vector3::from(self.positions[vertex as usize]);
        let offset = |vertex: u32| point(vertex) - point(corners[0]);
        let blade_normals = || corners[1..].array_windows().map(|&[b, c]| offset(b).cross(&offset(c)));
        let normal: Vector3<f64> = blade_normals().sum();
        // A polygon with a NaN also becomes a fan, so that `Mesh::new` sees and reports the vertex.
        if !normal.norm().is_finite() || blade_normals().all(|blade| blade.dot(&normal) >= 0.0) {
            return Ok(None);
        }
        if corners.len() > MAX_CORNERS {
            return Err(MeshProblem::Unsupported(format!("a concave face with more than {MAX_CORNERS} corners")));
        }
        let across = normal.iamax();
        let flat = corners.iter().map(|&vertex| [1, 2].map(|axis| offset(vertex)[(across + axis) % 3]));
        let mut ears = Vec::new();
        self.earcut.earcut(flat, &[], &mut ears);
        Ok(Some(ears))
    }
}

/// What some vertices or triangles have, stored only as far as the last that has it.
struct Optional<T>(Vec<Option<T>>);

impl<T> Default for Optional<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Copy> Optional<T> {
    #[inline(always)]
    fn set(&mut self, index: usize, value: Option<T>) {
        if value.is_some() {
            self.0.resize(index, None);
            self.0.push(value);
        }
    }

    fn get(&self, index: usize) -> Option<T> {
        *self.0.get(index)?
    }
}

impl Optional<Colour> {
    /// Writers disagree on the range, and `1 0 0` fits both, so the brightest value of the whole file decides.
    fn into_bytes(self) -> Optional<Rgb> {
        let in_bytes = self.0.iter().flatten().flatten().any(|&channel| channel >= 2.0);
        let scale = if in_bytes { 1.0 } else { 255.0 };
        let to_bytes = |colour: Colour| colour.map(|channel| (channel * scale + 0.5) as u8);
        Optional(self.0.iter().map(|colour| colour.map(to_bytes)).collect())
    }
}
