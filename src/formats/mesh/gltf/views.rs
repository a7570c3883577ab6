//! The bytes behind a glTF file's buffer views: embedded, in the GLB or beside the file, and perhaps compressed.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;
use gltf::json;
use meshoptimizer_rs::Workspace;
use meshoptimizer_rs::codec::{BufferView, Filter, Mode};
use percent_encoding::percent_decode_str;
use serde::Deserialize;

use super::super::MeshProblem;
use super::super::companion::{Allowance, Companions};
use super::document::{BinaryChunk, Document, MESHOPT, extension, invalid, item};

/// A fault is kept until the bytes are asked for, since they may hold only images or animations.
pub type Bytes<'a> = Result<Cow<'a, [u8]>, MeshProblem>;

pub fn load_buffers<'a>(
    document: &Document,
    mut binary_chunk: BinaryChunk<'a>,
    companions: &mut Companions,
) -> Result<Vec<Bytes<'a>>, MeshProblem> {
    let mut allowance = Allowance::default();
    for buffer in document.buffers.iter().filter(|buffer| buffer.uri.is_some()) {
        allowance.spend(buffer.byte_length.0)?;
    }
    let load = |buffer: &json::Buffer| match buffer.uri.as_deref() {
        None => binary_chunk.take().ok_or_else(|| invalid("a buffer has no data")),
        Some(uri) => load_uri(uri, |path| companions.fetch(path)).map(Cow::Owned),
    };
    Ok(document.buffers.iter().map(load).collect())
}

/// Decodes embedded data, and leaves a path to `fetch`.
pub fn load_uri(uri: &str, fetch: impl FnOnce(&str) -> Result<Vec<u8>, MeshProblem>) -> Result<Vec<u8>, MeshProblem> {
    match uri.strip_prefix("data:").and_then(|data| data.split_once(";base64,")) {
        Some((_, data)) => STANDARD_NO_PAD.decode(data.trim_end_matches('=')).map_err(invalid),
        None => fetch(&percent_decode_str(uri).decode_utf8_lossy()),
    }
}

pub struct Views<'a>(Vec<Bytes<'a>>);

impl<'a> Views<'a> {
    pub fn new(document: &Document, buffers: &'a [Bytes]) -> Result<Self, MeshProblem> {
        let (mut views, mut allowance) = (Vec::new(), Allowance::default());
        for view in &document.buffer_views {
            views.push(match extension::<Meshopt>(view.extensions.as_ref().map(|all| &all.others), MESHOPT)? {
                Some(packed) => {
                    allowance.spend((packed.count as u64).saturating_mul(packed.byte_stride as u64))?;
                    packed.unpack(buffers).map(Cow::Owned)
                }
                None => {
                    let offset = view.byte_offset.unwrap_or_default().0;
                    slice(buffers, view.buffer.value(), offset, view.byte_length.0).map(Cow::Borrowed)
                }
            });
        }
        Ok(Self(views))
    }

    pub fn get(&self, view: usize) -> Result<&[u8], MeshProblem> {
        item(&self.0, view, "buffer view")?.as_deref().map_err(Clone::clone)
    }
}

/// A view that meshoptimizer has compressed.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meshopt {
    buffer: usize,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl Meshopt {
    fn unpack(&self, buffers: &[Bytes]) -> Result<Vec<u8>, MeshProblem> {
        let packed = slice(buffers, self.buffer, self.byte_offset, self.byte_length)?;
        // At best, 64 bytes pack into one.
        if self.count.saturating_mul(self.byte_stride) / 128 > packed.len() {
            return Err(invalid("meshopt data is too short for its count"));
        }
        let unpack = || {
            let filter = Filter::parse(self.filter.as_deref().unwrap_or("NONE"))?;
            let view = BufferView::new(Mode::parse(&self.mode)?, filter, self.count, self.byte_stride)?;
            view.decode(packed, &mut Workspace::default())
        };
        unpack().map_err(|error| invalid(format!("meshopt data: {error}")))
    }
}

fn slice<'a>(buffers: &'a [Bytes], buffer: usize, offset: u64, length: u64) -> Result<&'a [u8], MeshProblem> {
    let bytes = item(buffers, buffer, "buffer")?.as_deref().map_err(Clone::clone)?;
    if offset.saturating_add(length) > bytes.len() as u64 {
        return Err(MeshProblem::Truncated(format!("buffer {buffer} is complete")));
    }
    Ok(&bytes[offset as usize..][..length as usize])
}
