//! Units of work and their outcomes. Both serialise, so a thread or a Web Worker can do any of them in any order, and
//! a stored outcome can stand in for doing the work again.

use super::describe::{Description, describe};
use super::score::{Query, Scored};
use super::summary::Tally;
use super::{Capture, Gallery, Settings, Summary};
use crate::formats::{Files, Member, Skipped};
use crate::geometry::UpAxis;
use crate::observation::Index;
use crate::recognition::Profile;
use crate::study::statistics::RESAMPLES;
use serde::{Deserialize, Serialize};

/// A fraction of a second of work.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Task(pub(super) Work);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Work {
    Describe { members: Vec<(usize, Member, Vec<Capture>)>, up: Option<UpAxis>, seed: u64 },
    FindDuplicates(Vec<u32>),
    Score { queries: Vec<Query>, conditions: Vec<Settings>, profile: Profile, keep_likelihoods: bool },
    Summarise { place: [usize; 2], tally: Tally },
}

/// What a [`Task`] gave.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome(pub(super) Done);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) enum Done {
    Described(Vec<(usize, Result<Vec<Description>, Skipped>)>),
    Duplicates(Vec<(u32, Vec<u32>)>),
    Scored(Vec<Scored>),
    Summarised { place: [usize; 2], summary: Summary },
}

/// What a thread or worker needs for the tasks of one stage.
pub struct Bench {
    gallery: Gallery,
    index: Index,
}

impl Bench {
    /// Lays out a stage's gallery for search.
    pub fn new(gallery: Gallery) -> Self {
        Self { index: gallery.index(), gallery }
    }

    /// Does a task. `files` holds the collection, and is not touched by a study of descriptors.
    pub fn perform(&self, task: Task, files: &mut dyn Files) -> Outcome {
        Outcome(match task.0 {
            Work::Describe { members, up, seed } => {
                Done::Described(Vec::from_iter(members.into_iter().map(|(place, member, captures)| {
                    (place, member.load(files, up).map(|object| describe(&object, &member.label, &captures, seed)))
                })))
            }
            Work::FindDuplicates(objects) => Done::Duplicates(
                objects.into_iter().map(|object| (object, self.gallery.duplicates(&self.index, object))).collect(),
            ),
            Work::Score { queries, conditions, profile, keep_likelihoods } => Done::Scored(
                queries.iter().map(|query| query.score(&self.index, &conditions, &profile, keep_likelihoods)).collect(),
            ),
            Work::Summarise { place, tally } => Done::Summarised { place, summary: tally.summarise(RESAMPLES) },
        })
    }
}
