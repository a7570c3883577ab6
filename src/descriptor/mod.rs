//! From a view's window to a short vector of numbers.

mod bilateral;
mod cloud;
mod esf;
mod moments;
mod rops;
mod vfh;
mod wavelet;

pub use bilateral::bilateral;
pub use cloud::Cloud;
pub use esf::Esf;
pub use moments::{WaveletMoments, WaveletStages};
pub use rops::{Pooling, Rops};
pub use vfh::Vfh;
pub use wavelet::{Bands, Wavelet};

use crate::sensor::Window;
use serde::{Deserialize, Serialize};

/// A descriptor's name, without its settings.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Model {
    /// Wavelet moments.
    #[default]
    Wavelet,
    /// The Ensemble of Shape Functions.
    Esf,
    /// The Viewpoint Feature Histogram.
    Vfh,
    /// Rotational Projection Statistics.
    Rops,
}

impl Model {
    /// The descriptor with its default settings.
    pub fn descriptor(self) -> Descriptor {
        match self {
            Self::Wavelet => Descriptor::default(),
            Self::Esf => Descriptor::Esf(Esf::default()),
            Self::Vfh => Descriptor::Vfh(Vfh::default()),
            Self::Rops => Descriptor::Rops(Rops::default()),
        }
    }
}

/// A way to describe a view.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Descriptor {
    /// The fusion paper's baseline (Fig. 3).
    Wavelet(WaveletMoments),
    /// The Ensemble of Shape Functions, from its Table 1.
    Esf(Esf),
    /// The Viewpoint Feature Histogram, from its Table 1.
    Vfh(Vfh),
    /// Rotational Projection Statistics, from its Table 1.
    Rops(Rops),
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
            Self::Esf(_) => Model::Esf,
            Self::Vfh(_) => Model::Vfh,
            Self::Rops(_) => Model::Rops,
        }
    }

    /// Whether its settings are within their ranges.
    pub fn is_valid(self) -> bool {
        match self {
            Self::Wavelet(moments) => (1..=WaveletMoments::MAX_LEVELS).contains(&moments.levels),
            Self::Esf(esf) => esf.is_valid(),
            Self::Vfh(vfh) => vfh.is_valid(),
            Self::Rops(rops) => rops.is_valid(),
        }
    }

    /// How many values [`Self::describe`] gives.
    pub fn length(self) -> usize {
        match self {
            Self::Wavelet(moments) => moments.length(),
            Self::Esf(_) => Esf::LENGTH,
            Self::Vfh(_) => Vfh::LENGTH,
            Self::Rops(_) => Rops::LENGTH,
        }
    }

    /// The view's values, each between -1 and 1. All are zero if and only if the view sees nothing.
    pub fn describe(self, window: &Window) -> Vec<f32> {
        match self {
            Self::Wavelet(moments) => moments.stages(window).values,
            _ if window.is_empty() => vec![0.0; self.length()],
            Self::Esf(esf) => esf.describe(window),
            Self::Vfh(vfh) => vfh.describe(window),
            Self::Rops(rops) => rops.describe(window),
        }
    }
}
