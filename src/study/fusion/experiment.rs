//! The experiments: each varies one assumption and keeps the rest.

use super::Settings;
use crate::descriptor::{Descriptor, Model, Wavelet, WaveletMoments};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// The σ that the odometry experiment tries, in degrees.
pub(super) const SIGMAS: [f32; 5] = [5.0, 10.0, 20.0, 45.0, 90.0];
/// The true errors that it tries each against.
pub(super) const ODOMETRY_ERRORS: [f32; 6] = [0.0, 5.0, 10.0, 20.0, 45.0, 90.0];

/// What is varied.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Experiment {
    /// Only the scheme and the number of views: Table 2 and Fig. 4.
    #[default]
    Schemes,
    /// The descriptor: Table 1.
    Models,
    /// σ against the true odometry error.
    Odometry,
    /// How often the object turns between views.
    Turning,
    /// The queries' depth noise.
    Noise,
    /// How much of a query is hidden.
    Occlusion,
    /// How far the queries' camera is above or below the library's ring.
    Tilt,
    /// The ring's pitch, for library and queries alike.
    Pitch,
    /// The ring's size.
    Ring,
    /// The wavelet.
    Wavelet,
    /// The number of wavelet levels.
    Levels,
    /// A researcher's own model against ours.
    Own,
}

/// A variation of an experiment's settings.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    /// What sets it apart, in a word or a number.
    pub label: String,
    /// Its place on the experiment's axis, if that is a scale.
    pub x: Option<f32>,
    /// All its settings.
    pub settings: Settings,
}

impl Experiment {
    /// What it varies, with the unit.
    pub fn axis(self) -> &'static str {
        match self {
            Self::Schemes | Self::Models | Self::Own => "Model",
            Self::Odometry => "σ, true odometry error",
            Self::Turning => "Chance of a turn between views (%)",
            Self::Noise => "Depth noise (× Kinect)",
            Self::Occlusion => "Object hidden (%)",
            Self::Tilt => "Camera above the library's ring (°)",
            Self::Pitch => "Pitch of the ring (°)",
            Self::Ring => "Viewpoints on the ring",
            Self::Wavelet => "Wavelet",
            Self::Levels => "Wavelet levels",
        }
    }

    /// A value on its axis, with the unit.
    fn label(self, x: f32) -> String {
        let unit = match self {
            Self::Turning | Self::Occlusion => "%",
            Self::Tilt | Self::Pitch => "°",
            Self::Noise => "×",
            Self::Ring => " viewpoints",
            Self::Levels => " levels",
            _ => "",
        };
        format!("{x}{unit}").replace('-', "−")
    }

    /// Whether its report keeps every mistake, from which confusion matrices and each class's figures follow.
    pub fn keeps_mistakes(self) -> bool {
        matches!(self, Self::Schemes | Self::Own)
    }

    /// Whether it varies something that the learned model does not have, or has fixed.
    pub(super) fn is_about_descriptors(self) -> bool {
        matches!(self, Self::Models | Self::Ring | Self::Wavelet | Self::Levels)
    }

    /// Whether the shipped descriptors are not enough to run it from `base`.
    pub fn needs_meshes(self, base: Settings) -> bool {
        base.needs_meshes() || self.conditions(base).iter().any(|condition| condition.settings.needs_meshes())
    }

    /// Its variations of `base`.
    pub fn conditions(self, base: Settings) -> Vec<Condition> {
        let named = |label: &str, change: &dyn Fn(&mut Settings)| {
            let mut settings = base;
            change(&mut settings);
            Condition { label: label.to_owned(), x: None, settings }
        };
        let scale = |values: &[f32], set: &dyn Fn(&mut Settings, f32)| -> Vec<Condition> {
            let at = |&x: &f32| Condition { x: Some(x), ..named(&self.label(x), &|settings| set(settings, x)) };
            values.iter().map(at).collect()
        };
        let ours = named(base.model_name(), &|_| ());
        let moments = base.moments().unwrap_or_default();
        match self {
            Self::Schemes => vec![ours],
            Self::Own => vec![ours, named("own", &|to| (to.own_model, to.learned) = (true, false))],
            Self::Models => Vec::from_iter(
                Model::VARIANTS
                    .iter()
                    .map(|&model| named(model.into(), &|settings| settings.setup.descriptor = model.descriptor())),
            ),
            Self::Odometry => Vec::from_iter(SIGMAS.into_iter().flat_map(|sigma| {
                ODOMETRY_ERRORS.map(|error| {
                    named(&format!("{sigma}°, {error}°"), &|to| (to.sigma, to.odometry_noise) = (sigma, error))
                })
            })),
            Self::Turning => scale(&[0.0, 10.0, 25.0, 50.0, 100.0], &|settings, x| settings.turning = x),
            Self::Noise => {
                let mut conditions = scale(&[0.0, 0.1, 0.25, 0.5, 1.0], &|settings, x| settings.disturbance.noise = x);
                conditions.push(named("1× in the library too", &|to| {
                    (to.disturbance.noise, to.noisy_library) = (1.0, true)
                }));
                conditions
            }
            Self::Occlusion => scale(&[0.0, 10.0, 25.0, 50.0], &|settings, x| settings.disturbance.occlusion = x),
            Self::Tilt => scale(&[-20.0, -10.0, -5.0, 0.0, 5.0, 10.0, 20.0], &|to, x| to.disturbance.tilt = x),
            Self::Pitch => scale(&[0.0, 15.0, 30.0, 45.0, 60.0], &|settings, x| settings.setup.ring.pitch = x),
            Self::Ring => scale(&[6.0, 12.0, 20.0, 40.0], &|settings, x| settings.setup.ring.size = x as usize),
            Self::Wavelet => Vec::from_iter(Wavelet::VARIANTS.iter().map(|&wavelet| {
                named(wavelet.into(), &|to| {
                    to.setup.descriptor = Descriptor::Wavelet(WaveletMoments { wavelet, ..moments })
                })
            })),
            Self::Levels => scale(&[2.0, 3.0, 4.0, 5.0, 6.0], &|settings, x| {
                settings.setup.descriptor = Descriptor::Wavelet(WaveletMoments { levels: x as usize, ..moments });
            }),
        }
    }
}
