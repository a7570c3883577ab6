//! Someone else's planner, as a list of views.

use super::StudyError;
use super::survey::Choice;
use crate::geometry::{ViewSphere, Viewpoint};
use serde::Deserialize;
use std::collections::BTreeMap;

/// The longest file that is read.
const MAX_BYTES: usize = 4_000_000;
const SHAPE: &str = r#"give UTF-8 JSON such as [{"azimuth": 30, "elevation": 45}], or {"part name": [views]}"#;

/// Ordered views, the same for every part or a list for each. A budget of K takes the first K.
///
/// ```
/// use vantage::study::olive::OwnPlan;
/// assert!(OwnPlan::from_json(br#"[{"azimuth": 30, "elevation": 45}]"#).is_ok());
/// assert!(OwnPlan::from_json(br#"{"gear": {"views": [{"azimuth": 0, "elevation": 85}], "captures": 12}}"#).is_ok());
/// ```
#[derive(Debug, Clone, PartialEq)]
pub struct OwnPlan(Lists);

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged, expecting = "it is no list of views")]
enum Lists {
    Shared(List),
    ByPart(BTreeMap<String, List>),
}

#[derive(Debug, Clone, PartialEq, Deserialize)]
#[serde(untagged)]
enum List {
    Bare(Vec<Viewpoint>),
    /// As `vantage explore --json` prints it.
    Counted {
        views: Vec<Viewpoint>,
        captures: Option<usize>,
    },
}

impl OwnPlan {
    /// Reads a plan.
    pub fn from_json(bytes: &[u8]) -> Result<Self, StudyError> {
        if bytes.len() > MAX_BYTES {
            return Err(StudyError::OwnPlan(format!("it is larger than the limit of {} MB", MAX_BYTES / 1_000_000)));
        }
        serde_json::from_slice(bytes).map(Self).map_err(|error| StudyError::OwnPlan(format!("{error}; {SHAPE}")))
    }

    /// The first `budget` views of a part, each moved to the nearest candidate so that none is a query view. `None`
    /// if the list is shorter.
    pub(super) fn choice(&self, sphere: &ViewSphere, part: &str, budget: usize) -> Result<Option<Choice>, StudyError> {
        let missing = || StudyError::OwnPlan(format!("it has no views for the part {part:?}"));
        let list = match &self.0 {
            Lists::Shared(list) => list,
            Lists::ByPart(lists) => lists.get(part).ok_or_else(missing)?,
        };
        let (viewpoints, captures) = match list {
            List::Bare(views) => (views, None),
            List::Counted { views, captures } => (views, *captures),
        };
        if !viewpoints.iter().all(|view| view.elevation.abs() <= 90.0 && view.azimuth.degrees().is_finite()) {
            return Err(StudyError::OwnPlan("angles are degrees, and an elevation lies from -90 to 90".to_owned()));
        }
        let nearest = |view: &Viewpoint| sphere.nearest_to(view.direction()).expect("the grid has candidates");
        Ok(viewpoints.get(..budget).map(|kept| {
            let views: Vec<usize> = kept.iter().map(nearest).collect();
            let travel = ViewSphere::travel(views.iter().copied());
            Choice { views, captures: captures.unwrap_or(0).max(budget), travel, goodness: None }
        }))
    }
}
