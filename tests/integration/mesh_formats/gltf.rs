//! glTF's scenes, accessors and companion files.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use vantage::formats::{MeshProblem, read_mesh};
use vantage::geometry::{Bounds, Mesh, UpAxis};

use super::{read, refusal};

/// A document with one node that shows one primitive without indices.
pub fn document(corners: &[[f32; 3]]) -> Value {
    let mut document = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [], "bufferViews": [], "buffers": [],
    });
    add_vectors(&mut document, corners);
    document
}

/// Appends a buffer and a view of it, and returns their index.
pub fn add_view(document: &mut Value, bytes: &[u8]) -> usize {
    let uri = format!("data:application/octet-stream;base64,{}", STANDARD.encode(bytes));
    let buffer = push(&mut document["buffers"], json!({"byteLength": bytes.len(), "uri": uri}));
    push(&mut document["bufferViews"], json!({"buffer": buffer, "byteLength": bytes.len()}))
}

pub fn add_vectors(document: &mut Value, vectors: &[[f32; 3]]) -> usize {
    let view = add_view(document, bytemuck::cast_slice(vectors));
    let accessor = json!({"bufferView": view, "componentType": 5126, "count": vectors.len(), "type": "VEC3"});
    push(&mut document["accessors"], accessor)
}

fn push(list: &mut Value, entry: Value) -> usize {
    let list = list.as_array_mut().unwrap();
    list.push(entry);
    list.len() - 1
}

pub const CORNERS: [[f32; 3]; 3] = [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 3.0, 0.0]];

pub fn primitive(document: &mut Value) -> &mut Value {
    &mut document["meshes"][0]["primitives"][0]
}

#[track_caller]
fn mesh(document: &Value) -> Mesh {
    read("a.gltf", document.to_string())
}

#[track_caller]
fn problem(document: &Value) -> MeshProblem {
    refusal("a.gltf", document.to_string()).problem
}

#[test]
fn nodes_scale_rotate_and_translate_from_the_inside_out() {
    let mut document = document(&CORNERS);
    document["nodes"] = json!([
        {"children": [1], "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 2, 0, 0, 10_000_000.25, 0, 1]},
        {"mesh": 0, "translation": [0, 0, 5], "rotation": [0.5, 0.5, 0.5, 0.5], "scale": [3, 1, 1]},
        {"mesh": 0, "name": "in no scene"},
    ]);
    // The rotation takes x to y and y to z.
    let expected = Bounds { min: [0.0, 10_000_000.25, 10.0], max: [0.0, 10_000_006.25, 16.0] };
    assert_eq!(mesh(&document).bounds(), expected);
}

#[test]
fn every_instance_is_placed() {
    let mut document = document(&CORNERS);
    let offsets = add_vectors(&mut document, &[[0.0, 0.0, 1.0], [0.0, 0.0, 2.0]]);
    let instancing = json!({"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": offsets}}});
    document["nodes"] =
        json!([{"mesh": 0, "children": [1]}, {"mesh": 0, "scale": [1, 1, 4], "extensions": instancing}]);
    let mesh = mesh(&document);
    assert_eq!((mesh.area(), mesh.bounds().max), (9.0, [2.0, 3.0, 8.0]));
}

#[test]
fn strips_and_fans_cover_their_square_once() {
    let [a, b, c, d] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]];
    for (mode, expected) in [(5, [[0, 1, 2], [1, 2, 3]]), (6, [[0, 1, 2], [0, 2, 3]])] {
        let mut document = document(&if mode == 5 { [a, b, d, c] } else { [a, b, c, d] });
        primitive(&mut document)["mode"] = json!(mode);
        assert_eq!(mesh(&document).triangles(), expected);
    }
}

#[test]
fn quantised_positions_may_be_strided_normalised_and_sparse() {
    let mut document = document(&CORNERS);
    let view = add_view(&mut document, bytemuck::cast_slice(&[0i16, 0, 0, 9, -32768, 0, 0, 9, 0, 0, 0, 9]));
    document["bufferViews"][view]["byteStride"] = json!(8);
    let indices = json!({"bufferView": add_view(&mut document, &[2]), "componentType": 5121});
    let values = json!({"bufferView": add_view(&mut document, bytemuck::cast_slice(&[0i16, 32767, 0]))});
    document["accessors"][0] = json!({
        "bufferView": view, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3",
        "sparse": {"count": 1, "indices": indices, "values": values},
    });
    document["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    assert_eq!(mesh(&document).positions(), [[0.0, 0.0, 0.0], [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]]);
}

#[test]
fn a_primitive_takes_only_its_share_of_a_large_vertex_array() {
    let mut document = document(&[[[9.0; 3]; 3], CORNERS].concat());
    let view = add_view(&mut document, &[3, 4, 5]);
    let indices = json!({"bufferView": view, "componentType": 5121, "count": 3, "type": "SCALAR"});
    primitive(&mut document)["indices"] = json!(push(&mut document["accessors"], indices));
    assert_eq!(mesh(&document).positions(), CORNERS.map(|corner| corner.map(f64::from)));
}

#[test]
fn colours_multiply_in_linear_light_and_come_out_as_srgb() {
    let mut document = document(&CORNERS);
    assert_eq!(mesh(&document).colours(), None);
    document["materials"] = json!([{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}}]);
    primitive(&mut document)["material"] = json!(0);
    assert_eq!(mesh(&document).colours().unwrap(), [[[255, 188, 0]; 3]]);
    primitive(&mut document)["attributes"]["COLOR_0"] = json!(add_vectors(&mut document, &[[0.5; 3]; 3]));
    assert_eq!(mesh(&document).colours().unwrap(), [[[188, 137, 0]; 3]]);
}

#[test]
fn a_buffer_beside_the_file_is_fetched_by_its_decoded_path() {
    let mut document = document(&CORNERS);
    document["buffers"][0]["uri"] = json!("./data/caf%C3%A9%20table.bin");
    let mut beside = |path: &str| (path == "data/café table.bin").then(|| bytemuck::cast_slice(&CORNERS).to_vec());
    let file = read_mesh("a.gltf", document.to_string().as_bytes(), &mut beside).unwrap();
    assert_eq!((file.mesh.area(), file.up), (3.0, Some(UpAxis::Y)));
    assert_eq!(problem(&document), MeshProblem::MissingCompanion("./data/café table.bin".to_owned()));
}

#[test]
fn nothing_outside_the_folder_is_asked_for() {
    let mut document = document(&CORNERS);
    for uri in ["https://example.invalid/a.bin", "//host/a.bin", "/a.bin", "C:\\a.bin", "b/../../a.bin", "%2E%2E%5Ca"] {
        document["buffers"][0]["uri"] = json!(uri);
        let result = read_mesh("a.gltf", document.to_string().as_bytes(), &mut |path| panic!("asked for {path}"));
        assert!(matches!(result.unwrap_err().problem, MeshProblem::OutsideFolder(_)), "{uri}");
    }
}

#[test]
fn cycles_and_explosions_are_refused() {
    let mut document = document(&CORNERS);
    document["nodes"] = json!([{"children": [1]}, {"mesh": 0, "children": [0]}]);
    assert!(problem(&document).to_string().contains("contains itself"));

    let without_scenes = json!({"nodes": document["nodes"]});
    assert!(problem(&without_scenes).to_string().contains("cycle"));

    let doubling = (1..60).map(|next| json!({"children": [next, next]}));
    document["nodes"] = doubling.chain([json!({"mesh": 0})]).collect();
    assert!(problem(&document).to_string().contains("two parents"));

    document["nodes"] = vec![json!({"mesh": 0}); 1000].into();
    document["scenes"][0]["nodes"] = (0..1000).collect();
    document["accessors"][0]["count"] = json!(3_000_000);
    assert_eq!(problem(&document), MeshProblem::TooManyElements);
}

#[test]
fn overruns_and_unknown_extensions_are_named() {
    let mut document = document(&CORNERS);
    document["accessors"][0]["count"] = json!(6);
    assert!(problem(&document).to_string().contains("accessor 0 reaches past the end"));
    document["extensionsRequired"] = json!(["KHR_texture_basisu", "ACME_voxels"]);
    assert!(problem(&document).to_string().contains("ACME_voxels"));
}

#[test]
fn what_takes_no_bytes_cannot_claim_much() {
    let mut zeros = document(&CORNERS);
    zeros["accessors"][0] = json!({"componentType": 5126, "count": 29_999_997, "type": "VEC3"});
    assert!(
        refusal("a.gltf", zeros.to_string())
            .to_string()
            .contains("a.gltf, mesh 0: it is not valid glTF 2.0 (accessor 0 has no data)")
    );

    let mut packed = document(&CORNERS);
    let claim = json!({"buffer": 0, "byteLength": 36, "byteStride": 12, "count": 80_000_000, "mode": "ATTRIBUTES"});
    packed["bufferViews"][0]["extensions"] = json!({"EXT_meshopt_compression": claim});
    assert!(problem(&packed).to_string().contains("too short for its count"));

    let mut beside = document(&CORNERS);
    beside["buffers"][0] = json!({"uri": "a.bin", "byteLength": 2_000_000_000});
    assert_eq!(problem(&beside), MeshProblem::TooManyBytes);
}

#[test]
fn points_count_only_where_there_is_no_surface() {
    let mut document = document(&CORNERS);
    let far = add_vectors(&mut document, &[[9.0; 3]]);
    push(&mut document["meshes"][0]["primitives"], json!({"attributes": {"POSITION": far}, "mode": 0}));
    assert_eq!(mesh(&document).positions().len(), 3);
    primitive(&mut document)["mode"] = json!(3);
    assert!(matches!(problem(&document), MeshProblem::OnlyPoints(points) if points.positions.len() == 4));
}
