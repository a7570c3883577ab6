//! What several test modules share.

use proptest::test_runner::{Config, RngSeed};
use std::path::{Path, PathBuf};
use vantage::geometry::{Mesh, Object, UpAxis};

/// A quick, repeatable property test.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Axis-aligned boxes, each given by two opposite corners, as one object.
pub fn boxes(boxes: &[[f64; 6]]) -> Object {
    let sides = [[0, 1, 3, 2], [4, 5, 7, 6], [0, 1, 5, 4], [2, 3, 7, 6], [0, 2, 6, 4], [1, 3, 7, 5]];
    let corners = boxes.iter().flat_map(|ends| (0..8).map(|n| [0, 1, 2].map(|axis| ends[axis + 3 * (n >> axis & 1)])));
    let quads = (0..boxes.len() as u32).flat_map(|index| sides.map(|side| side.map(|corner| 8 * index + corner)));
    let triangles = quads.flat_map(|[a, b, c, d]| [[a, b, c], [a, c, d]]);
    Object::new(&Mesh::new(corners.collect(), triangles.collect()).unwrap(), UpAxis::Z)
}

/// A file under `tests/fixtures`, which a script under `tests/oracles` wrote.
pub fn fixture<T: serde::de::DeserializeOwned>(name: &str) -> T {
    let path = in_checkout(&format!("tests/fixtures/{name}.json"));
    serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap()
}

/// A path from the repository's root.
pub fn in_checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file under `static/`.
pub fn shipped_file(name: &str) -> Vec<u8> {
    std::fs::read(in_checkout("static").join(name)).unwrap()
}

/// A path within the data sets.
pub fn data(path: &str) -> PathBuf {
    Path::new(&std::env::var_os("VANTAGE_DATA").expect("VANTAGE_DATA names the data folder")).join(path)
}
