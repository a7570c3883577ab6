//! A mesh made ready to be looked at: upright, centred and scaled to the unit sphere.

use super::{Bounds, Mesh, Rgb, Skin};
use nalgebra::{Matrix3, Rotation3, Vector3};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// The direction that points up in a mesh's own coordinates.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[strum(ascii_case_insensitive)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum UpAxis {
    #[strum(to_string = "x")]
    X,
    #[strum(to_string = "y")]
    Y,
    #[default]
    #[strum(to_string = "z")]
    Z,
    #[strum(to_string = "-x")]
    NegativeX,
    #[strum(to_string = "-y")]
    NegativeY,
    #[strum(to_string = "-z")]
    NegativeZ,
}

impl UpAxis {
    /// Turns a point so that this axis becomes +Z. It is a rotation, never a mirror image.
    pub fn upright(self, [x, y, z]: [f64; 3]) -> [f64; 3] {
        match self {
            Self::X => [-z, y, x],
            Self::Y => [x, -z, y],
            Self::Z => [x, y, z],
            Self::NegativeX => [z, y, -x],
            Self::NegativeY => [x, z, -y],
            Self::NegativeZ => [x, -y, -z],
        }
    }

    /// [`Self::upright`] as a matrix.
    pub fn rotation(self) -> Rotation3<f32> {
        let columns = [Vector3::x(), Vector3::y(), Vector3::z()].map(|axis| Vector3::from(self.upright(axis.into())));
        Rotation3::from_matrix_unchecked(Matrix3::from_columns(&columns).cast())
    }
}

/// What the sensor looks at: Z up, centred on its bounding box, and touching the unit sphere.
#[derive(Debug, Clone, PartialEq)]
pub struct Object {
    pub(super) coordinates: [Vec<f32>; 3],
    pub(super) triangles: Vec<[u32; 3]>,
    pub(super) colours: Option<Vec<[Rgb; 3]>>,
    pub(super) skin: Option<Arc<Skin>>,
}

impl Object {
    /// Normalises a mesh and drops the vertices that no triangle uses.
    pub fn new(mesh: &Mesh, up: UpAxis) -> Self {
        let mut new_index = vec![u32::MAX; mesh.positions().len()];
        let mut used: Vec<u32> = Vec::new();
        let mut renumber = |vertex: u32| {
            let index = &mut new_index[vertex as usize];
            if *index == u32::MAX {
                *index = used.len() as u32;
                used.push(vertex);
            }
            *index
        };
        let triangles = mesh
            .triangles()
            .iter()
            .map(|corners| [renumber(corners[0]), renumber(corners[1]), renumber(corners[2])])
            .collect();

        let bounds = Bounds::around(used.iter().map(|&vertex| mesh.positions()[vertex as usize]));
        let centre = Vector3::from(bounds.centre());
        let half_side = (Vector3::from(bounds.max) - centre).max();
        let in_unit_box = |vertex: &u32| (mesh.position(*vertex) - centre) / half_side;
        let radius = used.iter().map(|vertex| in_unit_box(vertex).norm_squared()).fold(0.0, f64::max).sqrt();

        let mut coordinates = [(); 3].map(|()| Vec::with_capacity(used.len()));
        for vertex in &used {
            for (axis, value) in coordinates.iter_mut().zip(up.upright((in_unit_box(vertex) / radius).into())) {
                axis.push(value as f32);
            }
        }
        Self { coordinates, triangles, colours: mesh.colours().map(<[_]>::to_vec), skin: mesh.skin.clone() }
    }

    /// The vertices' X, Y and Z, each contiguous so that projection vectorises.
    pub fn coordinates(&self) -> &[Vec<f32>; 3] {
        &self.coordinates
    }

    /// The Z of the floor that it stands on.
    pub fn floor(&self) -> f32 {
        self.coordinates[2].iter().copied().fold(0.0, f32::min)
    }

    /// One vertex.
    #[inline]
    pub fn position(&self, vertex: u32) -> Vector3<f32> {
        let [xs, ys, zs] = &self.coordinates;
        Vector3::new(xs[vertex as usize], ys[vertex as usize], zs[vertex as usize])
    }

    /// Indices of each triangle's vertices.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The colours of each triangle's corners, if the mesh had any.
    pub fn colours(&self) -> Option<&[[Rgb; 3]]> {
        self.colours.as_deref()
    }

    /// Its textures, which multiply those colours.
    pub fn skin(&self) -> Option<&Skin> {
        self.skin.as_deref()
    }

    /// Whether it has more than one colour. Otherwise the colours in a view of it come from shading alone.
    pub fn is_coloured(&self) -> bool {
        let corners = self.colours().unwrap_or_default().as_flattened();
        self.skin.is_some() || corners.array_windows().any(|[one, next]| one != next)
    }
}
