//! The triangles and colours of one glTF primitive, plain or compressed with Draco.

use std::collections::BTreeMap;

use draco_core::{DecodeLimits, DecoderBuffer, MeshDecoder};
use gltf::json::accessor::GenericComponentType;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use nalgebra::Matrix4;
use serde::Deserialize;

use super::super::builder::{Builder, Colour, check_counts};
use super::super::{MAX_MESH_BYTES, MAX_TRIANGLES, MeshProblem};
use super::accessor::{Accessor, normalise};
use super::document::{DRACO, Document, extension, invalid, item};
use super::views::Views;

/// The primitives of a mesh that are neither points nor lines.
pub fn surfaces(mesh: &gltf::json::Mesh) -> impl Iterator<Item = &Primitive> {
    mesh.primitives.iter().filter(|primitive| {
        let mode = primitive.mode;
        let is_thin = matches!(mode, Checked::Valid(Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip));
        !is_thin && attribute(primitive, Semantic::Positions).is_some()
    })
}

/// How many triangles the document claims for one of the [`surfaces`].
pub fn triangle_count(document: &Document, primitive: &Primitive) -> Result<u64, MeshProblem> {
    let corners = primitive.indices.map_or_else(|| position_accessor(primitive), |indices| indices.value());
    let corners = item(&document.accessors, corners, "accessor")?.count.0;
    match primitive.mode {
        Checked::Valid(Mode::Triangles) => Ok(corners / 3),
        Checked::Valid(_) => Ok(corners.saturating_sub(2)),
        Checked::Invalid => Err(invalid("a primitive has an unknown mode")),
    }
}

/// A primitive in its mesh's coordinates, read once and added for each instance.
pub struct Part {
    positions: Vec<[f64; 3]>,
    vertex_colours: Vec<Colour>,
    material_colour: Option<Colour>,
    mode: Checked<Mode>,
    corners: Vec<u32>,
}

impl Part {
    pub fn read(document: &Document, views: &Views, primitive: &Primitive) -> Result<Self, MeshProblem> {
        let material = primitive.material.map(|index| item(&document.materials, index.value(), "material"));
        let factor = material.transpose()?.map(|material| material.pbr_metallic_roughness.base_color_factor.0);
        let tint = |linear: [f64; 3]| -> Colour {
            std::array::from_fn(|channel| srgb(linear[channel] * factor.map_or(1.0, |rgba| rgba[channel].into())))
        };
        let (arrays, mode) = match extension::<Draco>(primitive.extensions.as_ref().map(|all| &all.others), DRACO)? {
            Some(draco) => (draco.unpack(document, views, primitive)?, Checked::Valid(Mode::Triangles)),
            None => (Arrays::read(document, views, primitive)?, primitive.mode),
        };
        let vertices = arrays.positions.len();
        if let Some(&index) = arrays.corners.iter().find(|&&corner| corner as usize >= vertices) {
            return Err(MeshProblem::MissingVertex { index: index.into(), vertices });
        }
        Ok(Self {
            positions: arrays.positions,
            vertex_colours: arrays.linear_colours.into_iter().map(tint).collect(),
            material_colour: factor.map(|_| tint([1.0; 3])),
            mode,
            corners: arrays.corners,
        })
    }

    pub fn add_to(&self, builder: &mut Builder, world_from_mesh: &Matrix4<f64>) -> Result<(), MeshProblem> {
        let first = builder.vertex_count() as u32;
        for (index, &position) in self.positions.iter().enumerate() {
            let position = world_from_mesh.transform_point(&position.into());
            builder.add_vertex(position.into(), self.vertex_colours.get(index).copied())?;
        }
        let corners: Vec<u32> = self.corners.iter().map(|corner| first + corner).collect();
        let colour = self.material_colour;
        match self.mode {
            Checked::Valid(Mode::TriangleStrip) => builder.add_strip(&corners, colour),
            Checked::Valid(Mode::TriangleFan) => {
                corners.array_windows().skip(1).try_for_each(|&[b, c]| builder.add_face(&[corners[0], b, c], colour))
            }
            _ => corners.chunks(3).try_for_each(|triangle| builder.add_face(triangle, colour)),
        }
    }
}

struct Arrays {
    positions: Vec<[f64; 3]>,
    linear_colours: Vec<[f64; 3]>,
    corners: Vec<u32>,
}

impl Arrays {
    fn read(document: &Document, views: &Views, primitive: &Primitive) -> Result<Self, MeshProblem> {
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
        let gather = |accessor: Accessor<3>| -> Result<Vec<_>, _> {
            vertices.iter().map(|&vertex| accessor.get(vertex as usize)).collect()
        };
        let linear_colours = match attribute(primitive, Semantic::Colors(0)) {
            Some(colours) => gather(Accessor::new(document, views, colours)?)?,
            None => Vec::new(),
        };
        Ok(Self { positions: gather(positions)?, linear_colours, corners })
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
    fn unpack(&self, document: &Document, views: &Views, primitive: &Primitive) -> Result<Arrays, MeshProblem> {
        let limits =
            DecodeLimits::default().with_max_faces(MAX_TRIANGLES as u64).with_max_decoded_bytes(MAX_MESH_BYTES);
        let mut packed = DecoderBuffer::new(views.get(self.buffer_view)?).with_limits(limits);
        let mut mesh = draco_core::Mesh::new();
        MeshDecoder::new().decode(&mut packed, &mut mesh).map_err(|error| invalid(format!("Draco data: {error}")))?;
        check_counts(mesh.num_points() as u64, 0)?;

        let array = |name: &str, semantic| -> Result<Vec<[f64; 3]>, MeshProblem> {
            let values = self.attributes.get(name).and_then(|&id| mesh.attribute_by_unique_id(id));
            let (Some(values), Some(accessor)) = (values, attribute(primitive, semantic)) else {
                return Ok(Vec::new());
            };
            let accessor = item(&document.accessors, accessor, "accessor")?;
            let widen = |value: f32| match accessor.component_type {
                Checked::Valid(GenericComponentType(kind)) if accessor.normalized => normalise(value.into(), kind),
                _ => value.into(),
            };
            Ok(values.read_f32s(mesh.num_points(), 3).as_chunks().0.iter().map(|triple| triple.map(widen)).collect())
        };
        Ok(Arrays {
            positions: array("POSITION", Semantic::Positions)?,
            linear_colours: array("COLOR_0", Semantic::Colors(0))?,
            corners: mesh.faces().iter().flatten().map(|point| point.0).collect(),
        })
    }
}

fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<usize> {
    primitive.attributes.get(&Checked::Valid(semantic)).map(|accessor| accessor.value())
}

fn position_accessor(primitive: &Primitive) -> usize {
    attribute(primitive, Semantic::Positions).expect("surfaces have positions")
}

/// The transfer function of IEC 61966-2-1: glTF's colours are linear, and a mesh's are sRGB.
fn srgb(linear: f64) -> f32 {
    let encoded = if linear <= 0.0031308 { 12.92 * linear } else { 1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055 };
    encoded.clamp(0.0, 1.0) as f32
}
