//! Meshes, and what comes with them.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use image::ImageFormat;
use serde_json::json;
use std::io::{Cursor, Write};
use std::sync::LazyLock;
use vantage::formats::{Archive, Collection, MeshFile, read_bundle, read_mesh};
use vantage::geometry::{Camera, Intrinsics, Object, Surface, UpAxis, Viewpoint};
use vantage::sensor::{Frame, UNPAINTED};

pub const OBJ: &str = "mtllib a.mtl\nv 0 0 0 1 0 0\nv 2 0 0\nv 2 3 1\nv 1 1 0\nv 0 3 0\nvt 0 0\nvt 2 0\nvt 1 -1\n\
    usemtl wood\nf 1/1 2/2/1 -3/-1\nusemtl paint\nf 1 2 3 \\\n 4 5 # concave\n";
pub const MTL: &str = "newmtl wood\nKd 0.5\nmap_Kd -s 2 2 -o 0.5 -clamp on a.png\nnewmtl paint\nKd 1 0 0.5\n";
static PNG: LazyLock<Vec<u8>> = LazyLock::new(|| picture(ImageFormat::Png));

fn picture(format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::default();
    image::RgbImage::from_fn(5, 3, |x, y| [50 * x as u8, 99 * y as u8, 7].into()).write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn open(name: &str, bytes: &[u8], materials: &[u8], texture: &[u8]) -> Option<MeshFile> {
    let mut beside = |path: &str| {
        assert!(!path.starts_with('/') && !path.contains([':', '\\']) && !path.split('/').any(|part| part == ".."));
        Some(if path.ends_with(".mtl") { materials } else { texture }.to_vec())
    };
    let read = read_mesh(name, bytes, &mut beside);
    read.inspect(look_at).inspect_err(|error| assert!(error.to_string().starts_with(name))).ok()
}

fn look_at(file: &MeshFile) {
    let object = Object::new(&file.mesh, UpAxis::Z);
    assert!(file.mesh.area().is_finite() && file.mesh.radius() > 0.0);
    assert!(object.coordinates().iter().flatten().all(|coordinate| coordinate.abs() <= 1.0001));
    Frame::render(&object, &Camera::orbiting(Intrinsics::around_unit_sphere(12), Viewpoint::new(20.0, 50.0), 2.6));
    // A textured surface is split into so many pieces that it would take all the fuzzer's time.
    if object.skin().is_none() {
        Surface::new(&object, UNPAINTED);
    }
}

pub fn mesh(name: &str, bytes: &[u8]) -> bool {
    open(name, bytes, MTL.as_bytes(), &PNG).is_some()
}

pub fn materials(bytes: &[u8]) -> bool {
    open("a.obj", OBJ.as_bytes(), bytes, &PNG).expect("materials never refuse a shape").warnings.is_empty()
}

pub fn texture(bytes: &[u8]) -> bool {
    open("a.obj", OBJ.as_bytes(), MTL.as_bytes(), bytes).expect("a texture never refuses a shape").warnings.is_empty()
}

pub fn zip(bytes: &[u8]) -> bool {
    let Ok(mut archive) = Archive::new(Cursor::new(bytes)) else { return false };
    let paths = archive.paths();
    for member in Collection::new(paths.clone()).members {
        let _ = member.load(&mut archive, None);
    }
    read_bundle(&paths, &mut archive).map(|(_, file)| look_at(&file)).map_err(|error| error.to_string()).is_ok()
}

pub fn off_seeds() -> Vec<Vec<u8>> {
    let plain = "OFF5 2 0\n0 0 0\n2 0 0\n2 3 1e0\n1 1 0\n0 3 0\n5 0 1 2 3 4 255 0 0\n3 0 1 2 # lid\n";
    vec![plain.into(), "CNOFF\r\n3 1\r\n0 0 0 0 0 1 1 0 0\r\n2 0 0\r\n0 3 0\r\n3 0 1 2".into()]
}

pub fn stl_seeds() -> Vec<Vec<u8>> {
    let text = "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 3 0\nendloop\nendfacet\nendsolid";
    let triangle = [0.0_f32, 0.0, 1.0, 0.0, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 0.0];
    let header = format!("{:80}\x01\0\0\0", "solid COLOR=");
    vec![text.into(), [header.as_bytes(), bytemuck::cast_slice(&triangle), &[31, 0]].concat()]
}

pub fn ply_seeds() -> Vec<Vec<u8>> {
    let header = |encoding: &str| {
        format!(
            "ply\nformat {encoding} 1.0\ncomment TextureFile a.png\nelement vertex 3\nproperty uchar x\n\
             property char y\nproperty uchar z\nproperty uchar red\nproperty uchar s\nelement face 1\n\
             property list uchar uchar vertex_indices\nproperty list uchar float texcoord\nelement tristrips 1\n\
             property list char char vertex_index\nend_header\n"
        )
    };
    let text = header("ascii") + "0 0 0 9 0\n2 0 0 9 1\n0 3 0 9 1\n3 0 1 2 6 0 0 1 0 0 1\n4 0 1 2 -1\n";
    let data = [0, 0, 0, 9, 0, 2, 0, 0, 9, 1, 0, 3, 0, 9, 1, 3, 0, 1, 2, 0, 4, 0, 1, 2, 255];
    let binary = |encoding| [header(encoding).as_bytes(), &data].concat();
    vec![text.into(), binary("binary_little_endian"), binary("binary_big_endian")]
}

pub fn gltf_seeds() -> Vec<Vec<u8>> {
    let numbers = [0.0_f32, 0.0, 0.0, 2.0, 0.0, 0.0, 0.0, 3.0, 0.0, 1.0, 1.0, 1.0];
    let data = [bytemuck::cast_slice(&numbers), &[0_u8, 1, 2, 3][..]].concat();
    let sparse = json!({"count": 1, "indices": {"bufferView": 1, "componentType": 5121}, "values": {"bufferView": 0}});
    let attributes = json!({"POSITION": 0, "COLOR_0": 0, "TEXCOORD_0": 2});
    let texture = json!({"index": 0, "extensions": {"KHR_texture_transform": {"rotation": 1, "scale": [2, 2]}}});
    let mut document = json!({
        "scenes": [{"nodes": [0]}],
        "nodes": [
            {"children": [1], "rotation": [0, 1, 0, 1], "mesh": 0},
            {"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0}}}},
        ],
        "meshes": [{"primitives": [{"attributes": attributes, "indices": 1, "mode": 5, "material": 0}]}],
        "materials": [{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1], "baseColorTexture": texture}}],
        "textures": [{"source": 0, "sampler": 0}],
        "samplers": [{"wrapS": 33648, "wrapT": 33071}],
        "images": [{"uri": "a.png"}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "sparse": sparse},
            {"bufferView": 1, "componentType": 5121, "count": 4, "type": "SCALAR"},
            {"bufferView": 0, "byteOffset": 2, "componentType": 5122, "normalized": true, "count": 4, "type": "VEC2"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 4}],
        "buffers": [{"byteLength": 52}],
    });
    let text = document.to_string();
    let [version, total, text_length, data_length] =
        [2, 28 + text.len() + data.len(), text.len(), data.len()].map(|number| (number as u32).to_le_bytes());
    let glb = [b"glTF", &version[..], &total, &text_length, b"JSON", text.as_bytes(), &data_length, b"BIN\0", &data];
    document["buffers"][0]["uri"] = json!(format!("data:;base64,{}", STANDARD.encode(&data)));
    vec![glb.concat(), document.to_string().into()]
}

pub fn texture_seeds() -> Vec<Vec<u8>> {
    vec![PNG.clone(), picture(ImageFormat::Jpeg)]
}

/// A deflated zip of files, each given by its path and bytes.
pub fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::default());
    for (path, bytes) in files {
        let options = zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Deflated);
        zip.start_file(*path, options).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn zip_seeds() -> Vec<Vec<u8>> {
    vec![zipped(&[("set/chair/a.obj", OBJ.as_bytes()), ("set/chair/a.mtl", MTL.as_bytes()), ("A.PNG", &PNG)])]
}
