//! What is lost by storing the descriptor's `f32` values as bytes, and by measuring only some views.

use crate::jobs::File;
use fearless_simd::{Level, dispatch, f32x16, prelude::*};
use fearless_simd_macros::simd;
use vantage::descriptor::Descriptor;
use vantage::first_largest;
use vantage::geometry::Ring;
use vantage::observation::{Index, decode, encode};

/// Queries that share one pass of the exact search.
const LANES: usize = 16;

/// One view of each mesh is matched with every view of the others. Gives the mesh's class, and the best class by a full
/// search of the values, by a full search of the bytes and by [`Index::search`]. The paths are sorted, and end in
/// CLASS/SPLIT/NAME.
pub fn best_classes(files: &[File]) -> Vec<f32> {
    let (viewpoints, descriptor) = (Ring::default().size, Descriptor::default());
    let length = descriptor.length();
    let groups = files.chunk_by(|a, b| a.path.rsplit('/').nth(2) == b.path.rsplit('/').nth(2));
    let classes: Vec<usize> = groups.enumerate().flat_map(|(class, group)| vec![class; group.len()]).collect();

    let describe = |file: &File| file.windows(viewpoints).iter().flat_map(|view| descriptor.describe(view)).collect();
    let values: Vec<Vec<f32>> = files.iter().map(describe).collect();
    let codes: Vec<Vec<u8>> = values.iter().map(|values| values.iter().copied().map(encode).collect()).collect();
    let decoded: Vec<Vec<f32>> = codes.iter().map(|codes| codes.iter().copied().map(decode).collect()).collect();
    let members = classes.iter().copied().zip(codes.iter().map(Vec::as_slice));
    let index = Index::new(classes[files.len() - 1] + 1, viewpoints, length, members);

    let start = |object: usize| object % viewpoints * length;
    let mut found = Vec::new();
    for first in (0..files.len()).step_by(LANES) {
        let objects: [usize; LANES] = std::array::from_fn(|lane| (first + lane).min(files.len() - 1));
        let [exact, coded] = [&values, &decoded].map(|all| {
            let queries = Vec::from_iter((0..length).map(|at| objects.map(|object| all[object][start(object) + at])));
            dispatch!(Level::new(), simd => nearest_objects(simd, all, &queries, objects))
        });
        for ((object, exact), coded) in (first..files.len()).zip(exact).zip(coded) {
            let states = index.search(&[&codes[object][start(object)..][..length]], &[object as u32]).remove(0);
            let pruned = first_largest(states.iter().map(|nearest| -nearest.distance)).0 / viewpoints;
            found.extend([classes[object], classes[exact], classes[coded], pruned].map(|class| class as f32));
        }
    }
    found
}

/// A full Canberra search, one query a lane.
#[simd]
fn nearest_objects<S: Simd>(
    simd: S,
    objects: &[Vec<f32>],
    queries: &[[f32; LANES]],
    left_out: [usize; LANES],
) -> [usize; LANES] {
    let mut best = [(f32::INFINITY, 0); LANES];
    for (object, views) in objects.iter().enumerate() {
        for view in views.chunks(queries.len()) {
            let mut distances = f32x16::splat(simd, 0.0);
            for (query, &value) in queries.iter().zip(view) {
                let query = f32x16::load_array_ref(simd, query);
                distances += (query - value).abs() / (query.abs() + value.abs()).max(f32::MIN_POSITIVE);
            }
            for lane in 0..LANES {
                if distances[lane] < best[lane].0 && object != left_out[lane] {
                    best[lane] = (distances[lane], object);
                }
            }
        }
    }
    best.map(|(_, object)| object)
}
