//! What the weights and the prototypes start from, where chance alone would waste steps.

use crate::detection::network::LAYERS;
use crate::geometry::Bounds;
use crate::network::{Matrix, dot, normalise};

/// Makes half of the first layer's filters edge detectors at even angles. The faint creases of a grey part would
/// otherwise be found late, beside the strong colours of the clutter.
pub(super) fn start_with_edges(weights: &mut Matrix) {
    let layer = LAYERS[0];
    for (index, row) in weights.rows_mut().take(layer.patch_length()).enumerate() {
        let tap = index / layer.inputs;
        let [x, y] = [tap % layer.kernel, tap / layer.kernel].map(|place| place as f32 - 1.5);
        for (direction, weight) in row[..8].iter_mut().enumerate() {
            let (sin, cos) = libm::sincosf(direction as f32 * std::f32::consts::FRAC_PI_4);
            *weight = 0.7 * (cos * x + sin * y) * libm::expf(-0.7 * (x * x + y * y));
        }
    }
}

/// Random waves over a part's proportions. Parts of like proportions start close, so the first steps already have
/// something to learn that holds for every part.
pub(super) fn first_prototype(Bounds { min, max }: Bounds, waves: &Matrix) -> Vec<f32> {
    let [x, y, z] = [0, 1, 2].map(|axis| libm::logf((max[axis] - min[axis]) as f32));
    let mut prototype: Vec<f32> = waves.rows().map(|wave| libm::cosf(dot(wave, &[x.max(y), x.min(y), z]))).collect();
    normalise(&mut prototype);
    prototype
}
