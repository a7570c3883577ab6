//! The experiments of Papadakis (2017), and those that it leaves as future work.
//!
//! A [`Run`] turns [`Request`]s on a [`Roster`] into stages of independent [`Task`]s, and their outcomes into
//! [`Report`]s. Every draw is seeded by the object's label, so a result does not depend on who did the work or when.

mod arrays;
mod describe;
mod error;
mod experiment;
mod figures;
mod findings;
mod gallery;
mod learned;
mod own;
pub mod paper;
mod report;
mod reporting;
mod roster;
mod run;
mod score;
mod settings;
mod shipped;
mod stages;
mod summary;
mod tables;
mod work;

pub use arrays::views_npz;
pub use error::StudyError;
pub use experiment::{Condition, Experiment};
pub use gallery::Gallery;
pub use own::OwnModel;
pub use report::{Duplicates, Report, Request};
pub use roster::Roster;
pub use run::{Run, Stage};
pub use settings::{Capture, Protocol, Settings};
pub use shipped::shipped;
pub use summary::{Cell, Lead, Mistake, RIVALS, Summary};
pub use tables::Measure;
pub use work::{Bench, Outcome, Task};

use crate::fusion::Scheme;
use strum::VariantArray;

/// The most views that are fused.
pub const MAX_VIEWS: usize = 6;

/// The numbers of views that a sweep shows: where the paper has HMM-dep ahead, and its last.
pub const SHOWN_VIEWS: [usize; 2] = [2, MAX_VIEWS];

/// The scheme and number of views of each cell of Table 2, row by row.
fn cells() -> impl Iterator<Item = (Scheme, usize)> {
    Scheme::VARIANTS.iter().flat_map(|&scheme| (1..=MAX_VIEWS).map(move |views| (scheme, views)))
}
