//! Our own study: how the learned model, `bayes` and the `active` policy fare on objects that they never learned from.
//!
//! An [`Examiner`] turns each object into a record, in any order and on any thread, and a [`Report`] adds them up.

mod confidence;
mod examiner;
mod figures;
mod records;
mod report;
mod tables;

pub use confidence::{Guess, auroc, calibration_error};
pub use examiner::{Examiner, Record, Visit};
pub use records::Records;
pub use report::Report;
