//! The Muon optimiser (Jordan et al., 2024): momentum, with each layer's update made nearly orthogonal. Every
//! direction then learns at the same pace, so a small network needs few steps and no normalisation layers.

use crate::network::{Matrix, normalise};

const MOMENTUM: f32 = 0.9;
const WEIGHT_DECAY: f32 = 0.04;

/// Moves one layer's weights against their gradient, with Nesterov's momentum.
pub fn descend(weights: &mut Matrix, velocity: &mut Matrix, mut gradient: Matrix, rate: f32) {
    velocity.scale(MOMENTUM);
    velocity.add_scaled(1.0, &gradient);
    gradient.add_scaled(MOMENTUM, velocity);
    weights.scale(1.0 - rate * WEIGHT_DECAY);
    weights.add_scaled(-rate, &orthogonalised(gradient));
}

/// Newton-Schulz iterations of a quintic that drives every singular value towards 1.
fn orthogonalised(mut matrix: Matrix) -> Matrix {
    normalise(matrix.values_mut());
    for _ in 0..4 {
        let mut gram = Matrix::zeros(matrix.width(), matrix.width());
        gram.add_transposed_product(&matrix, &matrix);
        let mut factor = gram.times(&gram);
        factor.scale(2.0315);
        factor.add_scaled(-4.775, &gram);
        factor.rows_mut().enumerate().for_each(|(index, row)| row[index] += 3.4445);
        matrix = matrix.times(&factor);
    }
    matrix
}
