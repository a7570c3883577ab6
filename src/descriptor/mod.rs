//! From a view's window to a short vector of numbers.

mod bilateral;
mod moments;
mod wavelet;

pub use bilateral::bilateral;
pub use moments::{WaveletMoments, WaveletStages};
pub use wavelet::{Bands, Wavelet};

use crate::sensor::Window;
use serde::{Deserialize, Serialize};

/// A descriptor's name, without its settings.
#[derive(
    Debug,
    Clone,
    Copy,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Model {
    /// Wavelet moments.
    #[default]
    Wavelet,
}

impl Model {
    /// The descriptor with its default settings.
    pub fn descriptor(self) -> Descriptor {
        match self {
            Self::Wavelet => Descriptor::default(),
        }
    }
}

/// A way to describe a view.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Descriptor {
    /// The fusion paper's baseline (Fig. 3).
    Wavelet(WaveletMoments),
}

impl Default for Descriptor {
    fn default() -> Self {
        Self::Wavelet(WaveletMoments::default())
    }
}

impl Descriptor {
    /// Its name.
    pub fn model(self) -> Model {
        match self {
            Self::Wavelet(_) => Model::Wavelet,
        }
    }

    /// Whether its settings are within their ranges.
    pub fn is_valid(self) -> bool {
        match self {
            Self::Wavelet(moments) => (1..=WaveletMoments::MAX_LEVELS).contains(&moments.levels),
        }
    }

    /// How many values [`Self::describe`] gives.
    pub fn length(self) -> usize {
        match self {
            Self::Wavelet(moments) => moments.length(),
        }
    }

    /// The view's values, each between -1 and 1. All are zero if and only if the view sees nothing.
    pub fn describe(self, window: &Window) -> Vec<f32> {
        match self {
            Self::Wavelet(moments) => moments.stages(window).values,
        }
    }
}
