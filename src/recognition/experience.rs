//! What held-out objects have shown about a model.

use crate::fusion::Calibration;
use crate::observation::LibraryError;
use crate::planning::Discernment;
use crate::sealed::{Seal, stated_checksum};
use serde::{Deserialize, Serialize};

const SEAL: Seal = Seal { signature: b"VANTEXP\n", version: 1 };

/// It holds for one model alone, so a library that has none gets no confidence.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Experience {
    /// What makes `bayes` honest.
    pub calibration: Calibration,
    /// What guides the `active` policy.
    pub discernment: Discernment,
    /// With 1, 2, 3… views, the mean strangeness above which an object is unknown. The last serves for more views.
    /// Empty for a model that has no strangeness.
    pub unknown_above: Vec<f32>,
}

impl Experience {
    /// The file for a view library: its checksum, and this.
    pub fn to_bytes(&self, library: &[u8]) -> Vec<u8> {
        SEAL.close(&(stated_checksum(library), self))
    }

    /// The experience with the shipped view library, and that library's checksum.
    pub fn of_shipped_library() -> Result<(u32, Self), LibraryError> {
        Ok(SEAL.open(include_bytes!("../../static/modelnet10-train.vexp"))?)
    }

    /// Whether views with this strangeness each, on average, show an unknown object.
    pub fn is_unknown(&self, strangeness: &[f32]) -> bool {
        let limit = self.unknown_above.iter().take(strangeness.len()).next_back();
        limit.is_some_and(|limit| strangeness.iter().sum::<f32>() / strangeness.len() as f32 > *limit)
    }
}
