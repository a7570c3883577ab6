//! Why a study cannot run.

use super::MAX_PARTS;

/// The cause, and how to mend it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum StudyError {
    /// There is nothing to detect.
    #[error(
        "the study needs at least one readable mesh, a file for each part{}",
        first_skipped.as_ref().map(|reason| format!(". The first that was skipped: {reason}")).unwrap_or_default()
    )]
    NoParts {
        /// Why a mesh was skipped, if any was.
        first_skipped: Option<String>,
    },
    /// There are more meshes than [`MAX_PARTS`].
    #[error("there are {0} meshes, and the study takes at most {MAX_PARTS}, a file for each part; choose fewer")]
    TooManyParts(usize),
    /// A count is outside its range.
    #[error("{setting} must be from 1 to {most}")]
    OutOfRange {
        /// What is counted.
        setting: &'static str,
        /// The largest value allowed.
        most: usize,
    },
    /// The settings ask for nothing.
    #[error("there is nothing to compute; choose Table 1, or a planner and a budget")]
    NothingToDo,
    /// Someone else's plan cannot be used.
    #[error("the plan cannot be used: {0}")]
    OwnPlan(String),
}
