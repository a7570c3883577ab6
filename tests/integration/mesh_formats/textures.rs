//! Textures, from each format's file to the camera's pixels and the stage.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};
use vantage::formats::{MeshFile, colour_png, read_mesh};
use vantage::geometry::{Camera, Object, Rgb, Surface, UpAxis, Viewpoint};
use vantage::sensor::{Frame, Image, UNPAINTED};

use super::gltf::{add_vectors, add_view, document, primitive};

/// Upper left, upper right, lower left and lower right.
const QUARTERS: [Rgb; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

/// A square that faces the camera at azimuth 0, for which +Y is right and +Z is up.
pub const SQUARE: &str = "mtllib a.mtl\nv 0 0 0\nv 0 1 0\nv 0 1 1\nv 0 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\n\
    usemtl m\nf 1/1 2/2 3/3/7 4/-1\n";

pub fn quartered() -> Vec<u8> {
    colour_png(&Image::from_fn(16, 16, |column, row| QUARTERS[row / 8 * 2 + column / 8]))
}

fn open(name: &str, bytes: impl AsRef<[u8]>, beside: &[(&str, &[u8])]) -> MeshFile {
    let mut fetch = |path: &str| beside.iter().find(|(name, _)| *name == path).map(|(_, bytes)| bytes.to_vec());
    read_mesh(name, bytes.as_ref(), &mut fetch).unwrap()
}

fn square(material: &str, picture: &[u8]) -> MeshFile {
    open("a.obj", SQUARE, &[("a.mtl", format!("newmtl m\n{material}").as_bytes()), ("my wood.png", picture)])
}

fn view(file: &MeshFile) -> Image<Rgb> {
    Frame::render(&Object::new(&file.mesh, UpAxis::Z), &Camera::kinect(Viewpoint::new(0.0, 0.0))).colour.unwrap()
}

/// Which of [`QUARTERS`] each quarter of the view shows, however brightly it is lit.
pub fn quarters(file: &MeshFile) -> [usize; 4] {
    let view = view(file);
    [(250, 170), (390, 170), (250, 310), (390, 310)].map(|(column, row)| {
        let pure = view.at(column, row).map(|channel| if channel > 60 { 255 } else { 0 });
        QUARTERS.iter().position(|&colour| colour == pure).unwrap_or(usize::MAX)
    })
}

#[test]
fn an_obj_texture_is_upright_and_replaces_the_materials_colour() {
    for name in ["my wood.png", "\"my wood.png\"", "C:\\Users\\me\\my wood.png", "-bm 1 -blendu off ../my wood.png"] {
        let file = square(&format!("Kd 0 0 0\nmap_Kd {name}\r\n"), &quartered());
        assert_eq!((quarters(&file), file.warnings), ([0, 1, 2, 3], vec![]), "{name}");
    }
    assert_eq!(quarters(&square("map_Kd -o 0.5 0 0 my wood.png", &quartered())), [1, 0, 3, 2]);
    assert_eq!(quarters(&square("map_Kd -o 0.5 -clamp on my wood.png", &quartered())), [1, 1, 3, 3]);
}

#[test]
fn a_ply_texture_is_placed_by_vertices_or_by_faces() {
    let ply = |of_vertex: &str, of_face: &str, data: &str| {
        let text = format!(
            "ply\nformat ascii 1.0\ncomment TextureFile My Wood.png\nelement vertex 4\nproperty float x\n\
             property float y\nproperty float z\n{of_vertex}element face 1\nproperty list uchar int vertex_indices\n\
             {of_face}end_header\n{data}"
        );
        quarters(&open("a.ply", text, &[("My Wood.png", &quartered())]))
    };
    let by_vertex = "0 0 0 0 0\n0 1 0 1 0\n0 1 1 1 1\n0 0 1 0 1\n4 0 1 2 3";
    assert_eq!(ply("property float texture_u\nproperty float texture_v\n", "", by_vertex), [0, 1, 2, 3]);
    let by_face = "0 0 0\n0 1 0\n0 1 1\n0 0 1\n4 0 1 2 3 8 0 0 1 0 1 1 0 1";
    assert_eq!(ply("", "property list uchar float texcoord\n", by_face), [0, 1, 2, 3]);
}

fn gltf_square() -> Value {
    let mut document = document(&[[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 1.0, 1.0], [0.0, 0.0, 1.0]]);
    let places = add_vectors(&mut document, &[[0.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 0.0]]);
    *primitive(&mut document) = json!({"attributes": {"POSITION": 0, "TEXCOORD_1": places}, "mode": 6, "material": 0});
    document["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1}}}]);
    document["textures"] = json!([{"source": 0, "sampler": 0}]);
    document["images"] = json!([{"uri": "my%20wood.png"}]);
    document
}

fn gltf_quarters(document: &Value) -> [usize; 4] {
    quarters(&open("a.gltf", document.to_string(), &[("my wood.png", &quartered())]))
}

#[test]
fn a_gltf_texture_lies_beside_the_file_in_a_uri_or_in_a_buffer() {
    let mut document = gltf_square();
    let (uri, view) = (STANDARD.encode(quartered()), add_view(&mut document, &quartered()));
    for image in
        [json!({"uri": "my%20wood.png"}), json!({"uri": format!("data:;base64,{uri}")}), json!({"bufferView": view})]
    {
        document["images"][0] = image;
        assert_eq!(gltf_quarters(&document), [0, 1, 2, 3]);
    }
}

#[test]
fn a_gltf_texture_is_tinted_transformed_and_wrapped() {
    let mut document = gltf_square();
    let mut transformed = |transform: Value, wrap: u32| {
        let model = &mut document["materials"][0]["pbrMetallicRoughness"];
        model["baseColorTexture"]["extensions"] = json!({"KHR_texture_transform": transform});
        document["samplers"] = json!([{"wrapS": wrap}]);
        gltf_quarters(&document)
    };
    assert_eq!(transformed(json!({"offset": [1, 0]}), 10497), [0, 1, 2, 3]);
    assert_eq!(transformed(json!({"offset": [1, 0]}), 33648), [1, 0, 3, 2]);
    assert_eq!(transformed(json!({"offset": [1, 0]}), 33071), [1, 1, 3, 3]);
    // The extension's own example, which shows the lower left quarter.
    let example = json!({"offset": [0, 1], "rotation": std::f64::consts::FRAC_PI_2, "scale": [0.5, 0.5]});
    assert_eq!(transformed(example, 10497), [2; 4]);

    let mut document = gltf_square();
    document["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 0, 1, 1]);
    assert_eq!(gltf_quarters(&document), [0, usize::MAX, 2, 0]);
}

#[test]
fn detail_finer_than_a_pixel_is_averaged() {
    let chequers = colour_png(&Image::from_fn(2, 2, |column, row| [255 * ((column + row) % 2) as u8; 3]));
    let fine = view(&square("map_Kd -s 1000 1000 my wood.png", &chequers));
    assert!(fine == view(&square("Kd 0.502", &[])));
}

#[test]
fn a_texture_that_cannot_be_had_leaves_the_colour_and_a_warning() {
    let mut huge = Vec::new();
    png::Encoder::new(&mut huge, 60_000, 60_000).write_header().unwrap().write_chunk(png::chunk::IDAT, &[0]).unwrap();
    let whole = quartered();
    for (name, picture, cause) in [
        ("gone.png", &whole[..], "not in the mesh's folder"),
        ("my wood.png", &whole[..60], "damaged"),
        ("my wood.png", b"BM a bitmap", "only PNG and JPEG"),
        ("my wood.png", &huge, "more pixels than the limit"),
    ] {
        let file = square(&format!("Kd 1 0 0\nmap_Kd {name}"), picture);
        assert_eq!(quarters(&file), [0; 4]);
        assert!(matches!(&file.warnings[..], [only] if only.contains(name) && only.contains(cause)), "{cause}");
    }
    assert!(open("a.obj", SQUARE, &[]).warnings[0].contains("material library \"a.mtl\""));
}

#[test]
fn the_stage_shows_a_texture_on_triangles_that_cover_the_same_area() {
    let object = Object::new(&square("map_Kd my wood.png", &quartered()).mesh, UpAxis::Z);
    let corners = Surface::new(&object, UNPAINTED).corners;
    let place = |corner: &vantage::geometry::Corner| corner.position.map(|value| f64::from(value) / 32767.0);
    for corner in &corners {
        let [_, right, up] = place(corner);
        if [right, up].iter().all(|offset| (0.1..0.6).contains(&offset.abs())) {
            assert_eq!(corner.colour, QUARTERS[2 * usize::from(up < 0.0) + usize::from(right > 0.0)]);
        }
    }
    let areas = corners.as_chunks().0.iter().map(|triangle: &[_; 3]| {
        let [a, b, c] = triangle.each_ref().map(|corner| nalgebra::Vector3::from(place(corner)));
        (b - a).cross(&(c - a)).norm() / 2.0
    });
    assert!(corners.len() > 10_000 && (areas.sum::<f64>() - 2.0).abs() < 1e-3);
}
