//! The planners behind one interface, with an account of what each one paid for.

use super::baselines::{evs_pi, random_by_area, random_from_grid};
use super::coverage::Coverage;
use super::olive::{Exploration, olive};
use crate::geometry::ViewSphere;
use serde::{Deserialize, Serialize};

/// A camera on the [`ViewSphere`] around one part. It is all that a planner learns of the part, and each answer comes
/// from that view's RGB-D frame alone.
pub trait Rig {
    /// The view's goodness.
    fn goodness(&mut self, view: usize) -> f32;

    /// A vector of length 1. Its dot product with another is larger the more the two frames look alike.
    fn appearance(&mut self, view: usize) -> Vec<f32>;
}

/// A rig that notes each view that is asked about, so that no planner can read a view without capturing it.
pub(super) struct Ledger<'a> {
    rig: &'a mut dyn Rig,
    captures: Vec<usize>,
}

impl Ledger<'_> {
    fn capture(&mut self, view: usize) -> &mut dyn Rig {
        if !self.captures.contains(&view) {
            self.captures.push(view);
        }
        self.rig
    }

    pub fn goodness(&mut self, view: usize) -> f32 {
        self.capture(view).goodness(view)
    }

    pub fn appearance(&mut self, view: usize) -> Vec<f32> {
        self.capture(view).appearance(view)
    }
}

/// The views of one part that a planner chose.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// The kept views, in the order chosen.
    pub views: Vec<usize>,
    /// Every view that the camera took, kept or not, in the order taken.
    pub captures: Vec<usize>,
}

impl Plan {
    /// Degrees of arc from each capture to the next.
    pub fn travel(&self) -> f32 {
        ViewSphere::travel(self.captures.iter().copied())
    }
}

/// A way to choose views.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Method {
    /// At random from T-LESS's grid, which crowds at the poles: the paper's baseline.
    RandomGrid,
    /// At random, uniformly by area.
    Random,
    /// The best of a random pool, by an estimate from six principal views.
    EvsPi,
    /// Algorithm 1.
    #[default]
    Olive,
    /// Ours: the views that best stand for all others.
    Coverage,
}

impl Method {
    /// Its name for people.
    pub fn label(self) -> &'static str {
        match self {
            Self::RandomGrid => "Random, from the grid",
            Self::Random => "Random, by area",
            Self::EvsPi => "EVS-PI",
            Self::Olive => "OLIVE",
            Self::Coverage => "Coverage",
        }
    }

    /// Whether its choice depends on how goodness is defined.
    pub fn uses_goodness(self) -> bool {
        matches!(self, Self::EvsPi | Self::Olive)
    }

    /// Chooses `budget` of the sphere's candidates for each part, or all of them if there are fewer. Parts get the
    /// seeds `seed`, `seed + 2³²` and so on. Only coverage looks across parts.
    pub fn plan(self, sphere: &ViewSphere, rigs: &mut [impl Rig], budget: usize, seed: u64) -> Vec<Plan> {
        let mut ledgers: Vec<_> = rigs.iter_mut().map(|rig| Ledger { rig, captures: Vec::new() }).collect();
        let mut each = |choose: &dyn Fn(&mut Ledger, u64) -> Vec<usize>| -> Vec<Vec<usize>> {
            ledgers
                .iter_mut()
                .zip(0_u64..)
                .map(|(ledger, part)| choose(ledger, seed.wrapping_add(part << 32)))
                .collect()
        };
        let chosen = match self {
            Self::RandomGrid => each(&|_, seed| random_from_grid(sphere, budget, seed)),
            Self::Random => each(&|_, seed| random_by_area(sphere, budget, seed)),
            Self::EvsPi => each(&|ledger, seed| evs_pi(sphere, budget, seed, |view| ledger.goodness(view))),
            Self::Olive => each(&|ledger, seed| {
                let steps = olive(sphere, budget, seed, |view| ledger.goodness(view));
                Exploration::after(&steps).kept.iter().map(|step| step.view).collect()
            }),
            Self::Coverage => Coverage::default().choose(sphere, &mut ledgers, budget, seed),
        };
        let close = |(mut ledger, views): (Ledger, Vec<usize>)| {
            // A kept view has to be taken even if the planner chose it blind.
            for view in super::short_tour(sphere, &views) {
                ledger.capture(view);
            }
            Plan { views, captures: ledger.captures }
        };
        ledgers.into_iter().zip(chosen).map(close).collect()
    }
}
