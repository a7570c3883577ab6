//! The weights as a file: a byte for each, and a scale for each output channel.

use super::{LAYERS, Matrix, Network};
use serde::{Deserialize, Serialize};

const MAGIC: [u8; 4] = *b"VDET";
const VERSION: u8 = 1;

/// Why some bytes are not the detector's weights.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum WeightsError {
    /// It is another kind of file, or incomplete.
    #[error("the detector's weights are damaged; fetch them again, or make them with `vantage train detector`")]
    Damaged,
    /// It was written for another network.
    #[error("the detector's weights have version {0}, not {VERSION}; make them again with `vantage train detector`")]
    Version(u8),
}

#[derive(Serialize, Deserialize)]
struct StoredLayer {
    scales: Vec<f32>,
    #[serde(with = "crate::packed")]
    steps: Vec<i8>,
}

impl StoredLayer {
    fn new(weights: &Matrix) -> Self {
        let largest = |column: usize| weights.rows().map(|row| row[column].abs()).fold(1e-12, f32::max);
        let scales: Vec<f32> = (0..weights.width()).map(|column| largest(column) / 127.0).collect();
        let steps =
            weights.values().iter().zip(scales.iter().cycle()).map(|(value, scale)| (value / scale).round() as i8);
        Self { steps: steps.collect(), scales }
    }

    fn weights(&self) -> Matrix {
        let values = self.steps.iter().zip(self.scales.iter().cycle()).map(|(&step, scale)| f32::from(step) * scale);
        Matrix::new(self.scales.len(), values.collect())
    }
}

impl Network {
    /// The file that [`Self::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layers: Vec<_> = self.weights.iter().map(StoredLayer::new).collect();
        postcard::to_stdvec(&(MAGIC, VERSION, layers)).expect("numbers always serialise")
    }

    /// Reads a file such as `static/detector.vdet`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let Some([version, rest @ ..]) = bytes.strip_prefix(&MAGIC) else { return Err(WeightsError::Damaged) };
        if *version != VERSION {
            return Err(WeightsError::Version(*version));
        }
        let stored: Vec<StoredLayer> = postcard::from_bytes(rest).map_err(|_| WeightsError::Damaged)?;
        let shapes = LAYERS.iter().map(|layer| (layer.outputs, (layer.patch_length() + 1) * layer.outputs));
        if !stored.iter().map(|layer| (layer.scales.len(), layer.steps.len())).eq(shapes) {
            return Err(WeightsError::Damaged);
        }
        Ok(Self { weights: stored.iter().map(StoredLayer::weights).collect() })
    }
}
