//! Pre-training the general part of the detector, on generated parts alone.
//!
//! Both stages learn to find and box any part. The second also learns to tell some thousands of look-alike parts
//! apart from any side, which is what lets it learn a new part from a few views.

mod loss;
mod start;

use super::{Tape, muon};
use crate::detection::network::{self, EMBEDDING, EMBEDDING_START, LAYERS, Network, region};
use crate::detection::network::{PROPOSER, REGION_BODY, REGION_TOP, SHARED, sigmoid};
use crate::detection::scene::{Layout, any_viewpoint, clutter};
use crate::detection::{BoundingBox, Cutout, LARGEST_DIAMETER, Purpose};
use crate::first_largest;
use crate::geometry::{Object, Rgb, UpAxis};
use crate::network::{Layer, Matrix, dot, normalise};
use crate::random::{Generator, generator};
use crate::sensor::Image;
use crate::shapes::generated_part;
use loss::{box_gradient, proposal_gradient, softmax};
use rand::RngExt;
use serde::Serialize;
use start::{first_prototype, start_with_edges};
use std::ops::Range;

/// The steps behind the shipped weights.
pub const DEFAULT_STEPS: usize = 4500;
/// A step's scenes come in shards, which can be worked on side by side.
const SHARDS: u64 = 4;
const SCENES_PER_SHARD: usize = 8;
/// Parts that are offered a place in each scene.
const PARTS_PER_SCENE: usize = 6;
const FAMILIES: u64 = 512;
const MEMBERS: u64 = 4;
/// The radius in metres of a generated part that gets [`LARGEST_DIAMETER`].
const LARGEST_RADIUS: f64 = 0.075;
const RATE: f32 = 0.016;
const PROTOTYPE_RATE: f32 = 0.25;
/// What turns the cosine between an embedding and a part's prototype into a logit.
const SHARPNESS: f32 = 16.0;

/// How a step went, as means over its parts.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize)]
pub struct Losses {
    /// The share of parts that a proposal covers with an IoU of 0.5.
    pub recall: f32,
    /// The IoU of the refined box.
    pub iou: f32,
    /// The cross-entropy of telling which part it is.
    pub identity: f32,
}

/// A run of pre-training.
pub struct Pretraining {
    network: Network,
    velocities: Vec<Matrix>,
    /// A row of length 1 for each part, towards which its views' embeddings are drawn.
    prototypes: Matrix,
    parts: Vec<(Object, f32)>,
    random: Generator,
}

/// The weights and prototypes of one step, transposed for the way back.
struct Transposed {
    weights: Vec<Matrix>,
    prototypes: Matrix,
}

/// What one shard of a step's scenes asks of the weights.
pub struct Shard {
    gradients: Vec<Matrix>,
    /// A row for each part seen: its embedding, and the loss's gradient by its logits.
    embeddings: Matrix,
    errors: Matrix,
    totals: Losses,
}

/// A part in a scene: which it is, and where.
type Truth = (usize, BoundingBox);

impl Pretraining {
    /// Starts from random weights.
    pub fn new(seed: u64) -> Self {
        let mut random = generator(seed, "pretraining");
        let mut uniform = |rows: usize, columns: usize, limit: f32| {
            Matrix::new(columns, (0..rows * columns).map(|_| random.random_range(-limit..limit)).collect())
        };
        let start = |layer: Layer| {
            let gain = if layer.rectified { 6.0 } else { 0.1 };
            let mut weights = uniform(layer.patch_length(), layer.outputs, (gain / layer.patch_length() as f32).sqrt());
            weights.push(&vec![0.0; layer.outputs]);
            weights
        };
        let mut weights = LAYERS.map(start).to_vec();
        start_with_edges(&mut weights[0]);
        let waves = uniform(EMBEDDING, 3, 4.0);
        let mut prototypes = Matrix::zeros(0, EMBEDDING);
        let part = |index: u64| {
            let mesh = generated_part(Purpose::Pretraining.family(index / MEMBERS), index % MEMBERS);
            prototypes.push(&first_prototype(mesh.bounds(), &waves));
            (Object::new(&mesh, UpAxis::Z), (mesh.radius() / LARGEST_RADIUS) as f32)
        };
        let parts = (0..FAMILIES * MEMBERS).map(part).collect();
        Self { velocities: zeros_like(&weights), network: Network { weights }, prototypes, parts, random }
    }

    /// The weights so far.
    pub fn network(&self) -> &Network {
        &self.network
    }

    /// Takes step `step` of `steps`, counted from 0. The pace falls to nothing by the last.
    ///
    /// `map` must call the function that it is given for each number in the range, on any threads, and return the
    /// results in order: `|shards, work| shards.map(work).collect()` will do.
    pub fn step(
        &mut self,
        step: usize,
        steps: usize,
        map: impl FnOnce(Range<u64>, &(dyn Fn(u64) -> Shard + Sync)) -> Vec<Shard>,
    ) -> Losses {
        let weights = self.network.weights.iter().map(Tape::transpose).collect();
        let transposed = Transposed { weights, prototypes: self.prototypes.transposed() };
        let first = self.random.random::<u64>() / 2;
        let mut shards = map(first..first + SHARDS, &|seed| self.shard(seed, &transposed));

        let pace = ((step + 1) as f32 / 20.0).min(1.3 * (1.0 - step as f32 / steps as f32)).min(1.0);
        for (layer, (weights, velocity)) in self.network.weights.iter_mut().zip(&mut self.velocities).enumerate() {
            let mut gradient = Matrix::zeros(weights.height(), weights.width());
            shards.iter().for_each(|shard| gradient.add_scaled(1.0, &shard.gradients[layer]));
            muon::descend(weights, velocity, gradient, RATE * pace);
        }
        for shard in &mut shards {
            shard.embeddings.scale(-PROTOTYPE_RATE * pace.max(0.15));
            self.prototypes.add_transposed_product(&shard.errors, &shard.embeddings);
        }
        self.prototypes.rows_mut().for_each(|row| _ = normalise(row));
        let count = shards.iter().map(|shard| shard.errors.height()).sum::<usize>() as f32;
        let mean = |of: fn(Losses) -> f32| shards.iter().map(|shard| of(shard.totals)).sum::<f32>() / count;
        Losses { recall: mean(|sum| sum.recall), iou: mean(|sum| sum.iou), identity: mean(|sum| sum.identity) }
    }

    fn shard(&self, seed: u64, transposed: &Transposed) -> Shard {
        let mut shard = Shard {
            gradients: zeros_like(&self.network.weights),
            embeddings: Matrix::zeros(0, EMBEDDING),
            errors: Matrix::zeros(0, self.parts.len()),
            totals: Losses::default(),
        };
        let mut random = generator(seed, "shard");
        (0..SCENES_PER_SHARD).for_each(|_| self.learn_from_scene(&mut random, transposed, &mut shard));
        shard
    }

    /// Several parts of one material, which is mostly the sensor's own grey.
    fn scene(&self, random: &mut Generator) -> (Image<Rgb>, Vec<Truth>) {
        let tint = if random.random_ratio(1, 3) { [(); 3].map(|()| random.random_range(0.3..1.15)) } else { [1.0; 3] };
        let views = [(); PARTS_PER_SCENE].map(|()| {
            let part = random.random_range(0..self.parts.len() as u32) as usize;
            let (object, size) = &self.parts[part];
            (part, Cutout::render(object, any_viewpoint(random), (2.2 * size * LARGEST_DIAMETER) as usize))
        });
        let mut layout = Layout::default();
        let placed =
            views.iter().map(|(part, cutout)| (*part, layout.place(cutout, self.parts[*part].1, tint, random)));
        let truths = placed.filter_map(|(part, bounds)| Some((part, bounds?))).collect();
        (layout.draw(clutter(random), random), truths)
    }

    fn learn_from_scene(&self, random: &mut Generator, transposed: &Transposed, shard: &mut Shard) {
        let (image, truths) = &self.scene(random);
        let weights = &self.network.weights;
        let record =
            |layers: Range<usize>, input: &Matrix| Tape::record(&LAYERS[layers.clone()], &weights[layers], input);
        let shared = record(SHARED, &network::input(image));
        let proposer = record(PROPOSER, shared.outputs());
        let boxes = sample_regions(&network::proposals(proposer.outputs()), truths, random, &mut shard.totals);
        let body = record(REGION_BODY, &region::align(shared.outputs(), &boxes));
        let top = record(REGION_TOP, &region::with_sizes(body.outputs(), &boxes));

        let by_outputs = self.region_gradient(top.outputs(), &boxes, truths, transposed, shard);
        let mut backward = |tape: &Tape, layers: Range<usize>, gradient: Matrix| {
            let by_input = tape.backward(gradient, &transposed.weights[layers.clone()], &mut shard.gradients[layers]);
            by_input.expect("the transposed weights were given")
        };
        let by_rows = backward(&top, REGION_TOP, by_outputs);
        let by_maps = by_rows.rows().flat_map(|row| &row[..row.len() - region::SIZE_CODES]);
        let by_regions = backward(&body, REGION_BODY, Matrix::new(body.outputs().width(), by_maps.copied().collect()));
        let mut by_shared = backward(&proposer, PROPOSER, proposal_gradient(proposer.outputs(), truths));
        region::for_each_tap(&boxes, |sample, cell, weight| {
            by_shared
                .row_mut(cell)
                .iter_mut()
                .zip(by_regions.row(sample))
                .for_each(|(sum, slope)| *sum += weight * slope);
        });
        shared.backward(by_shared, &[], &mut shard.gradients[SHARED]);
    }

    /// The second stage's loss by its outputs. The first boxes belong to `truths`, and any other is background.
    fn region_gradient(
        &self,
        outputs: &Matrix,
        boxes: &[BoundingBox],
        truths: &[Truth],
        transposed: &Transposed,
        shard: &mut Shard,
    ) -> Matrix {
        let mut gradient = Matrix::zeros(outputs.height(), outputs.width());
        for (index, (slopes, row)) in gradient.rows_mut().zip(outputs.rows()).enumerate() {
            slopes[0] = sigmoid(row[0]) - if index < truths.len() { 1.0 } else { 0.0 };
        }
        let embeddings = outputs.rows().take(truths.len()).flat_map(|row| &row[EMBEDDING_START..]);
        let mut embeddings = Matrix::new(EMBEDDING, embeddings.copied().collect());
        let lengths: Vec<f32> = embeddings.rows_mut().map(normalise).collect();
        let mut errors = embeddings.times(&transposed.prototypes);
        errors.scale(SHARPNESS);
        for (row, &(part, _)) in errors.rows_mut().zip(truths) {
            softmax(row);
            shard.totals.identity -= libm::logf(row[part]);
            row[part] -= 1.0;
        }
        let by_embeddings = errors.times(&self.prototypes);
        for (index, &(_, truth)) in truths.iter().enumerate() {
            let (slopes, embedding, pull) = (gradient.row_mut(index), embeddings.row(index), by_embeddings.row(index));
            box_gradient(slopes, outputs.row(index), boxes[index].offsets_to(truth), 1.0);
            shard.totals.iou += network::scored_box(outputs.row(index), boxes[index]).1.iou(truth);
            // Only the part of the pull that is at right angles to an embedding survives its normalisation.
            let along = dot(pull, embedding);
            for (slope, (pull, value)) in slopes[EMBEDDING_START..].iter_mut().zip(pull.iter().zip(embedding)) {
                *slope = SHARPNESS * (pull - along * value) / lengths[index];
            }
        }
        shard.embeddings.push(embeddings.values());
        shard.errors.push(errors.values());
        gradient
    }
}

/// A box for each part, which is its proposal or else its own box shaken, and then the best false proposal.
fn sample_regions(
    proposals: &[BoundingBox],
    truths: &[Truth],
    random: &mut Generator,
    totals: &mut Losses,
) -> Vec<BoundingBox> {
    let mut boxes = Vec::new();
    for (_, truth) in truths {
        let (best, iou) = first_largest(proposals.iter().map(|proposal| proposal.iou(*truth)));
        totals.recall += f32::from(iou >= 0.5);
        boxes.push(if iou >= 0.5 {
            proposals[best]
        } else {
            truth.moved_by([(); 4].map(|()| random.random_range(-0.1..0.1)))
        });
    }
    boxes.extend(proposals.iter().find(|proposal| truths.iter().all(|(_, truth)| proposal.iou(*truth) < 0.4)));
    boxes
}

fn zeros_like(weights: &[Matrix]) -> Vec<Matrix> {
    weights.iter().map(|layer| Matrix::zeros(layer.height(), layer.width())).collect()
}
