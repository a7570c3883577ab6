//! A layer's weights in a file: a byte for each, and a scale for each output channel.

use super::{Layer, Matrix};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct StoredWeights {
    scales: Vec<f32>,
    #[serde(with = "crate::packed")]
    steps: Vec<i8>,
}

impl StoredWeights {
    pub fn new(weights: &Matrix) -> Self {
        let largest = |column: usize| weights.rows().map(|row| row[column].abs()).fold(1e-12, f32::max);
        let scales: Vec<f32> = (0..weights.width()).map(|column| largest(column) / 127.0).collect();
        let steps =
            weights.values().iter().zip(scales.iter().cycle()).map(|(value, scale)| (value / scale).round() as i8);
        Self { steps: steps.collect(), scales }
    }

    /// Each layer's weights, if there are as many as layers and all have their layer's shape.
    pub fn restore(stored: &[Self], layers: &[Layer]) -> Option<Vec<Matrix>> {
        let shapes = layers.iter().map(|layer| (layer.outputs, (layer.patch_length() + 1) * layer.outputs));
        let fits = stored.iter().map(|layer| (layer.scales.len(), layer.steps.len())).eq(shapes);
        fits.then(|| stored.iter().map(Self::weights).collect())
    }

    fn weights(&self) -> Matrix {
        let values = self.steps.iter().zip(self.scales.iter().cycle()).map(|(&step, scale)| f32::from(step) * scale);
        Matrix::new(self.scales.len(), values.collect())
    }
}
