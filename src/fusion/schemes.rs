//! The paper's five ways to fuse views, and ours.

use super::{Calibration, Transition, Trellis};
use crate::first_largest;
use crate::geometry::Azimuth;
use crate::observation::Likelihood;
use serde::{Deserialize, Serialize};

/// σ of Eq. 3 in degrees. The paper gives no value.
pub const DEFAULT_SIGMA: f32 = 10.0;

/// A view, and where the sensor believes that it stood. Only differences between azimuths are used.
#[derive(Debug, Clone, Copy)]
pub struct Observation<'a> {
    /// What the view says.
    pub likelihood: &'a Likelihood,
    /// The sensor's own reading.
    pub azimuth: Azimuth,
}

/// A fusion scheme.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Scheme {
    /// Section 3.1: Viterbi, with moves that must agree with odometry.
    #[default]
    HmmDep,
    /// Section 3.2.1: Viterbi, with all moves equally likely.
    HmmIndep,
    /// Eq. 8: the view with the single likeliest state decides.
    Maxs,
    /// Eq. 9: the view with the least entropy decides.
    Maxc,
    /// Section 4: HMM-dep for two views, and HMM-indep for more.
    Hybrid,
    /// HMM-dep with a sum over poses in place of the maximum, and with views weighed by a [`Calibration`].
    Bayes,
}

/// What a scheme concludes.
#[derive(Debug, Clone, PartialEq)]
pub struct Fused {
    /// The class with the highest score; the first, if several share it.
    pub class: usize,
    /// Each class's log score.
    pub scores: Vec<f32>,
    /// The trellis behind the scores. For MAXS and MAXC it holds the deciding view alone.
    pub trellis: Trellis,
    /// For MAXS and MAXC, the view that decided.
    pub deciding_view: Option<usize>,
}

impl Fused {
    /// The scores as shares that sum to 1. Only a calibrated [`Scheme::Bayes`] makes them probabilities.
    pub fn shares(&self) -> Vec<f32> {
        let best = self.scores[self.class];
        let weights = self.scores.iter().map(|&score| if score == best { 1.0 } else { libm::expf(score - best) });
        let total: f32 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }
}

impl Scheme {
    /// The paper's five.
    pub const PAPER: [Self; 5] = [Self::HmmDep, Self::HmmIndep, Self::Maxs, Self::Maxc, Self::Hybrid];

    /// Its name in a table.
    pub fn label(self) -> &'static str {
        match self {
            Self::HmmDep => "HMM-dep",
            Self::HmmIndep => "HMM-indep",
            Self::Maxs => "MAXS",
            Self::Maxc => "MAXC",
            Self::Hybrid => "Hybrid",
            Self::Bayes => "Bayes",
        }
    }

    /// Fuses views in the order taken, with `sigma` in degrees. `None` if no view saw anything.
    pub fn fuse(self, views: &[Observation], sigma: f32) -> Option<Fused> {
        self.fuse_calibrated(views, sigma, Calibration::FOR_DISTANCES)
    }

    /// The same with a calibration, which only [`Self::Bayes`] uses.
    pub fn fuse_calibrated(self, views: &[Observation], sigma: f32, calibration: Calibration) -> Option<Fused> {
        let seen = views.iter().filter(|view| view.likelihood.is_informative()).count();
        if seen == 0 {
            return None;
        }
        let deciding_view = match self {
            Self::Maxs => Some(first_largest(views.iter().map(|view| view.likelihood.best().1)).0),
            Self::Maxc => Some(first_largest(views.iter().map(|view| -view.likelihood.entropy())).0),
            Self::HmmDep | Self::HmmIndep | Self::Hybrid => None,
            Self::Bayes => return Some(bayes(views, sigma, calibration)),
        };
        let dependent = self == Self::HmmDep || (self == Self::Hybrid && seen <= 2);
        let used = deciding_view.map_or(views, |view| &views[view..=view]);

        let mut trellis = Trellis::new(used[0].likelihood);
        for (from, to) in used.iter().zip(&used[1..]) {
            let viewpoints = to.likelihood.viewpoints();
            let transition = if dependent {
                Transition::dependent(viewpoints, to.azimuth.turn_from(from.azimuth), sigma)
            } else {
                Transition::uniform(viewpoints)
            };
            trellis.extend(transition, to.likelihood);
        }
        let scores = trellis.class_scores();
        Some(Fused { class: first_largest(scores.iter().copied()).0, scores, trellis, deciding_view })
    }
}

fn bayes(views: &[Observation], sigma: f32, calibration: Calibration) -> Fused {
    let seeing = views.iter().filter(|view| view.likelihood.is_informative());
    let mut powers = calibration.powers(&seeing.map(|view| view.azimuth).collect::<Vec<_>>()).into_iter();
    let mut weighed = |view: &Observation| {
        view.likelihood.raised(view.likelihood.is_informative().then(|| powers.next()).flatten().unwrap_or(0.0))
    };
    let mut trellis = Trellis::new(&weighed(&views[0]));
    for [from, to] in views.array_windows() {
        let turn = to.azimuth.turn_from(from.azimuth);
        trellis.extend_summing(Transition::dependent(to.likelihood.viewpoints(), turn, sigma), &weighed(to));
    }
    let scores = trellis.class_sums();
    Fused { class: first_largest(scores.iter().copied()).0, scores, trellis, deciding_view: None }
}
