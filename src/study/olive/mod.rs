//! The experiments of the OLIVE paper: does a view's goodness matter (Table 1, Fig. 2), and which planner's views
//! train the best detector (Table 2)? See `docs/olive-study.md`.
//!
//! A [`Run`] turns [`Settings`] on a [`PartSet`] into stages of independent [`Task`]s, which any [`Bench`] can do,
//! and their outcomes into a [`Report`]. A result does not depend on who did the work or when.

mod cross_check;
mod error;
mod figures;
mod findings;
mod own;
pub mod paper;
mod parts;
mod report;
mod run;
mod settings;
mod survey;
mod tables;
mod work;

pub use cross_check::CrossCheck;
pub use error::StudyError;
pub use own::OwnPlan;
pub use parts::{BuiltinSet, MAX_PARTS, PartSet, SMALLEST_SIZE};
pub use report::{Cell, Contrast, Report};
pub use run::{Run, Stage};
pub use settings::{Arm, Level, Planner, Settings};
pub use work::{Bench, Outcome, Task};

/// Where the results on T-LESS lie within `static/`. [`Report::from_json`] reads them.
pub const SHIPPED_REPORT: &str = "studies/olive-tless.json";
/// Where torchvision's results on T-LESS lie within `static/`. [`CrossCheck::from_json`] reads them.
pub const SHIPPED_CROSS_CHECK: &str = "studies/olive-faster-rcnn.json";
