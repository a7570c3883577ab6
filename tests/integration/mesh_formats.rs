//! Mesh files as people have them.

mod bundles;
mod data;
mod gltf;
mod round_trip;
mod text;
mod textures;

use vantage::formats::{MeshFileError, MeshProblem, is_mesh_name, read_mesh};
use vantage::geometry::Mesh;

fn try_read(name: &str, bytes: impl AsRef<[u8]>) -> Result<Mesh, MeshFileError> {
    read_mesh(name, bytes.as_ref(), &mut |_| None).map(|file| file.mesh)
}

#[track_caller]
fn read(name: &str, bytes: impl AsRef<[u8]>) -> Mesh {
    try_read(name, bytes).unwrap()
}

#[track_caller]
fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> MeshFileError {
    try_read(name, bytes).unwrap_err()
}

#[test]
fn the_extension_decides_in_any_letter_case() {
    assert!(["a.off", "b.c.OBJ", "dir/d.Stl", "e.ply", "f.gltf", "g.GLB"].into_iter().all(is_mesh_name));
    assert!(!["off", "a.off.txt", "a.mtl", "a.obj/b", ""].into_iter().any(is_mesh_name));
}

#[test]
fn other_formats_are_told_what_to_export() {
    assert!(refusal("part.STEP", "ISO-10303-21;").to_string().contains("export it as STL"));
    assert!(refusal("hero.fbx", "Kaydara").to_string().contains("export it as GLB"));
    assert_eq!(refusal("notes.txt", "OFF").problem, MeshProblem::UnknownFormat);
    assert_eq!(refusal("a.off", "").problem, MeshProblem::Empty);
}
