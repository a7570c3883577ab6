//! The coding exercises: what a student's JavaScript is given, and how its output is scored.
//!
//! `www/sandbox.js` runs the code. It gets no labels, and returns only its decisions.

use super::sample::{Conditions, Sample, percentage};
use crate::fusion::{DEFAULT_SIGMA, Scheme};
use serde::{Deserialize, Serialize};

/// The views that a fusion rule gets.
const VIEWS: usize = 3;

/// The function that a student writes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Task {
    /// `distance(a, b)`, which decides each query's nearest view.
    Distance,
    /// `fuse(views)`, which decides each visit's class.
    Fuse,
}

/// Code to run in the sandbox, with its data.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Job {
    /// What the code has to define.
    pub task: Task,
    /// The student's text.
    pub code: String,
    /// For a distance, (objects, viewpoints, values); for fusion, (visits, views, classes, viewpoints).
    pub shape: Vec<u32>,
    /// Descriptors, or Eq. 1's values, in that shape.
    #[serde(with = "crate::packed")]
    pub numbers: Vec<f32>,
    /// For a distance, the place of each object's query on the ring; for fusion, each view's turn in degrees.
    #[serde(with = "crate::packed")]
    pub places: Vec<f32>,
}

impl Task {
    pub(super) const NAMED: [(&str, Self); 2] = [("distance", Self::Distance), ("fuse", Self::Fuse)];

    pub(super) fn job(self, code: &str, sample: &Sample) -> Job {
        let (library, viewpoints) = (&sample.library, sample.library.setup.ring.size);
        let (shape, numbers, places) = match self {
            Self::Distance => (
                vec![library.objects.len(), viewpoints, library.setup.descriptor.length()],
                sample.values().collect(),
                sample.queries().iter().map(|queries| queries[0].place as f32).collect(),
            ),
            Self::Fuse => {
                let (mut numbers, mut turns) = (Vec::new(), Vec::new());
                for visit in sample.visits(VIEWS) {
                    numbers
                        .extend(visit.views.iter().flat_map(|view| view.likelihood.logs()).map(|&log| libm::expf(log)));
                    turns.push(0.0);
                    turns.extend(visit.path().array_windows().map(|[from, to]| to.turn_from(*from)));
                }
                (vec![turns.len() / VIEWS, VIEWS, library.classes.len(), viewpoints], numbers, turns)
            }
        };
        Job {
            task: self,
            code: code.to_owned(),
            shape: shape.into_iter().map(|size| size as u32).collect(),
            numbers,
            places,
        }
    }

    /// The recall of the sandbox's decisions: nearest objects for a distance, and classes for fusion.
    pub(super) fn score(self, decisions: &[u32], sample: &Sample) -> f32 {
        let objects = &sample.library.objects;
        let decision = |case: usize| decisions.get(case).map(|&decision| decision as usize);
        match self {
            Self::Distance => percentage(objects.iter().enumerate().map(|(query, entry)| {
                let nearest = decision(query).filter(|&object| object != query).and_then(|object| objects.get(object));
                nearest.is_some_and(|nearest| nearest.class == entry.class)
            })),
            Self::Fuse => {
                percentage(sample.visits(VIEWS).enumerate().map(|(case, visit)| decision(case) == Some(visit.class)))
            }
        }
    }

    /// The recall of the paper's methods on the same cases. A goal's `paper` is the first.
    pub(super) fn references(self, sample: &Sample) -> Vec<(&'static str, f32)> {
        match self {
            Self::Distance => {
                let objects = sample.library.objects.iter().zip(sample.queries());
                let verdicts = objects.map(|(entry, queries)| queries[0].likelihood.best().0.class == entry.class);
                vec![("Canberra", percentage(verdicts))]
            }
            Self::Fuse => {
                let conditions = Conditions { views: VIEWS, sigma: DEFAULT_SIGMA, error: 0.0 };
                let schemes = [Scheme::HmmIndep, Scheme::HmmDep, Scheme::Maxs, Scheme::Maxc];
                schemes.map(|scheme| (scheme.label(), sample.recall(scheme, conditions))).into()
            }
        }
    }
}

/// What the sandbox reports: decisions, or why there are none.
#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Outcome {
    Decisions(Vec<u32>),
    Error(String),
}
