//! Zips, files beside a mesh on disk, and the limits on both.

use std::fs;
use std::io::Cursor;

use serde_json::json;
use tempfile::tempdir;
use vantage::formats::{Archive, MAX_FILE_BYTES, MeshFile, read_bundle};

use super::gltf::{CORNERS, document};
use super::textures::{SQUARE, quartered, quarters};
use crate::command_line::{error_of, json_of, run};
use crate::fuzz_targets::meshes::zipped;

fn open(zip: Vec<u8>) -> Result<MeshFile, String> {
    let mut archive = Archive::new(Cursor::new(zip)).unwrap();
    read_bundle(&archive.paths(), &mut archive).map(|(_, file)| file).map_err(|error| error.to_string())
}

#[test]
fn a_zip_gives_its_mesh_with_companions_in_any_folder_and_letter_case() {
    let zip = zipped(&[
        ("__MACOSX/model/._a.obj", b"litter"),
        ("model/a.stl", b"the same model, without colours"),
        ("model/a.obj", SQUARE.as_bytes()),
        ("other/a.mtl", b"newmtl m\nKd 0 0 1"),
        ("model/A.MTL", b"newmtl m\nmap_Kd maps\\wood.png"),
        ("textures/Wood.PNG", &quartered()),
    ]);
    assert_eq!(quarters(&open(zip.clone()).unwrap()), [0, 1, 2, 3]);
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("model.ZIP"), zip).unwrap();
    assert_eq!(json_of(folder.path(), "inspect model.ZIP")["area"], 1.0);
}

#[test]
fn a_zip_without_exactly_one_mesh_says_what_it_holds() {
    let refusal = |names: [&str; 2]| open(zipped(&names.map(|name| (name, &b"x"[..])))).unwrap_err();
    assert!(refusal(["leg.stl", "top.stl"]).contains("2 of these files are meshes (leg.stl, top.stl)"));
    assert!(refusal(["readme.txt", "part.step"]).starts_with("part.step: it is a CAD model"));
    assert!(refusal(["readme.txt", "wood.png"]).contains("none of these files"));
}

#[test]
fn a_zip_bomb_is_refused_by_the_size_that_it_declares_or_hides() {
    let declaring = |size: u32| {
        let mut zip = zipped(&[("a.obj", &[b' '; 100_000])]);
        let directory = zip.windows(4).position(|signature| signature == b"PK\x01\x02").unwrap();
        for field in [22, directory + 24] {
            zip[field..][..4].copy_from_slice(&size.to_le_bytes());
        }
        open(zip).unwrap_err()
    };
    assert!(declaring(4_000_000_000).contains("a.obj is larger than the limit"));
    assert!(declaring(900_000_000).contains("zip bomb"));
    assert!(declaring(10).starts_with("cannot read a.obj"));
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = tempdir().unwrap();
    fs::File::create(folder.path().join("huge.stl")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    assert!(error_of(folder.path(), "inspect huge.stl").contains("huge.stl is larger than the limit of 1000 MB"));
}

#[cfg(unix)]
#[test]
fn links_that_leave_the_meshs_folder_are_not_followed() {
    use std::os::unix::fs::symlink;
    let root = tempdir().unwrap();
    let folder = root.path().join("set/class");
    fs::create_dir_all(folder.join("data")).unwrap();
    for path in [root.path().join("outside.bin"), folder.join("data/inside.bin")] {
        fs::write(path, bytemuck::cast_slice(&CORNERS)).unwrap();
    }
    for (link, target) in [("in.bin", "data/inside.bin"), ("out.bin", "../../outside.bin"), ("up", "../..")] {
        symlink(target, folder.join(link)).unwrap();
    }
    let point_at = |uri: &str| {
        let mut document = document(&CORNERS);
        document["buffers"][0]["uri"] = json!(uri);
        fs::write(folder.join("a.gltf"), document.to_string()).unwrap();
    };
    for uri in ["in.bin", "Data/Inside.BIN"] {
        point_at(uri);
        assert_eq!(json_of(&folder, "inspect a.gltf")["area"], 3.0);
    }
    for uri in ["up/outside.bin", "out.bin"] {
        point_at(uri);
        assert!(error_of(&folder, "inspect a.gltf").contains(uri));
    }
    fs::remove_file(folder.join("up")).unwrap();
    assert!(error_of(root.path(), "library build set -o a.vlib").contains("out.bin"));
}

#[test]
fn the_command_line_says_what_colour_is_missing() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("a.obj"), SQUARE).unwrap();
    let notes = || String::from_utf8(run(folder.path(), "explore a.obj --method random --budget 1").stderr).unwrap();
    let without = notes();
    assert!(without.contains("\"a.mtl\" is left out") && without.contains("measures only shading"), "{without}");
    fs::write(folder.path().join("a.mtl"), "newmtl m\nmap_Kd wood.png").unwrap();
    fs::write(folder.path().join("wood.png"), quartered()).unwrap();
    assert_eq!(notes(), "");
}
