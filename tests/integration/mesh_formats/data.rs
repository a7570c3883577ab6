//! Files that other programs wrote, against what other readers and the data sets' authors measured.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use vantage::formats::{MeshFileError, read_mesh};
use vantage::geometry::{Bounds, Mesh};

use crate::support::data;

fn open(path: &Path) -> Result<Mesh, MeshFileError> {
    let mut beside = |name: &str| fs::read(path.parent()?.join(name)).ok();
    read_mesh(&path.to_string_lossy(), &fs::read(path).unwrap(), &mut beside).map(|file| file.mesh)
}

fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

#[track_caller]
fn assert_bounds(bounds: Bounds, expected: &[f64], tolerance: f64, file: &Path) {
    let is_close = |(found, expected): (&f64, &f64)| (found - expected).abs() <= tolerance;
    assert!([bounds.min, bounds.max].as_flattened().iter().zip(expected).all(is_close), "{file:?}: {bounds:?}");
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn sample_files_have_their_settled_area_and_bounds() {
    let table = fs::read_to_string(data("formats/expected.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    let settled: Vec<_> = rows.filter(|row| !matches!(row[10], "disputed" | "unreadable")).collect();
    assert_eq!(settled.len(), 59);
    for row in settled {
        let numbers: Vec<f64> = row[3..10].iter().map(|cell| cell.parse().unwrap()).collect();
        let (area, bounds) = (numbers[0], &numbers[1..]);
        let file = data("formats").join(row[0]);
        let output =
            Command::new(env!("CARGO_BIN_EXE_vantage")).args(["inspect", "--json"]).arg(&file).output().unwrap();
        let found: Value = serde_json::from_slice(&output.stdout).expect(row[0]);
        assert!((found["area"].as_f64().unwrap() - area).abs() <= 1e-5 * area, "{file:?}: {found}");
        let longest = (0..3).map(|axis| bounds[axis + 3] - bounds[axis]).fold(0.0, f64::max);
        assert_bounds(serde_json::from_value(found).unwrap(), bounds, 1e-5 * longest, &file);
    }
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn damaged_compressed_files_never_panic() {
    for name in ["draco/Box_Draco.glb", "gltftransform/BoxMeshopt.glb"] {
        let bytes = fs::read(data("formats/gltf").join(name)).unwrap();
        let refused =
            (0..bytes.len()).flat_map(|place| [1, 0x80, 0xff].map(|bits| (place, bits))).filter(|&(place, bits)| {
                let mut damaged = bytes.clone();
                damaged[place] ^= bits;
                super::try_read(name, damaged).is_err()
            });
        assert!(refused.count() > bytes.len());
    }
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn modelnet_originals_match_a_plain_reading_of_their_numbers() {
    let files: Vec<_> = entries(data("modelnet10-originals")).flat_map(|class| entries(class.join("test"))).collect();
    assert_eq!(files.len(), 30);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let numbers: Vec<f64> = text["OFF".len()..].split_whitespace().map(|word| word.parse().unwrap()).collect();
        let (positions, faces) = numbers[3..].split_at(3 * numbers[0] as usize);
        let triangles = faces.as_chunks().0.iter().map(|&[_, a, b, c]| [a, b, c].map(|corner| corner as u32));
        let expected = Mesh::new(positions.as_chunks().0.to_vec(), triangles.collect()).unwrap();
        assert!(open(&file).unwrap() == expected, "{file:?}");
    }
}

#[test]
#[ignore = "needs the data sets in VANTAGE_DATA"]
fn tless_models_have_their_published_bounds() {
    let table = fs::read_to_string(data("tless/models_cad/models_info.yml")).unwrap();
    assert_eq!(table.lines().count(), 30);
    for row in table.lines() {
        let numbers: Vec<f64> = row.split([':', ',', '}']).filter_map(|cell| cell.trim().parse().ok()).collect();
        let [model, _diameter, x, y, z, width, depth, height] = numbers[..] else { panic!("{row}") };
        let file = data("tless/models_cad").join(format!("obj_{model:02}.ply"));
        assert_bounds(open(&file).unwrap().bounds(), &[x, y, z, x + width, y + depth, z + height], 1e-3, &file);
    }
}
