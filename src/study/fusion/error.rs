//! Why a study cannot run.

use super::Protocol;
use crate::formats::ArrayError;
use crate::recognition::TrainedOn;
use std::ops::RangeInclusive;

/// The cause, and how to mend it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum StudyError {
    /// A setting is outside its range.
    #[error("{setting} must be a number from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// Its name on the command line.
        setting: &'static str,
        /// What it may be.
        range: RangeInclusive<f32>,
    },
    /// There is nothing to compare.
    #[error(
        "a study needs at least two readable meshes laid out as class/[train|test/]mesh{}",
        first_skipped.as_ref().map(|reason| format!(". The first that was skipped: {reason}")).unwrap_or_default()
    )]
    TooFewMeshes {
        /// Why a mesh was skipped, if any was.
        first_skipped: Option<String>,
    },
    /// The protocol leaves no queries or no library.
    #[error("{}; use leave-one-out instead", match .0 {
        Protocol::Validation => "validation needs at least two training meshes in every class",
        _ => "the split needs readable meshes in both class/train and class/test folders",
    })]
    EmptySplit(Protocol),
    /// Only descriptors were given, and others are needed.
    #[error("these settings change how views are taken or described, so they need the meshes; give a collection")]
    NeedsMeshes,
    /// The learned model has a fixed ring and no descriptor.
    #[error("the learned model has a ring of 20 and no descriptor, so this experiment or ring is for the other models")]
    NotForLearned,
    /// The learned model cannot name some of the collection's classes.
    #[error("the learned model knows only the classes {0}; use another model for this collection")]
    UnknownClasses(String),
    /// It would be scored on objects that it learned from.
    #[error(transparent)]
    TrainedOn(#[from] TrainedOn),
    /// The experiment on a researcher's model was given none.
    #[error("the experiment `own` needs an .npz file with descriptors or scores")]
    NoOwnModel,
    /// An `.npz` file could not be read.
    #[error(transparent)]
    Array(#[from] ArrayError),
    /// An `.npz` file's arrays do not fit each other or the study.
    #[error("{0}")]
    OwnModel(String),
}
