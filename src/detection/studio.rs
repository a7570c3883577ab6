//! From a part and a viewpoint to scenes, and from scenes to what the frozen network makes of them.

use super::network::EMBEDDING;
use super::{BoundingBox, Cutout, MATCH_IOU, Network, Regions, SCENES_PER_VIEW, Scene, Scenery};
use crate::first_largest;
use crate::geometry::{Object, Rgb, ViewSphere, Viewpoint};
use crate::network::Matrix;
use crate::random::generator;
use crate::sensor::Image;
use rand::RngExt;
use serde::{Deserialize, Serialize};

/// Pixels across the frames that scenes are made from: about twice what the largest part gets in a scene.
const FRAME_SIDE: usize = 192;
/// A proposal that overlaps the part by less than this is an example of something else.
const NEGATIVE_IOU: f32 = 0.2;

/// An object to be detected.
#[derive(Debug, Clone, PartialEq)]
pub struct Part {
    /// Its class. It also seeds its scenes, so that parts do not share them.
    pub name: String,
    /// Its shape.
    pub object: Object,
    /// Its radius over that of the largest part in its set.
    pub size: f32,
}

/// What one kept view teaches: embeddings of regions in its scenes.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Examples {
    /// The part, once a scene.
    pub positives: Matrix,
    /// Distractors and clutter that the first stage proposed.
    pub negatives: Matrix,
}

/// A query scene, ready for any [`Detector`](super::Detector).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Query {
    /// Its view of the [`ViewSphere`].
    pub view: usize,
    /// The box around the part.
    pub truth: BoundingBox,
    /// What the network found.
    pub regions: Regions,
}

/// The pre-trained network, with backgrounds and distractors.
#[derive(Debug, Clone)]
pub struct Studio {
    network: Network,
    training: Scenery,
    query: Scenery,
}

impl Studio {
    /// Backgrounds are generated, or cut from `photographs` as [`Scenery::training_and_query`] tells.
    pub fn new(network: Network, photographs: &[Image<Rgb>]) -> Self {
        let [training, query] = Scenery::training_and_query(photographs);
        Self { network, training, query }
    }

    /// The general part of the detector.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// The [`SCENES_PER_VIEW`] augmented scenes of a kept view. They do not depend on which planner chose it.
    pub fn training_scenes(&self, part: &Part, viewpoint: Viewpoint, seed: u64) -> impl Iterator<Item = Scene> {
        scenes(&self.training, part, viewpoint, seed).take(SCENES_PER_VIEW)
    }

    /// The scene of a query view. It is the same for every planner and seed.
    pub fn query_scene(&self, part: &Part, view: usize) -> Scene {
        scenes(&self.query, part, ViewSphere::viewpoint(view), 0).next().expect("scenes never run out")
    }

    /// Runs the network on [`Self::query_scene`].
    pub fn query(&self, part: &Part, view: usize) -> Query {
        let Scene { image, truth } = self.query_scene(part, view);
        Query { view, truth, regions: self.network.regions(&image) }
    }

    /// Runs the network on [`Self::training_scenes`]. Where no proposal covers the part, its own box stands in.
    pub fn examples(&self, part: &Part, viewpoint: Viewpoint, seed: u64) -> Examples {
        let mut examples = Examples { positives: Matrix::zeros(0, EMBEDDING), negatives: Matrix::zeros(0, EMBEDDING) };
        for Scene { image, truth } in self.training_scenes(part, viewpoint, seed) {
            let shared = self.network.shared_features(&image);
            let proposals = self.network.propose(&shared);
            let (best, iou) = first_largest(proposals.iter().map(|proposal| proposal.iou(truth)));
            let mut boxes = vec![if iou >= MATCH_IOU { proposals[best] } else { truth }];
            boxes.extend(proposals.iter().filter(|proposal| proposal.iou(truth) < NEGATIVE_IOU).take(2));
            let embeddings = self.network.examine(&shared, &boxes).embeddings;
            examples.positives.push(embeddings.row(0));
            examples.negatives.push(&embeddings.values()[EMBEDDING..]);
        }
        examples
    }
}

fn scenes(scenery: &Scenery, part: &Part, viewpoint: Viewpoint, seed: u64) -> impl Iterator<Item = Scene> {
    let cutout = Cutout::render(&part.object, viewpoint, FRAME_SIDE);
    let mut random = generator(seed, &format!("{} {} {}", part.name, viewpoint.azimuth.degrees(), viewpoint.elevation));
    std::iter::repeat_with(move || scenery.scene(&cutout, part.size, random.random()))
}
