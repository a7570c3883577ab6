//! What the second stage reads of a box: the shared features within it, and its size.

use super::{LAYERS, REGION_BODY, SHARED};
use crate::detection::BoundingBox;
use crate::network::Matrix;

/// Samples across a region.
const SIDE: usize = LAYERS[REGION_BODY.start].side;
const CHANNELS: usize = LAYERS[SHARED.start].outputs;
/// Pixels from one cell of the shared features to the next.
const STRIDE: usize = LAYERS[SHARED.start].stride;
const MAP_SIDE: usize = LAYERS[SHARED.start].side / STRIDE;
/// A region is this much wider than its box, so that a tight or misplaced box still shows the outline.
const MARGIN: f32 = 1.15;
/// Numbers that tell the size of a box.
pub const SIZE_CODES: usize = 32;

/// RoIAlign: a map for each box, sampled bilinearly from the shared features. The nearest cell stands in beyond them.
pub fn align(shared: &Matrix, boxes: &[BoundingBox]) -> Matrix {
    let mut regions = Matrix::zeros(boxes.len() * SIDE * SIDE, CHANNELS);
    let (from, to) = (shared.values().as_chunks::<CHANNELS>().0, regions.values_mut().as_chunks_mut::<CHANNELS>().0);
    for_each_tap(boxes, |sample, cell, weight| {
        to[sample] = std::array::from_fn(|channel| to[sample][channel] + weight * from[cell][channel]);
    });
    regions
}

/// Calls `visit` with each sample of [`align`], each of the four cells around it, and that cell's weight.
#[inline]
pub fn for_each_tap(boxes: &[BoundingBox], mut visit: impl FnMut(usize, usize, f32)) {
    let taps = |centre: f32, extent: f32| -> [[(usize, f32); 2]; SIDE] {
        std::array::from_fn(|sample| {
            let pixel = centre + extent * MARGIN * ((sample as f32 + 0.5) / SIDE as f32 - 0.5);
            let place = (pixel / STRIDE as f32 - 0.5).clamp(0.0, MAP_SIDE as f32 - 1.001);
            let before = place as usize;
            [(before, 1.0 - (place - before as f32)), (before + 1, place - before as f32)]
        })
    };
    let mut sample = 0;
    for bounds in boxes {
        let [x, y] = bounds.centre();
        let columns = taps(x, bounds.width);
        for rows in taps(y, bounds.height) {
            for columns in columns {
                for (row, down) in rows {
                    columns.iter().for_each(|(column, across)| visit(sample, row * MAP_SIDE + column, down * across));
                }
                sample += 1;
            }
        }
    }
}

/// A row for each box: its map, then its size. Parts keep their relative sizes, and [`align`] discards that cue.
pub fn with_sizes(maps: &Matrix, boxes: &[BoundingBox]) -> Matrix {
    let length = maps.values().len() / boxes.len();
    let mut rows = Vec::with_capacity(boxes.len() * (length + SIZE_CODES));
    for (map, bounds) in maps.values().chunks_exact(length).zip(boxes) {
        rows.extend_from_slice(map);
        for extent in [bounds.width, bounds.height] {
            // Overlapping ramps, from 12 to 100 pixels.
            let place = (libm::logf(extent) - 2.5) * 7.0;
            rows.extend((0..SIZE_CODES / 2).map(|code| ((place - code as f32) / 2.0).clamp(-1.0, 1.0)));
        }
    }
    Matrix::new(length + SIZE_CODES, rows)
}
