//! What a link or a saved file holds. `docs/sharing.md` specifies both formats.
//!
//! A [`Project`] is everything that a person has chosen, and nothing that can be computed from it. Each page's share of
//! it is one link, and a project file is those links followed by the files that they name.

mod address;
mod anonymous;
mod file;
mod form;
mod link;
mod mark;
mod pages;
mod panel;
mod studies;
mod supplement;

pub use address::Address;
pub use anonymous::{without_remarks, without_source};
pub use file::{CARRIER_ID, Contents, EXTENSION, MAX_HEADER_BYTES, ProjectError, is_project_name};
pub use link::{Damage, Project};
pub use mark::FileMark;
pub use pages::{ExploreState, Eye, Goal, ObjectState, Origin, RecogniseState, RobotState};
pub use panel::{Control, Page, Panel, Selection};
pub use studies::{FusionState, MatrixState, OliveState, Runs};
pub use supplement::{Disguise, Supplement};
