//! The gradients of the losses on boxes and on classes.

use super::Truth;
use crate::detection::network::{anchor, sigmoid};
use crate::first_largest;
use crate::network::Matrix;

/// The weight of a box's offsets in either stage's loss.
const BOX_WEIGHT: f32 = 2.0;

/// The first stage's loss by its outputs. A cell should fire, and its box counts, by how near a part's middle it is.
pub(super) fn proposal_gradient(outputs: &Matrix, truths: &[Truth]) -> Matrix {
    let mut gradient = Matrix::zeros(outputs.height(), outputs.width());
    for (cell, (slopes, row)) in gradient.rows_mut().zip(outputs.rows()).enumerate() {
        let [x, y] = anchor(cell).centre();
        let log_nearness = |(_, truth): &Truth| {
            let spread = |side: f32| (side / 8.0).clamp(4.0, 7.0);
            let [across, down] =
                [(truth.centre()[0] - x) / spread(truth.width), (truth.centre()[1] - y) / spread(truth.height)];
            -(across * across + down * down) / 2.0
        };
        let (nearest, log) = first_largest(truths.iter().map(log_nearness));
        let nearness = if log > -4.0 { libm::expf(log) } else { 0.0 };
        slopes[0] = 0.5 * (sigmoid(row[0]) - nearness);
        box_gradient(slopes, row, anchor(cell).offsets_to(truths[nearest].1), 0.3 * nearness);
    }
    gradient
}

/// The smooth L1 loss on a box's four offsets.
pub(super) fn box_gradient(slopes: &mut [f32], outputs: &[f32], offsets: [f32; 4], weight: f32) {
    for (index, offset) in (1..).zip(offsets) {
        slopes[index] = weight * BOX_WEIGHT * ((outputs[index] - offset) / 0.05).clamp(-1.0, 1.0);
    }
}

/// Turns logits into probabilities.
pub(super) fn softmax(values: &mut [f32]) {
    let largest =
        values.iter().fold(f32::NEG_INFINITY, |largest, &value| if value > largest { value } else { largest });
    values.iter_mut().for_each(|value| *value = libm::expf(*value - largest));
    let total: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= total);
}
