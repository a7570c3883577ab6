//! The choices behind a verdict, shared by the page and the command line so that a seed means the same in both.

use super::{Family, Profile, Recogniser, Sighting, Verdict};
use crate::fusion::{DEFAULT_SIGMA, Observation, Scheme, odometry};
use crate::geometry::{Azimuth, Object, Viewpoint};
use crate::observation::Scale;
use crate::planning::Policy;
use crate::random::generator;
use serde::{Deserialize, Serialize};

/// How many views are taken unless the person says otherwise: the most that the paper fuses.
pub const DEFAULT_VIEWS: usize = 6;
/// The `active` policy stops sooner at this confidence, once it has [`FEWEST_VIEWS`].
pub const SURE: f32 = 0.95;
/// One or two views of an unknown object too often pass for furniture.
pub const FEWEST_VIEWS: usize = 3;

/// How views are chosen and fused.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// The order of views.
    pub policy: Policy,
    /// How they are fused.
    pub scheme: Scheme,
    /// σ of Eq. 3: how many degrees of odometry error the model allows for.
    pub sigma: f32,
    /// How many degrees of error each move truly has, as a standard deviation.
    pub odometry_noise: f32,
    /// Decides the views and the errors.
    pub seed: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self { policy: Policy::Active, scheme: Scheme::Bayes, sigma: DEFAULT_SIGMA, odometry_noise: 0.0, seed: 0 }
    }
}

impl Settings {
    /// The same with the paper's random views and HMM-dep.
    pub fn as_in_the_paper(self) -> Self {
        Self { policy: Policy::Random, scheme: Scheme::HmmDep, ..self }
    }

    /// The same with the policy and scheme that suit a model: the paper's for the paper's, and ours for the others.
    pub fn suiting(self, profile: &Profile) -> Self {
        let ours = Self { policy: Policy::Active, scheme: Scheme::Bayes, ..self };
        if profile.family == Family::Paper { self.as_in_the_paper() } else { ours }
    }

    /// Fuses views in the order taken. `None` if none of them saw anything.
    pub fn verdict<'a>(&self, profile: &Profile, sightings: impl IntoIterator<Item = &'a Sighting>) -> Option<Verdict> {
        let sightings: Vec<_> = sightings.into_iter().collect();
        let strangeness: Vec<f32> = sightings.iter().filter_map(|sighting| sighting.strangeness).collect();
        if sightings.len() > 1 && sightings.iter().any(|sighting| !sighting.is_posed) {
            return profile.independent_verdict(self.scheme, &Sighting::as_commanded(sightings), &strangeness);
        }
        // Calibration says nothing about other pitches, or about odometry that is worse than it allowed for.
        let calibrated = profile.experience.is_some()
            && self.scheme == Scheme::Bayes
            && self.sigma == DEFAULT_SIGMA
            && self.odometry_noise <= self.sigma
            && sightings.iter().all(|sighting| profile.knows_pitch(sighting.viewpoint.elevation));
        let verdict = profile.verdict(self.scheme, self.sigma, &self.observations(sightings), &strangeness)?;
        Some(Verdict { calibrated, ..verdict })
    }

    /// The views as the sensor knows them: with the azimuths that its odometry reports.
    pub fn observations<'a>(&self, sightings: impl IntoIterator<Item = &'a Sighting>) -> Vec<Observation<'a>> {
        let (path, likelihoods): (Vec<Azimuth>, Vec<_>) =
            sightings.into_iter().map(|sighting| (sighting.viewpoint.azimuth, &sighting.likelihood)).unzip();
        let reported = odometry(&path, self.odometry_noise, &mut generator(self.seed, "odometry"));
        likelihoods.into_iter().zip(reported).map(|(likelihood, azimuth)| Observation { likelihood, azimuth }).collect()
    }

    /// The policy's next viewpoint on the ring, on a walk that is meant to have `count` views. `None` if none is left.
    pub fn next_view<'a>(
        &self,
        profile: &Profile,
        sightings: impl IntoIterator<Item = &'a Sighting>,
        count: usize,
    ) -> Option<Viewpoint> {
        let (ring, taken): (_, Vec<_>) = (profile.ring, sightings.into_iter().collect());
        if self.policy == Policy::Active && !taken.is_empty() {
            return profile.best_place(&Sighting::as_commanded(taken)).map(|place| ring.viewpoint(place));
        }
        let planned =
            [count, ring.size].map(|count| self.policy.choose(ring.size, count, &mut generator(self.seed, "views")));
        let mut planned = planned.concat().into_iter().map(|place| ring.viewpoint(place));
        planned.find(|&viewpoint| taken.iter().all(|sighting| sighting.viewpoint != viewpoint))
    }

    /// The next of `count` views. Without a count there are [`DEFAULT_VIEWS`], or fewer if the policy is active and sure.
    pub fn next_of(&self, profile: &Profile, taken: &[&Sighting], count: Option<usize>) -> Option<Viewpoint> {
        let most = count.unwrap_or(DEFAULT_VIEWS);
        let done = taken.len() >= most || (count.is_none() && self.is_sure(profile, taken.iter().copied()));
        if done { None } else { self.next_view(profile, taken.iter().copied(), most) }
    }

    /// Takes the views that [`Self::next_of`] asks for.
    pub fn observe(
        &self,
        recogniser: &Recogniser,
        object: &Object,
        scale: Scale,
        count: Option<usize>,
    ) -> Vec<Sighting> {
        let mut sightings = Vec::new();
        while let Some(viewpoint) = self.next_of(recogniser.profile(), &Vec::from_iter(&sightings), count) {
            sightings.push(recogniser.look(object, scale, viewpoint));
        }
        sightings
    }

    /// Whether the active policy would stop here.
    pub fn is_sure<'a>(&self, profile: &Profile, sightings: impl IntoIterator<Item = &'a Sighting>) -> bool {
        let sightings: Vec<_> = sightings.into_iter().collect();
        let bayes = Self { scheme: Scheme::Bayes, ..*self };
        self.policy == Policy::Active
            && sightings.len() >= FEWEST_VIEWS
            && bayes.verdict(profile, sightings).and_then(|verdict| verdict.confidence()) >= Some(SURE)
    }
}

impl Sighting {
    /// Views with the azimuths that the sensor was told to go to, which is what a policy plans with.
    pub fn as_commanded<'a>(sightings: impl IntoIterator<Item = &'a Self>) -> Vec<Observation<'a>> {
        let view = |it: &'a Self| Observation { likelihood: &it.likelihood, azimuth: it.viewpoint.azimuth };
        sightings.into_iter().map(view).collect()
    }
}
