//! The second unit of work: draw an object's views, match them once, and fuse them under every condition.

use super::{MAX_VIEWS, Mistake, Settings, cells};
use crate::fusion::{Observation, Scheme, odometry};
use crate::geometry::Azimuth;
use crate::observation::{Index, Likelihood};
use crate::planning::Policy;
use crate::random::generator;
use crate::recognition::Profile;
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// What is known about each of an object's views.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Evidence {
    /// Descriptors, and the gallery's objects that they may not be matched with.
    Codes {
        #[serde(with = "serde_bytes")]
        codes: Vec<u8>,
        left_out: Vec<u32>,
    },
    /// A weight for every state.
    Scores(#[serde(with = "crate::packed")] Vec<f32>),
}

/// An object to be recognised.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// Its place among the queries.
    pub object: u32,
    /// Its label, from which its draws are seeded.
    pub id: String,
    pub class: usize,
    pub evidence: Evidence,
}

/// How an object fared.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Scored {
    pub object: u32,
    /// For each condition, the wrong verdicts and the cell that each belongs to.
    pub mistakes: Vec<Vec<(u8, Mistake)>>,
    /// Eq. 1 for every view and state, if it was asked for.
    #[serde(with = "crate::packed")]
    pub likelihoods: Vec<f32>,
}

/// One walk around an object. All schemes see the same walks.
struct Walk {
    /// The places of the ring that the views show.
    places: Vec<usize>,
    /// Where the sensor believes that it stood.
    reported: Vec<Azimuth>,
}

impl Walk {
    /// The walks of 1 to 6 views for each run. They depend on nothing but the settings and the object's label, and for
    /// the active policy on what the views show.
    fn all(settings: Settings, id: &str, guide: Option<Guide>) -> Vec<Self> {
        let seeds = (0..settings.runs).map(|run| generator(settings.seed, &format!("run {run} of {id}")).random());
        seeds.flat_map(|seed| (1..=MAX_VIEWS).map(move |views| Self::new(settings, views, seed, guide))).collect()
    }

    fn new(settings: Settings, views: usize, seed: u64, guide: Option<Guide>) -> Self {
        let ring = settings.setup.ring;
        let (mut turns, mut heading) = (generator(seed, "turning"), 0);
        let (mut path, mut places) = (Vec::new(), Vec::new());
        for planned in settings.policy.choose(ring.size, views, &mut generator(seed, "views")) {
            let guide = guide.filter(|_| settings.policy == Policy::Active && !path.is_empty());
            let best = guide.and_then(|(profile, all)| profile.best_place(&observations(all, &places, &path)));
            let stop = best.unwrap_or(planned);
            path.push(ring.viewpoint(stop).azimuth);
            places.push((stop + heading) % ring.size);
            // Both are drawn every time, so that a higher chance only adds turns to those of a lower one.
            let (luck, turned) = (100.0 * turns.random::<f32>(), turns.random_range(0..ring.size as u32));
            heading = if luck < settings.turning { turned as usize } else { heading };
        }
        Self { places, reported: odometry(&path, settings.odometry_noise, &mut generator(seed, "odometry")) }
    }

    fn verdict(&self, scheme: Scheme, (profile, likelihoods): Guide, sigma: f32) -> Option<usize> {
        let views = observations(likelihoods, &self.places, &self.reported);
        scheme.fuse_calibrated(&views, sigma, profile.calibration).map(|fused| fused.class)
    }
}

/// The model's profile, and the likelihood at each place of the ring that has been matched.
type Guide<'a> = (&'a Profile, &'a [Option<Likelihood>]);

fn observations<'a>(all: &'a [Option<Likelihood>], places: &[usize], azimuths: &[Azimuth]) -> Vec<Observation<'a>> {
    let likelihood = |place: usize| all[place].as_ref().expect("every place on a walk was matched");
    places
        .iter()
        .zip(azimuths)
        .map(|(&place, &azimuth)| Observation { likelihood: likelihood(place), azimuth })
        .collect()
}

impl Query {
    /// Scores the object under conditions that share a search.
    pub fn score(&self, index: &Index, conditions: &[Settings], profile: &Profile, keep_likelihoods: bool) -> Scored {
        let viewpoints = conditions[0].setup.ring.size;
        let walk = |guide| conditions.iter().map(|&settings| Walk::all(settings, &self.id, guide)).collect::<Vec<_>>();
        let is_active = conditions.iter().any(|settings| settings.policy == Policy::Active);
        let (blind, mut wanted) = (walk(None), vec![keep_likelihoods || is_active; viewpoints]);
        blind.iter().flatten().flat_map(|walk| &walk.places).for_each(|&place| wanted[place] = true);
        let likelihoods = self.likelihoods(index, &wanted);
        let guide = (profile, likelihoods.as_slice());
        let walks = if is_active { walk(Some(guide)) } else { blind };

        let mut mistakes: Vec<Vec<(u8, Mistake)>> = Vec::new();
        for (settings, own) in conditions.iter().zip(&walks) {
            let same_views = walks[0].iter().map(|walk| &walk.places).eq(own.iter().map(|walk| &walk.places));
            let mut found = Vec::new();
            for (cell, (scheme, views)) in (0..).zip(cells()) {
                let ignores_odometry = matches!(scheme, Scheme::HmmIndep | Scheme::Maxs | Scheme::Maxc);
                if let Some(first) = mistakes.first().filter(|_| same_views && ignores_odometry) {
                    found.extend(first.iter().filter(|(other, _)| *other == cell));
                    continue;
                }
                let runs = own.iter().filter(|walk| walk.places.len() == views);
                let verdicts = runs.map(|walk| walk.verdict(scheme, guide, settings.sigma));
                let mut wrong: Vec<_> = verdicts.filter(|&verdict| verdict != Some(self.class)).collect();
                wrong.sort_unstable();
                found.extend(wrong.chunk_by(PartialEq::eq).map(|same| {
                    (
                        cell,
                        Mistake { object: self.object, taken_for: same[0].map(|c| c as u32), runs: same.len() as u32 },
                    )
                }));
            }
            mistakes.push(found);
        }
        let kept = likelihoods.iter().flatten().filter(|_| keep_likelihoods).flat_map(Likelihood::logs);
        Scored { object: self.object, mistakes, likelihoods: kept.map(|&log| libm::expf(log)).collect() }
    }

    /// Eq. 1 at each wanted place of the ring.
    fn likelihoods(&self, index: &Index, wanted: &[bool]) -> Vec<Option<Likelihood>> {
        let viewpoints = wanted.len();
        let places = (0..viewpoints).filter(|&place| wanted[place]);
        let found: Vec<Likelihood> = match &self.evidence {
            Evidence::Codes { codes, left_out } => {
                let length = codes.len() / viewpoints;
                let views: Vec<&[u8]> = places.map(|place| &codes[place * length..][..length]).collect();
                let nearest = index.search(&views, left_out);
                views.iter().zip(nearest).map(|(view, nearest)| index.likelihood(view, &nearest)).collect()
            }
            Evidence::Scores(scores) => {
                let states = scores.len() / viewpoints;
                let view = |place: usize| scores[place * states..][..states].iter().copied();
                places.map(|place| Likelihood::from_weights(viewpoints, view(place))).collect()
            }
        };
        let mut found = found.into_iter();
        wanted.iter().map(|&wanted| if wanted { found.next() } else { None }).collect()
    }
}
