//! The units of work. Tasks and outcomes serialise, and a bench keeps nothing from one task to the next.

use super::survey::{Choice, choose};
use super::{Arm, Cell, PartSet};
use crate::detection::{Detector, Examples, Part, Query, Studio, Truth, average_precisions, coco_archive};
use crate::geometry::{Camera, ViewSphere};
use crate::planning::Simulator;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// An arm in one run, by the run's seed.
pub(super) type Attempt = (Arm, u64);

/// Something for a [`Bench`] to do.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Task(pub(super) Work);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Work {
    Plan { parts: Range<usize>, attempts: Vec<Attempt> },
    Query { part: usize },
    Augment { part: usize, views: Vec<usize>, seed: u64 },
    Score { attempt: Attempt, examples: Vec<Vec<Examples>>, queries: Vec<Vec<Query>> },
}

/// What came of a [`Task`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome(pub(super) Done);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Done {
    /// Keyed by attempt and part.
    Planned(Vec<((Attempt, usize), Choice)>),
    Queried {
        part: usize,
        queries: Vec<Query>,
    },
    /// Keyed by part and view.
    Augmented(Vec<((usize, usize), Examples)>),
    Scored {
        attempt: Attempt,
        precisions: Vec<f64>,
    },
}

/// What a worker needs for any task of a run.
#[derive(Debug, Clone)]
pub struct Bench {
    studio: Studio,
    set: PartSet,
    sphere: ViewSphere,
}

impl Bench {
    /// `set` must be the one that the run was given.
    pub fn new(studio: Studio, set: PartSet) -> Self {
        Self { studio, set, sphere: ViewSphere::default() }
    }

    /// Does a task.
    pub fn perform(&self, task: Task) -> Outcome {
        let Self { studio, set, sphere } = self;
        Outcome(match task.0 {
            Work::Plan { parts, attempts } => {
                let simulator = |part: &Part| Simulator::new(part.object.clone(), part.size, Camera::DISTANCE);
                let mut simulators: Vec<_> = set.parts[parts.clone()].iter().map(simulator).collect();
                let plan = |attempt @ (arm, seed): Attempt| {
                    let seed = seed.wrapping_add((parts.start as u64) << 32);
                    let choices = choose(sphere, &mut simulators, studio.network(), arm, seed);
                    parts.clone().map(move |part| (attempt, part)).zip(choices)
                };
                Done::Planned(attempts.into_iter().flat_map(plan).collect())
            }
            Work::Query { part } => Done::Queried {
                part,
                queries: sphere.queries().map(|view| studio.query(&set.parts[part], view)).collect(),
            },
            Work::Augment { part, views, seed } => {
                let examples =
                    |view| ((part, view), studio.examples(&set.parts[part], ViewSphere::viewpoint(view), seed));
                Done::Augmented(views.into_iter().map(examples).collect())
            }
            Work::Score { attempt, examples, queries } => {
                let detector =
                    Detector::learn(&examples.iter().map(|views| views.iter().collect()).collect::<Vec<_>>());
                let labelled =
                    queries.iter().enumerate().flat_map(|(class, all)| all.iter().map(move |query| (class, query)));
                let scenes = labelled
                    .map(|(class, query)| (Truth { class, bounds: query.truth }, detector.detect(&query.regions)));
                Done::Scored { attempt, precisions: average_precisions(queries.len(), scenes) }
            }
        })
    }

    /// The scenes that a cell's first detector learnt from, in COCO format. `seed` is that of the settings.
    pub fn training_archive(&self, cell: &Cell, seed: u64) -> Vec<u8> {
        let kept =
            cell.first_plan.iter().enumerate().flat_map(|(part, views)| views.iter().map(move |&view| (part, view)));
        let scenes = kept.flat_map(|(part, view)| {
            let scenes = self.studio.training_scenes(&self.set.parts[part], ViewSphere::viewpoint(view), seed);
            scenes.map(move |scene| (part, scene))
        });
        coco_archive(&self.set.names(), scenes)
    }

    /// The query scenes, in COCO format.
    pub fn query_archive(&self) -> Vec<u8> {
        let scenes = self.set.parts.iter().enumerate().flat_map(|(class, part)| {
            self.sphere.queries().map(move |view| (class, self.studio.query_scene(part, view)))
        });
        coco_archive(&self.set.names(), scenes)
    }
}
