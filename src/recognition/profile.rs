//! From what each view says to a verdict, and to the next view. None of it needs the model itself, so the page does it
//! on its own thread.

use super::Experience;
use crate::first_largest;
use crate::fusion::{Calibration, Fused, Observation, Scheme};
use crate::geometry::{Azimuth, Ring};
use crate::observation::Likelihood;
use crate::planning::{Redundancy, expected_gains};
use crate::sensor::CapturedView;
use serde::{Deserialize, Serialize};

/// A kind of observation model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    /// One whose likelihoods are meant as probabilities.
    Learned,
    /// The paper's nearest views on one ring.
    Paper,
    /// Nearest views of a person's specimens.
    Taught,
}

/// What fusion and the policies need to know of a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// Its classes' names, sorted.
    pub classes: Vec<String>,
    /// The class of each chain of viewpoints. A taught library has many chains a class, and other models have one.
    pub chains: Vec<usize>,
    /// Each chain's viewpoints.
    pub ring: Ring,
    /// What validation has shown, if the model was validated.
    pub experience: Option<Experience>,
    /// The experience's calibration, or else a guess.
    pub calibration: Calibration,
    /// Its kind.
    pub family: Family,
}

/// What the views add up to.
#[derive(Debug, Clone, PartialEq)]
pub struct Verdict {
    /// The likeliest class, which is the answer unless the object is unknown.
    pub nearest: usize,
    /// Whether the object is of none of the classes.
    pub unknown: bool,
    /// Each class's share of 1, if the object is of one of them.
    pub shares: Vec<f32>,
    /// Whether the shares are probabilities that validation has borne out. Otherwise they only rank the classes.
    pub calibrated: bool,
    /// Each class's best chain.
    pub chains: Vec<usize>,
    /// The scheme's result, in which each chain counts as a class.
    pub fused: Fused,
}

impl Verdict {
    /// The class, unless the object is unknown.
    pub fn class(&self) -> Option<usize> {
        (!self.unknown).then_some(self.nearest)
    }

    /// How often such a verdict is right, if that is known.
    pub fn confidence(&self) -> Option<f32> {
        (self.calibrated && !self.unknown).then(|| self.shares[self.nearest])
    }
}

impl Profile {
    /// For a model with one chain a class.
    pub fn new(classes: Vec<String>, ring: Ring, experience: Option<Experience>, family: Family) -> Self {
        let guess = if family == Family::Learned { Calibration::FOR_PROBABILITIES } else { Calibration::FOR_DISTANCES };
        let calibration = experience.as_ref().map_or(guess, |experience| experience.calibration);
        Self { chains: (0..classes.len()).collect(), classes, ring, experience, calibration, family }
    }

    /// Whether the model was made for views from this pitch.
    pub fn knows_pitch(&self, pitch: f32) -> bool {
        if self.family == Family::Paper {
            pitch == self.ring.pitch
        } else {
            CapturedView::FAMILIAR_PITCHES.contains(&pitch)
        }
    }

    /// Fuses views, given the strangeness of those that have one. `None` if no view saw anything. Whether the
    /// shares are calibrated is for [`super::Settings::verdict`] to say.
    pub fn verdict(&self, scheme: Scheme, sigma: f32, views: &[Observation], strangeness: &[f32]) -> Option<Verdict> {
        let fused = scheme.fuse_calibrated(views, sigma, self.calibration)?;
        Some(self.conclude(fused, strangeness))
    }

    /// The same for views whose azimuths are unknown. Every move is equally likely, and the views are taken to lie all
    /// around and to repeat nothing. No validation has borne that out, so the shares only rank the classes.
    pub fn independent_verdict(&self, scheme: Scheme, views: &[Observation], strangeness: &[f32]) -> Option<Verdict> {
        let around = Ring { size: views.len(), ..self.ring }.viewpoints();
        let views: Vec<_> =
            views.iter().zip(around).map(|(view, at)| Observation { azimuth: at.azimuth, ..*view }).collect();
        let fused =
            scheme.fuse_calibrated(&views, f32::INFINITY, Calibration { correlation: 0.0, ..self.calibration })?;
        Some(self.conclude(fused, strangeness))
    }

    fn conclude(&self, fused: Fused, strangeness: &[f32]) -> Verdict {
        let chains = self.best_chains(&fused.scores);
        let chain_shares = fused.shares();
        let total: f32 = chains.iter().map(|&chain| chain_shares[chain]).sum();
        Verdict {
            nearest: self.chains[fused.class],
            unknown: self.experience.as_ref().is_some_and(|experience| experience.is_unknown(strangeness)),
            shares: chains.iter().map(|&chain| chain_shares[chain] / total).collect(),
            calibrated: false,
            chains,
            fused,
        }
    }

    /// A view's likelihood with each class's best chain standing for the class.
    pub fn by_class(&self, likelihood: &Likelihood) -> Likelihood {
        let chains = self.best_chains(&likelihood.class_logs().collect::<Vec<_>>());
        let logs: Vec<f32> = chains.into_iter().flat_map(|chain| likelihood.of_class(chain)).copied().collect();
        Likelihood::from_logits(likelihood.viewpoints(), &logs)
    }

    /// For each class, the chain with the highest of some scores.
    fn best_chains(&self, scores: &[f32]) -> Vec<usize> {
        let mut best: Vec<Option<usize>> = vec![None; self.classes.len()];
        for (chain, &class) in self.chains.iter().enumerate() {
            best[class] = best[class].filter(|&other| scores[other] >= scores[chain]).or(Some(chain));
        }
        best.into_iter().map(|chain| chain.expect("every class has a chain")).collect()
    }

    /// What a view from each place of the ring is expected to add. The ring's zero is the sensor's, not the object's.
    pub fn gains(&self, views: &[Observation]) -> Vec<f32> {
        let candidates: Vec<Azimuth> = self.ring.viewpoints().map(|viewpoint| viewpoint.azimuth).collect();
        let discernment = self.experience.as_ref().map(|experience| &experience.discernment);
        let redundancy = if self.family == Family::Learned { Redundancy::NARROW } else { Redundancy::WIDE };
        expected_gains(views, &candidates, self.calibration, redundancy, discernment)
    }

    /// The place with the highest gain, unless every place has been visited.
    pub fn best_place(&self, views: &[Observation]) -> Option<usize> {
        let (place, gain) = first_largest(self.gains(views));
        (gain > 0.0).then_some(place)
    }
}
