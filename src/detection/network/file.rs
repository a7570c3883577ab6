//! The detector's weights as a file.

use super::{LAYERS, Network};
use crate::network::StoredWeights;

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

impl Network {
    /// The file that [`Self::from_bytes`] reads.
    pub fn to_bytes(&self) -> Vec<u8> {
        let layers: Vec<_> = self.weights.iter().map(StoredWeights::new).collect();
        postcard::to_stdvec(&(MAGIC, VERSION, layers)).expect("numbers always serialise")
    }

    /// Reads a file such as `static/detector.vdet`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let Some([version, rest @ ..]) = bytes.strip_prefix(&MAGIC) else { return Err(WeightsError::Damaged) };
        if *version != VERSION {
            return Err(WeightsError::Version(*version));
        }
        let stored: Vec<StoredWeights> = postcard::from_bytes(rest).map_err(|_| WeightsError::Damaged)?;
        Ok(Self { weights: StoredWeights::restore(&stored, &LAYERS).ok_or(WeightsError::Damaged)? })
    }
}
