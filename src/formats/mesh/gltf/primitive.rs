//! The triangles and colours of one glTF primitive, plain or compressed with Draco.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::json::accessor::GenericComponentType;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use nalgebra::Matrix4;
use serde::Deserialize;

use super::super::builder::{Builder, Colour, Paint, check_counts};
use super::super::error::Place;
use super::super::{MAX_TRIANGLES, MeshProblem};
use super::accessor::{Accessor, normalise};
use super::document::{DRACO, Document, extension, invalid, item};
use super::material::Material;
use super::views::Views;
use crate::formats::MAX_FILE_BYTES;
use crate::geometry::{Sampler, TexturePoint};

/// Whether a primitive is neither points nor lines.
pub fn is_surface(primitive: &Primitive) -> bool {
    !matches!(primitive.mode, Checked::Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip))
}

/// The primitives of a mesh that have positions.
pub fn primitives(mesh: &gltf::json::Mesh) -> impl Iterator<Item = &Primitive> {
    mesh.primitives.iter().filter(|primitive| attribute(primitive, Semantic::Positions).is_some())
}

/// How many triangles the document claims for one of the [`primitives`]. Three points count as one.
pub fn triangle_count(document: &Document, primitive: &Primitive) -> Result<u64, MeshProblem> {
    let corners = primitive.indices.map_or_else(|| position_accessor(primitive), |indices| indices.value());
    let corners = item(&document.accessors, corners, "accessor")?.count.0;
    match primitive.mode {
        Checked::Valid(Mode::TriangleStrip | Mode::TriangleFan) => Ok(corners.saturating_sub(2)),
        Checked::Valid(_) => Ok(corners / 3),
        Checked::Invalid => Err(invalid("a primitive has an unknown mode")),
    }
}

/// A primitive in its mesh's coordinates, read once and added for each instance.
pub struct Part {
    positions: Vec<[f64; 3]>,
    vertex_colours: Vec<Colour>,
    material_colour: Option<Colour>,
    /// With a point for each corner.
    texture: Option<(Sampler, Vec<TexturePoint>)>,
    mode: Checked<Mode>,
    corners: Vec<u32>,
}

impl Part {
    pub fn read(
        document: &Document,
        views: &Views,
        primitive: &Primitive,
        material: &Material,
    ) -> Result<Self, MeshProblem> {
        let coordinates = material.map.as_ref().map(|map| map.coordinates);
        let (arrays, mode) = match extension::<Draco>(primitive.extensions.as_ref().map(|all| &all.others), DRACO)? {
            Some(draco) => (draco.unpack(document, views, primitive, coordinates)?, Checked::Valid(Mode::Triangles)),
            None => (Arrays::read(document, views, primitive, coordinates)?, primitive.mode),
        };
        let vertices = arrays.positions.len();
        if let Some(&index) = arrays.corners.iter().find(|&&corner| corner as usize >= vertices) {
            return Err(MeshProblem::MissingVertex { index: index.into(), vertices });
        }
        let texture = material.map.as_ref().and_then(|map| {
            let point = |&corner: &u32| Some(map.place(*arrays.texture_coordinates.get(corner as usize)?));
            Some((map.sampler, arrays.corners.iter().map(point).collect::<Option<_>>()?))
        });
        Ok(Self {
            positions: arrays.positions,
            vertex_colours: arrays.linear_colours.into_iter().map(|colour| material.tint(colour)).collect(),
            material_colour: material.colour(),
            texture,
            mode,
            corners: arrays.corners,
        })
    }

    /// Refuses more instances than fit. Draco data can hold more than the document claims for it.
    pub fn check_size(&self, instances: u64) -> Result<(), MeshProblem> {
        let all = |each: usize| instances.saturating_mul(each as u64);
        check_counts(all(self.positions.len()), all(self.corners.len() / 3))
    }

    pub fn add_to(&self, builder: &mut Builder, world_from_mesh: &Matrix4<f64>, at: Place) -> Result<(), MeshProblem> {
        let first = builder.vertex_count() as u32;
        builder.reserve(self.positions.len(), self.corners.len() / 3);
        for (index, &position) in self.positions.iter().enumerate() {
            let position = world_from_mesh.transform_point(&position.into());
            builder.add_vertex(position.into(), self.vertex_colours.get(index).copied(), at)?;
        }
        let corners: Vec<u32> = self.corners.iter().map(|corner| first + corner).collect();
        let texture = self.texture.as_ref().map(|(sampler, points)| (*sampler, points.as_slice()));
        let paint = Paint { colour: self.material_colour, texture };
        match self.mode {
            Checked::Valid(Mode::TriangleStrip) => builder.add_strip(&corners, paint),
            Checked::Valid(Mode::TriangleFan) => builder.add_fan(&corners, paint),
            Checked::Valid(Mode::Triangles) => {
                let triangles = (2..corners.len()).step_by(3).map(|last| [last - 2, last - 1, last]);
                builder.add_triangles(&corners, triangles, paint)
            }
            _ => Ok(()),
        }
    }
}

struct Arrays {
    positions: Vec<[f64; 3]>,
    linear_colours: Vec<[f64; 3]>,
    texture_coordinates: Vec<[f64; 2]>,
    corners: Vec<u32>,
}

impl Arrays {
    fn read(
        document: &Document,
        views: &Views,
        primitive: &Primitive,
        coordinates: Option<u32>,
    ) -> Result<Self, MeshProblem> {
        let positions = Accessor::new(document, views, position_accessor(primitive))?;
        let all = |count: usize| (0..count as u32).collect::<Vec<_>>();
        let mut corners = match primitive.indices {
            Some(indices) => {
                let indices = Accessor::new(document, views, indices.value())?;
                (0..indices.count).map(|at| indices.get(at).map(|[index]| index as u32)).collect::<Result<_, _>>()?
            }
            None => all(positions.count),
        };
        // Hundreds of primitives may share one large array of vertices, so each copies only what it uses.
        let count = corners.len();
        let vertices =
            if count < positions.count { std::mem::replace(&mut corners, all(count)) } else { all(positions.count) };
        let colours = attribute(primitive, Semantic::Colors(0));
        let colours = colours.map(|index| Accessor::new(document, views, index)?.gather(&vertices));
        let coordinates = coordinates.and_then(|set| attribute(primitive, Semantic::TexCoords(set)));
        let coordinates = coordinates.map(|index| Accessor::new(document, views, index)?.gather(&vertices));
        Ok(Self {
            positions: positions.gather(&vertices)?,
            linear_colours: colours.transpose()?.unwrap_or_default(),
            texture_coordinates: coordinates.transpose()?.unwrap_or_default(),
            corners,
        })
    }
}

/// A primitive that Draco has compressed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Draco {
    buffer_view: usize,
    attributes: BTreeMap<String, u32>,
}

impl Draco {
    fn unpack(
        &self,
        document: &Document,
        views: &Views,
        primitive: &Primitive,
        coordinates: Option<u32>,
    ) -> Result<Arrays, MeshProblem> {
        let limits =
            DecodeLimits::default().with_max_faces(MAX_TRIANGLES as u64).with_max_decoded_bytes(MAX_FILE_BYTES);
        let mut packed = DecoderBuffer::new(views.get(self.buffer_view)?).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new().decode(&mut packed, &mut mesh).map_err(|error| invalid(format!("Draco data: {error}")))?;
        check_counts(mesh.num_points() as u64, 0)?;

        let array = |semantic: Semantic, width: usize| -> Result<Vec<f64>, MeshProblem> {
            let values = self.attributes.get(&semantic.to_string()).and_then(|&id| mesh.attribute_by_unique_id(id));
            let (Some(values), Some(accessor)) = (values, attribute(primitive, semantic)) else {
                return Ok(Vec::new());
            };
            let accessor = item(&document.accessors, accessor, "accessor")?;
            let widen = |value: f32| match accessor.component_type {
                Checked::Valid(GenericComponentType(kind)) if accessor.normalized => normalise(value.into(), kind),
                _ => value.into(),
            };
            Ok(values.read_f32s(mesh.num_points(), width).into_iter().map(widen).collect())
        };
        let coordinates = coordinates.map(|set| array(Semantic::TexCoords(set), 2)).transpose()?;
        Ok(Arrays {
            positions: array(Semantic::Positions, 3)?.as_chunks().0.to_vec(),
            linear_colours: array(Semantic::Colors(0), 3)?.as_chunks().0.to_vec(),
            texture_coordinates: coordinates.unwrap_or_default().as_chunks().0.to_vec(),
            corners: mesh.faces().iter().flatten().map(|point| point.0).collect(),
        })
    }
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(semantic)).map(|accessor| accessor.value())
}

fn position_accessor(primitive: &Primitive) -> usize {
    attribute(primitive, Semantic::Positions).expect("only primitives with positions are read")
}
