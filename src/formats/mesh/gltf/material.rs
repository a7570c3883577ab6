//! The base colour of glTF's materials. The `gltf` crate's types would let a fault in a texture refuse the shape.

use serde::Deserialize;
use serde_json::Value;

use super::super::MeshProblem;
use super::super::builder::Colour;
use super::super::companion::Companions;
use super::document::Document;
use super::views::{Views, load_uri};
use crate::geometry::{Sampler, TexturePoint, Wrap};

/// What a material says of its colour.
#[derive(Default)]
pub struct Material {
    /// In linear light. `None` for a primitive without a material.
    factor: Option<[f64; 3]>,
    pub map: Option<Map>,
}

impl Material {
    pub fn read(document: &Document, index: usize, views: &Views, companions: &mut Companions) -> Self {
        let Some(material) = document.materials.get(index) else { return Self::default() };
        // Older exports, Sketchfab's among them, have their colour only in this extension.
        let (factor, texture) = match material["extensions"].get("KHR_materials_pbrSpecularGlossiness") {
            Some(model) => (&model["diffuseFactor"], &model["diffuseTexture"]),
            None => {
                let model = &material["pbrMetallicRoughness"];
                (&model["baseColorFactor"], &model["baseColorTexture"])
            }
        };
        Self {
            factor: Some([0, 1, 2].map(|channel| factor[channel].as_f64().unwrap_or(1.0))),
            map: Map::read(document, texture, views, companions),
        }
    }

    /// Its own colour, if there is a material.
    pub fn colour(&self) -> Option<Colour> {
        self.factor.map(|_| self.tint([1.0; 3]))
    }

    /// Its colour times a vertex's, which is linear too.
    pub fn tint(&self, linear: [f64; 3]) -> Colour {
        std::array::from_fn(|channel| srgb(linear[channel] * self.factor.map_or(1.0, |factor| factor[channel])))
    }
}

/// A material's picture, and how it is laid on.
pub struct Map {
    pub sampler: Sampler,
    /// Which of a primitive's `TEXCOORD_n` places it.
    pub coordinates: u32,
    transform: Transform,
}

/// `KHR_texture_transform`, which quantised files use to scale their integer coordinates.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct Transform {
    offset: [f64; 2],
    rotation: f64,
    scale: Option<[f64; 2]>,
    tex_coord: Option<u32>,
}

impl Map {
    fn read(document: &Document, reference: &Value, views: &Views, companions: &mut Companions) -> Option<Self> {
        let index = |value: &Value| usize::deserialize(value).ok();
        let texture = document.textures.get(index(&reference["index"])?)?;
        // WebP and KTX pictures are named in extensions. They are not read, but the warning should say so.
        let in_extension = || texture["extensions"].as_object()?.values().find_map(|entry| index(&entry["source"]));
        let source = index(&texture["source"]).or_else(in_extension)?;
        let image = document.images.get(source)?;
        let name = image["uri"].as_str().filter(|uri| !uri.starts_with("data:"));
        let name = name.map_or_else(|| format!("image {source}"), str::to_owned);
        let number = companions.texture(&name, |companions| match image["uri"].as_str() {
            Some(uri) => load_uri(uri, |path| companions.find(path).ok_or(MeshProblem::Empty)).ok(),
            None => Some(views.get(index(&image["bufferView"])?).ok()?.to_vec()),
        })?;

        let sampler = index(&texture["sampler"]).and_then(|sampler| document.samplers.get(sampler));
        let wrap = ["wrapS", "wrapT"].map(|axis| match sampler.and_then(|sampler| sampler[axis].as_u64()) {
            Some(33071) => Wrap::Clamp,
            Some(33648) => Wrap::Mirror,
            _ => Wrap::Repeat,
        });
        let transform = Transform::deserialize(&reference["extensions"]["KHR_texture_transform"]).unwrap_or_default();
        let coordinates = transform.tex_coord.or(u32::deserialize(&reference["texCoord"]).ok()).unwrap_or(0);
        Some(Self { sampler: Sampler { texture: number, wrap }, coordinates, transform })
    }

    /// Scales, then rotates, then shifts a vertex's coordinates.
    pub fn place(&self, [u, v]: [f64; 2]) -> TexturePoint {
        let Transform { offset, rotation, scale, .. } = self.transform;
        let ((sine, cosine), [across, down]) = (libm::sincos(rotation), scale.unwrap_or([1.0; 2]));
        let (u, v) = (u * across, v * down);
        [offset[0] + cosine * u + sine * v, offset[1] - sine * u + cosine * v].map(|value| value as f32)
    }
}

/// The transfer function of IEC 61966-2-1: glTF's colours are linear, and a mesh's are sRGB.
fn srgb(linear: f64) -> f32 {
    let encoded = if linear <= 0.0031308 { 12.92 * linear } else { 1.055 * libm::pow(linear, 1.0 / 2.4) - 0.055 };
    encoded.clamp(0.0, 1.0) as f32
}
