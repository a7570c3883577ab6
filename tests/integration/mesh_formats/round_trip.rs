//! Random meshes written in every format and read back, whole and damaged.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::json;
use vantage::geometry::Mesh;

use super::{gltf, read, try_read};
use crate::support::seeded;

/// The coordinates are exact in `f32`, so that every format can hold them.
fn meshes() -> impl Strategy<Value = Mesh> {
    let position = any::<[i16; 3]>().prop_map(|position| position.map(|coordinate| f64::from(coordinate) / 64.0));
    (vec(position, 3..12), vec(any::<[Index; 3]>(), 1..12)).prop_filter_map("no area", |(positions, triangles)| {
        let triangles = triangles.iter().map(|corners| corners.map(|corner| corner.index(positions.len()) as u32));
        Mesh::new(positions.clone(), triangles.collect()).ok()
    })
}

fn corners(mesh: &Mesh) -> Vec<[f32; 3]> {
    let corner = |&vertex: &u32| mesh.positions()[vertex as usize].map(|coordinate| coordinate as f32);
    mesh.triangles().iter().flatten().map(corner).collect()
}

fn files(mesh: &Mesh) -> [(&'static str, Vec<u8>); 9] {
    let vertices = |start: &str| -> String {
        mesh.positions().iter().map(|[x, y, z]| format!("{start}{x} {y:e} {z}\n")).collect()
    };
    let faces = |start: &str, first: u32| -> String {
        let triangles = mesh.triangles().iter().map(|corners| corners.map(|corner| corner + first));
        triangles.map(|[a, b, c]| format!("{start} {a} {b} {c}\n")).collect()
    };
    let lists = vertices("") + &faces("3", 0);
    [
        ("a.off", format!("OFF\n{} {} 0\n{lists}", mesh.positions().len(), mesh.triangles().len()).into()),
        ("a.obj", (vertices("v ") + &faces("f", 1)).into()),
        ("text.stl", text_stl(mesh).into()),
        ("binary.stl", binary_stl(mesh)),
        ("text.ply", (ply_header(mesh, "ascii") + &lists).into()),
        ("little.ply", binary_ply(mesh, "binary_little_endian", u32::to_le_bytes)),
        ("big.ply", binary_ply(mesh, "binary_big_endian", u32::to_be_bytes)),
        ("a.gltf", gltf::document(&corners(mesh)).to_string().into()),
        ("a.glb", glb(mesh)),
    ]
}

fn text_stl(mesh: &Mesh) -> String {
    let facet = |triangle: &[[f32; 3]]| {
        let vertices: String = triangle.iter().map(|[x, y, z]| format!("vertex {x} {y} {z}\n")).collect();
        format!("facet normal 0 0 0\nouter loop\n{vertices}endloop\nendfacet\n")
    };
    format!("solid a\n{}endsolid a\n", corners(mesh).chunks(3).map(facet).collect::<String>())
}

/// Its header starts with "solid", like those that SolidWorks writes.
pub fn binary_stl(mesh: &Mesh) -> Vec<u8> {
    let mut bytes = format!("{:80}", "solid part\n").into_bytes();
    bytes.extend((mesh.triangles().len() as u32).to_le_bytes());
    for triangle in corners(mesh).chunks(3) {
        bytes.extend([&[0; 12], bytemuck::cast_slice::<_, u8>(triangle), &[0; 2]].concat());
    }
    bytes
}

fn ply_header(mesh: &Mesh, encoding: &str) -> String {
    format!(
        "ply\nformat {encoding} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n\
         element face {}\nproperty list uint uint vertex_indices\nend_header\n",
        mesh.positions().len(),
        mesh.triangles().len()
    )
}

fn binary_ply(mesh: &Mesh, encoding: &str, to_bytes: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let positions = mesh.positions().iter().flatten().map(|&coordinate| (coordinate as f32).to_bits());
    let faces = mesh.triangles().iter().flat_map(|&[a, b, c]| [3, a, b, c]);
    ply_header(mesh, encoding).bytes().chain(positions.chain(faces).flat_map(to_bytes)).collect()
}

fn glb(mesh: &Mesh) -> Vec<u8> {
    let corners = corners(mesh);
    let data: &[u8] = bytemuck::cast_slice(&corners);
    let mut document = gltf::document(&corners);
    document["buffers"][0] = json!({"byteLength": data.len()});
    let text = document.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let [version, total, text_length, data_length] =
        [2, 28 + text.len() + data.len(), text.len(), data.len()].map(|number| (number as u32).to_le_bytes());
    [b"glTF", &version[..], &total, &text_length, b"JSON", text.as_bytes(), &data_length, b"BIN\0", data].concat()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_format_gives_back_the_same_triangles(mesh in meshes()) {
        for (name, bytes) in files(&mesh) {
            prop_assert_eq!(corners(&read(name, bytes)), corners(&mesh), "{}", name);
        }
    }

    /// OBJ announces no counts, and in the last two bytes of a text a shorter file is as valid as the whole.
    #[test]
    fn a_file_cut_short_is_refused(mesh in meshes(), cut in any::<Index>()) {
        for (name, bytes) in files(&mesh) {
            let spare = if name == "text.stl" { "solid a\n".len() } else { 2 };
            let result = try_read(name, &bytes[..cut.index(bytes.len() - spare)]);
            prop_assert!(result.is_err() || name == "a.obj", "{}", name);
        }
    }

    #[test]
    fn damage_gives_a_finite_mesh_or_a_message_of_one_line(mesh in meshes(), changes in vec(damage(), 20)) {
        for (name, mut bytes) in files(&mesh) {
            for (place, byte) in &changes {
                let place = place.index(bytes.len());
                let original = std::mem::replace(&mut bytes[place], *byte);
                match try_read(name, &bytes) {
                    Ok(mesh) => prop_assert!(mesh.bounds().max.iter().all(|limit| limit.is_finite())),
                    Err(error) => {
                        let message = error.to_string();
                        prop_assert!(message.starts_with(name) && !message.contains('\n'), "{}", message);
                        bytes[place] = original;
                    }
                }
            }
        }
    }
}

/// Digits and separators get further into a parser than arbitrary bytes do.
fn damage() -> impl Strategy<Value = (Index, u8)> {
    (any::<Index>(), prop_oneof![any::<u8>(), prop::sample::select(&b"0123456789-e. \n#\\"[..])])
}
