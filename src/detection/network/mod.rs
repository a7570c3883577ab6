//! The general part of the detector, after Faster R-CNN: shared features, class-agnostic proposals, and a second
//! stage that refines each proposal's box and describes what is in it. It is pre-trained once and then frozen.

mod file;
pub(crate) mod region;

pub use file::WeightsError;

use super::{BoundingBox, SCENE_SIDE, suppress};
use crate::geometry::Rgb;
use crate::network::{Layer, Matrix, normalise};
use crate::sensor::Image;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// Numbers that describe a region.
pub const EMBEDDING: usize = 112;
/// Both stages' outputs begin with the logit that there is a part, and four offsets to its box. The second stage's
/// embedding begins at this column.
pub(crate) const EMBEDDING_START: usize = 16;
/// Cells across the grid of anchors.
pub(crate) const GRID: usize = SCENE_SIDE / 8;

/// Every layer. The ranges below say which belongs to what.
pub const LAYERS: [Layer; 14] = [
    Layer { kernel: 4, ..Layer::convolution(SCENE_SIDE, [3, 16], 2) },
    Layer::convolution(SCENE_SIDE / 2, [16, 32], 2),
    Layer::convolution(SCENE_SIDE / 4, [32, 32], 2),
    Layer::convolution(GRID, [32, 32], 1),
    Layer { dilation: 3, ..Layer::convolution(GRID, [32, 32], 1) },
    Layer { dilation: 2, ..Layer::convolution(GRID, [32, 32], 1) },
    Layer::pointwise(GRID, [32, 16], false),
    Layer::convolution(24, [16, 48], 2),
    Layer::convolution(12, [48, 48], 1),
    Layer::convolution(12, [48, 64], 2),
    Layer::convolution(6, [64, 64], 1),
    Layer::convolution(6, [64, 96], 2),
    Layer::pointwise(1, [3 * 3 * 96 + region::SIZE_CODES, 256], true),
    Layer::pointwise(1, [256, EMBEDDING_START + EMBEDDING], false),
];
pub(crate) const SHARED: Range<usize> = 0..1;
pub(crate) const PROPOSER: Range<usize> = 1..7;
pub(crate) const REGION_BODY: Range<usize> = 7..12;
pub(crate) const REGION_TOP: Range<usize> = 12..14;

/// Pixels across an anchor.
const ANCHOR_SIDE: f32 = 40.0;
/// Proposals less likely than this to be a part are dropped, except for a scene's best.
const LEAST_OBJECTNESS: f32 = 0.1;
const PROPOSAL_IOU: f32 = 0.5;
/// The most regions that the second stage looks at in a scene.
const MOST_PROPOSALS: usize = 6;

/// The weights of the general part.
#[derive(Debug, Clone, PartialEq)]
pub struct Network {
    pub(crate) weights: Vec<Matrix>,
}

/// What the general part makes of a scene. It does not depend on which objects are looked for.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Regions {
    /// Each region's refined box.
    pub boxes: Vec<BoundingBox>,
    /// The probability that each is a part of any kind.
    pub objectness: Vec<f32>,
    /// A row of length 1 for each. Views of the same part lie close together.
    pub embeddings: Matrix,
}

impl Network {
    /// Both stages on a colour image, which is all that the detector ever sees.
    ///
    /// # Panics
    /// If the image is not [`SCENE_SIDE`] pixels square.
    pub fn regions(&self, image: &Image<Rgb>) -> Regions {
        let shared = self.shared_features(image);
        self.examine(&shared, &self.propose(&shared))
    }

    pub(super) fn shared_features(&self, image: &Image<Rgb>) -> Matrix {
        self.run(SHARED, &input(image))
    }

    pub(super) fn propose(&self, shared: &Matrix) -> Vec<BoundingBox> {
        proposals(&self.run(PROPOSER, shared))
    }

    pub(super) fn describe(&self, shared: &Matrix, proposals: &[BoundingBox]) -> Regions {
        let maps = self.run(REGION_BODY, &region::align(shared, proposals));
        let outputs = self.run(REGION_TOP, &region::with_sizes(&maps, proposals));
        let (objectness, boxes) = outputs.rows().zip(proposals).map(|(row, &start)| scored_box(row, start)).unzip();
        let embeddings = outputs.rows().flat_map(|row| &row[EMBEDDING_START..]);
        let mut embeddings = Matrix::new(EMBEDDING, embeddings.copied().collect());
        embeddings.rows_mut().for_each(|row| _ = normalise(row));
        Regions { boxes, objectness, embeddings }
    }

    /// The second stage twice: on the proposals, and on the boxes that it makes of them. The mean of the two
    /// embeddings depends less on where a proposal happened to fall.
    pub(super) fn examine(&self, shared: &Matrix, proposals: &[BoundingBox]) -> Regions {
        let mut regions = self.describe(shared, proposals);
        let again = self.describe(shared, &regions.boxes).embeddings;
        regions.embeddings.values_mut().iter_mut().zip(again.values()).for_each(|(first, second)| *first += second);
        regions.embeddings.rows_mut().for_each(|row| _ = normalise(row));
        regions
    }

    fn run(&self, layers: Range<usize>, input: &Matrix) -> Matrix {
        let apply =
            |index: usize, maps: &Matrix| LAYERS[index].apply(&self.weights[index], &LAYERS[index].patches(maps));
        let first = apply(layers.start, input);
        layers.skip(1).fold(first, |maps, index| apply(index, &maps))
    }
}

/// An image as a feature map of about unit spread.
pub(crate) fn input(image: &Image<Rgb>) -> Matrix {
    assert_eq!([image.width(), image.height()], [SCENE_SIDE; 2], "the network takes scenes of one size");
    Matrix::new(3, image.pixels().as_flattened().iter().map(|&value| f32::from(value) / 64.0 - 2.0).collect())
}

/// The box from which a cell of the first stage measures its offsets.
pub(crate) fn anchor(cell: usize) -> BoundingBox {
    let centre = [cell % GRID, cell / GRID].map(|index| (index as f32 + 0.5) * (SCENE_SIDE / GRID) as f32);
    BoundingBox::around(centre, [ANCHOR_SIDE; 2])
}

/// Reads one row of either stage's outputs.
pub(crate) fn scored_box(outputs: &[f32], start: BoundingBox) -> (f32, BoundingBox) {
    (sigmoid(outputs[0]), start.moved_by([outputs[1], outputs[2], outputs[3], outputs[4]]))
}

/// The first stage's best boxes, from the best down. There is always one.
pub(crate) fn proposals(outputs: &Matrix) -> Vec<BoundingBox> {
    let best = crate::first_largest(outputs.rows().map(|row| row[0])).0;
    let least_logit = libm::logf(LEAST_OBJECTNESS / (1.0 - LEAST_OBJECTNESS));
    let likely = outputs.rows().enumerate().filter(|&(cell, row)| row[0] > least_logit || cell == best);
    let kept = suppress(likely.map(|(cell, row)| scored_box(row, anchor(cell))).collect(), PROPOSAL_IOU, |&item| item);
    kept.into_iter().take(MOST_PROPOSALS).map(|(_, bounds)| bounds).collect()
}

pub(crate) fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + libm::expf(-logit))
}
