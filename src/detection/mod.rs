//! From kept views to a detector and its score: augmentation, a two-stage detector, and mAP. See `docs/detector.md`.
//!
//! A [`Network`] is pre-trained and frozen. A [`Studio`] makes scenes and runs the network on them. A [`Detector`]
//! learns new parts from the result. A [`Trial`] does all of it for one object.

mod bounding_box;
mod coco;
mod detector;
mod judgement;
pub mod network;
mod precision;
pub(crate) mod scene;
mod studio;
mod trial;

pub use bounding_box::{BoundingBox, suppress};
pub use coco::coco_archive;
pub use detector::{Detection, Detector};
pub use judgement::Gov;
pub use network::{Network, Regions, WeightsError};
pub use precision::{MATCH_IOU, Truth, average_precisions};
pub use scene::{Cutout, LARGEST_DIAMETER, Purpose, SCENE_SIDE, SCENES_PER_VIEW, Scene, Scenery};
pub use studio::{Examples, Part, Query, Studio};
pub use trial::{Outcome, Report, Trial, Verdict};
