//! The JSON of a glTF file, as far as it describes shape and colour.

use std::borrow::Cow;
use std::collections::BTreeMap;

use gltf::json;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::{Map, Value};

use super::super::error::{MeshProblem, excerpt};
use super::super::words::decode;
use super::scene::{Node, Scene};

pub const DRACO: &str = "KHR_draco_mesh_compression";
pub const MESHOPT: &str = "EXT_meshopt_compression";
pub const INSTANCING: &str = "EXT_mesh_gpu_instancing";

/// The starts of the names of extensions that are read, or that leave the shape as it is.
const HARMLESS: [&str; 10] = [
    DRACO,
    MESHOPT,
    INSTANCING,
    "KHR_mesh_quantization",
    "KHR_materials_",
    "KHR_texture_",
    "EXT_texture_",
    "KHR_lights_",
    "KHR_technique",
    "KHR_xmp",
];

/// The first buffer's bytes, which only a GLB carries.
pub type BinaryChunk<'a> = Option<Cow<'a, [u8]>>;

/// Stands in for `json::Root`, so that a fault in an animation, a camera or a texture cannot refuse the file.
#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub accessors: Vec<json::Accessor>,
    pub buffers: Vec<json::Buffer>,
    pub buffer_views: Vec<json::buffer::View>,
    pub images: Vec<Value>,
    pub materials: Vec<Value>,
    pub meshes: Vec<json::Mesh>,
    pub nodes: Vec<Node>,
    pub samplers: Vec<Value>,
    pub scene: usize,
    pub scenes: Vec<Scene>,
    pub textures: Vec<Value>,
    extensions_required: Vec<String>,
}

impl Document {
    pub fn read(bytes: &[u8]) -> Result<(Self, BinaryChunk<'_>), MeshProblem> {
        let (text, binary_chunk) = match *bytes {
            [b'g', b'l', b'T', b'F', 1, 0, 0, 0, ..] => return Err(first_version()),
            [b'g', b'l', b'T', b'F', _, _, _, _, a, b, c, d, ..] => {
                // `Glb::from_slice` subtracts the header's 12 bytes from this length unchecked.
                if !(12..=bytes.len()).contains(&(u32::from_le_bytes([a, b, c, d]) as usize)) {
                    return Err(MeshProblem::Truncated("the length that its header gives".to_owned()));
                }
                let glb = gltf::Glb::from_slice(bytes).map_err(invalid)?;
                (glb.json, glb.bin)
            }
            _ => (bytes.into(), None),
        };
        // Some writers pad the JSON chunk with zeros instead of spaces.
        let text = decode(&text);
        let text = text.trim_end_matches('\0');
        let document: Self = serde_json::from_str(text).map_err(|error| match serde_json::from_str(text) {
            Ok(FirstVersion { meshes: _meshes }) => first_version(),
            Err(_) if error.is_eof() => MeshProblem::Truncated("its JSON is complete".to_owned()),
            Err(_) => invalid(error),
        })?;
        let is_harmless = |name: &&String| HARMLESS.iter().any(|start| name.starts_with(start));
        match document.extensions_required.iter().find(|name| !is_harmless(name)) {
            Some(name) => Err(MeshProblem::Unsupported(format!("the extension {:?}", excerpt(name, 60)))),
            None => Ok((document, binary_chunk)),
        }
    }
}

/// glTF 1.0 names its meshes, where 2.0 lists them.
#[derive(Deserialize)]
struct FirstVersion {
    meshes: BTreeMap<String, IgnoredAny>,
}

fn first_version() -> MeshProblem {
    MeshProblem::Unsupported("version 1 of glTF".to_owned())
}

/// The entry of one of the document's lists that another entry refers to.
pub fn item<'a, T>(list: &'a [T], index: usize, kind: &str) -> Result<&'a T, MeshProblem> {
    list.get(index).ok_or_else(|| invalid(format!("{kind} {index} does not exist")))
}

/// The extension called `name`, if an object has it.
pub fn extension<T: DeserializeOwned>(all: Option<&Map<String, Value>>, name: &str) -> Result<Option<T>, MeshProblem> {
    all.and_then(|all| all.get(name)).map(T::deserialize).transpose().map_err(invalid)
}

pub fn invalid(reason: impl ToString) -> MeshProblem {
    MeshProblem::Malformed(format!("it is not valid glTF 2.0 ({})", excerpt(&reason.to_string(), 150)))
}
