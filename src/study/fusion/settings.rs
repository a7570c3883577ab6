//! The assumptions under which the study runs.

use super::{MAX_VIEWS, StudyError};
use crate::descriptor::{Descriptor, WaveletMoments};
use crate::formats::Label;
use crate::fusion::DEFAULT_SIGMA;
use crate::observation::Setup;
use crate::planning::Policy;
use crate::random::generator;
use crate::sensor::Disturbance;
use rand::RngExt;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

/// The most objects that a class gives to validation.
const VALIDATION_PER_CLASS: usize = 40;

/// Which objects are asked about, and which they may be matched with.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Protocol {
    /// The paper's leave-one-out: every object against all the others.
    #[default]
    Loo,
    /// The same, with the query's duplicates left out too.
    LooDistinct,
    /// The test split against the training split.
    Split,
    /// A class-balanced part of the training split against the rest of it, for choosing settings.
    Validation,
}

impl Protocol {
    /// Its name in a sentence.
    pub fn label(self) -> &'static str {
        match self {
            Self::Loo => "leave-one-out",
            Self::LooDistinct => "leave-one-out without duplicates",
            Self::Split => "test split",
            Self::Validation => "validation split",
        }
    }

    /// The places in `labels` of the queries and of the library's objects, each in order.
    pub fn divide(self, labels: &[&Label]) -> (Vec<usize>, Vec<usize>) {
        let all = 0..labels.len();
        match self {
            Self::Loo | Self::LooDistinct => (all.clone().collect(), all.collect()),
            Self::Split => all.partition(|&object| !labels[object].is_training()),
            Self::Validation => {
                let held_out = validation(labels);
                all.filter(|&object| labels[object].is_training()).partition(|object| held_out.contains(object))
            }
        }
    }
}

/// Equally many training objects of each class, and at most half of the smallest. Each object draws a lot from its
/// own label with seed 0, so that a mesh more or less hardly changes the choice.
fn validation(labels: &[&Label]) -> Vec<usize> {
    let mut classes: BTreeMap<&str, Vec<(u64, usize)>> = BTreeMap::new();
    for (object, label) in labels.iter().enumerate().filter(|(_, label)| label.is_training()) {
        classes.entry(&label.class).or_default().push((generator(0, &format!("validation {label}")).random(), object));
    }
    let each = classes.values().map(|lots| lots.len() / 2).fold(VALIDATION_PER_CLASS, usize::min);
    classes.values_mut().for_each(|lots| lots.sort_unstable());
    classes.values().flat_map(|lots| &lots[..each]).map(|&(_, object)| object).collect()
}

/// How one set of descriptors is made from meshes. The default is how the shipped ones were.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Capture {
    /// The ring and the descriptor.
    pub setup: Setup,
    /// Whether the learned model's likelihoods stand in for the descriptor.
    pub learned: bool,
    /// What spoils the views.
    pub disturbance: Disturbance,
}

/// One condition of the study. The default is our reading of the paper.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The queries and the library.
    pub protocol: Protocol,
    /// The ring and the descriptor.
    pub setup: Setup,
    /// Whether a researcher's own model stands in for the descriptor.
    pub own_model: bool,
    /// Whether the learned model does.
    #[serde(default)]
    pub learned: bool,
    /// What spoils the queries' views.
    pub disturbance: Disturbance,
    /// Whether the library's views have the queries' noise, as when one sensor took both.
    pub noisy_library: bool,
    /// How the views are chosen.
    pub policy: Policy,
    /// σ of Eq. 3, in degrees.
    pub sigma: f32,
    /// The true error of each measured move, as a standard deviation in degrees.
    pub odometry_noise: f32,
    /// The chance, in percent, that the object is turned to a random heading between two views.
    pub turning: f32,
    /// How many times each object's views are drawn.
    pub runs: u32,
    /// Decides the views, the errors and the bootstrap.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            protocol: Protocol::default(),
            setup: Setup::default(),
            own_model: false,
            learned: false,
            disturbance: Disturbance::default(),
            noisy_library: false,
            policy: Policy::default(),
            sigma: DEFAULT_SIGMA,
            odometry_noise: 0.0,
            turning: 0.0,
            runs: 4,
            seed: 0,
        }
    }
}

impl Settings {
    /// Whether the shipped descriptors are not enough.
    pub fn needs_meshes(self) -> bool {
        self.query_capture() != Capture::default()
    }

    pub(super) fn query_capture(self) -> Capture {
        Capture { setup: self.setup, learned: self.learned, disturbance: self.disturbance }
    }

    pub(super) fn library_capture(self) -> Capture {
        let noise = if self.noisy_library { self.disturbance.noise } else { 0.0 };
        Capture {
            setup: self.setup,
            learned: self.learned,
            disturbance: Disturbance { noise, ..Disturbance::default() },
        }
    }

    /// Whether both conditions give a view the same likelihood, so that one search serves both.
    pub(super) fn shares_search_with(self, other: Self) -> bool {
        let search = |of: Self| (of.protocol, of.own_model, of.query_capture(), of.library_capture(), of.seed);
        search(self) == search(other)
    }

    /// Each number's flag on the command line, its value and its range.
    fn numbers(self) -> Vec<(&'static str, f32, RangeInclusive<f32>)> {
        let mut numbers = vec![
            ("runs", self.runs as f32, 1.0..=100.0),
            ("sigma", self.sigma, 0.1..=360.0),
            ("odometry-noise", self.odometry_noise, 0.0..=360.0),
            ("turning", self.turning, 0.0..=100.0),
            ("noise", self.disturbance.noise, 0.0..=10.0),
            ("occlusion", self.disturbance.occlusion, 0.0..=95.0),
            ("tilt", self.disturbance.tilt, -90.0..=90.0),
            ("ring", self.setup.ring.size as f32, MAX_VIEWS as f32..=Setup::MAX_VIEWPOINTS as f32),
            ("pitch", self.setup.ring.pitch, -90.0..=90.0),
        ];
        let most = WaveletMoments::MAX_LEVELS as f32;
        numbers.extend(self.moments().map(|moments| ("levels", moments.levels as f32, 1.0..=most)));
        numbers
    }

    /// The model's name on the command line.
    pub fn model_name(self) -> &'static str {
        if self.learned { "learned" } else { self.setup.descriptor.model().into() }
    }

    /// The wavelet descriptor's settings, if that is the descriptor.
    pub fn moments(self) -> Option<WaveletMoments> {
        if let (Descriptor::Wavelet(moments), false) = (self.setup.descriptor, self.learned) {
            Some(moments)
        } else {
            None
        }
    }

    pub(super) fn check(self) -> Result<(), StudyError> {
        let stray = self.numbers().into_iter().find(|(_, value, range)| !range.contains(value));
        stray.map_or(Ok(()), |(setting, _, range)| Err(StudyError::OutOfRange { setting, range }))
    }

    /// The flags of `vantage study fusion` that give these settings.
    pub fn flags(self) -> String {
        let Self { protocol, policy, seed, .. } = self;
        let model = self.model_name();
        let mut flags = format!("--protocol {protocol} --model {model} --policy {policy} --seed {seed}");
        // What is zero by default is left out while it is zero.
        for ((flag, value, _), (_, default, _)) in self.numbers().into_iter().zip(Self::default().numbers()) {
            if value != 0.0 || default != 0.0 {
                flags += &format!(" --{flag} {value}");
            }
        }
        flags.extend(self.moments().map(|moments| format!(" --wavelet {}", moments.wavelet)));
        flags.extend(self.noisy_library.then_some(" --noisy-library"));
        flags
    }
}
