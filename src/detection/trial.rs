//! One object from kept views to mAP, with everything that is worth showing on the way.

use super::{Detection, Detector, Examples, Part, Query, Scene, Studio, Truth, average_precisions, coco_archive};
use crate::geometry::{Object, ViewSphere, Viewpoint};
use serde::{Deserialize, Serialize};

/// A lone object is as large as the largest distractors, so that size alone does not give it away.
const SIZE: f32 = 0.75;

/// An object with its 162 query scenes, on which any number of plans can be tried.
///
/// ```no_run
/// use vantage::detection::{Network, Studio, Trial};
/// use vantage::geometry::{Object, UpAxis, Viewpoint};
/// use vantage::shapes::Shape;
/// let studio = Studio::new(Network::from_bytes(&std::fs::read("static/detector.vdet")?)?, &[]);
/// let valve = Object::new(&Shape::Valve.mesh(&[]), UpAxis::Z);
/// let trial = Trial::new(studio, "valve", valve);
/// let report = trial.train(&[Viewpoint::new(40.0, 25.0), Viewpoint::new(200.0, -35.0)], 0);
/// println!("mAP with one view and with two: {:?}", report.maps);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Trial {
    studio: Studio,
    part: Part,
    queries: Vec<Query>,
}

/// How a detector did on a query scene.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Its most confident box is on the object.
    Found,
    /// It has a box on the object, but trusts a distractor or the clutter more.
    Outranked,
    /// It has no box on the object.
    Missed,
}

/// A detector's answer for one query view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Outcome {
    /// The view of the [`ViewSphere`]. [`Trial::query_scene`] gives its picture.
    pub view: usize,
    /// In a word.
    pub verdict: Verdict,
    /// The score of the correct box, or 0.
    pub score: f32,
    /// Every box, from the highest score down.
    pub detections: Vec<Detection>,
}

/// What some kept views achieve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// mAP with the first view, the first two, and so on.
    pub maps: Vec<f64>,
    /// Each query view under the detector that learnt from all the views.
    pub outcomes: Vec<Outcome>,
}

impl Trial {
    /// Makes the query scenes and runs the frozen network on them.
    pub fn new(studio: Studio, name: &str, object: Object) -> Self {
        let part = Part { name: name.to_owned(), object, size: SIZE };
        let queries = ViewSphere::default().queries().map(|view| studio.query(&part, view)).collect();
        Self { studio, part, queries }
    }

    /// The augmented scenes of one kept view, made as they are asked for.
    pub fn training_scenes(&self, viewpoint: Viewpoint, seed: u64) -> impl Iterator<Item = Scene> {
        self.studio.training_scenes(&self.part, viewpoint, seed)
    }

    /// The unseen scene of a query view, with its true box.
    pub fn query_scene(&self, view: usize) -> Scene {
        self.studio.query_scene(&self.part, view)
    }

    /// The augmented scenes of all kept views, as a [`coco_archive`].
    pub fn coco_archive(&self, kept: &[Viewpoint], seed: u64) -> Vec<u8> {
        let scenes = kept.iter().flat_map(|&viewpoint| self.training_scenes(viewpoint, seed));
        coco_archive(&[&self.part.name], scenes.map(|scene| (0, scene)))
    }

    /// Trains and scores a detector after each kept view.
    pub fn train(&self, kept: &[Viewpoint], seed: u64) -> Report {
        let mut report = Report { maps: Vec::new(), outcomes: Vec::new() };
        let mut examples: Vec<Examples> = Vec::new();
        let truth = |query: &Query| Truth { class: 0, bounds: query.truth };
        for &viewpoint in kept {
            examples.push(self.studio.examples(&self.part, viewpoint, seed));
            let detector = Detector::learn(&[examples.iter().collect()]);
            let outcome = |query: &Query| Outcome::new(query.view, truth(query), detector.detect(&query.regions));
            report.outcomes = self.queries.iter().map(outcome).collect();
            let detections = report.outcomes.iter().map(|outcome| outcome.detections.clone());
            report.maps.extend(average_precisions(1, self.queries.iter().map(truth).zip(detections)));
        }
        report
    }
}

impl Outcome {
    fn new(view: usize, truth: Truth, detections: Vec<Detection>) -> Self {
        let (verdict, score) = match truth.found_by(&detections) {
            Some(0) => (Verdict::Found, detections[0].score),
            Some(place) => (Verdict::Outranked, detections[place].score),
            None => (Verdict::Missed, 0.0),
        };
        Self { view, verdict, score, detections }
    }
}
