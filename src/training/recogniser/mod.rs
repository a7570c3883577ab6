//! Training the learned observation model, with Burn. `docs/learned-model.md` gives the reasons for its settings.

mod examples;
mod graph;

pub use examples::Stock;
pub use graph::logits;

use crate::network::Matrix;
use crate::observation::{Classifier, Design, Stage};
use crate::random::generator;
use burn::optim::{AdamW, AdamWConfig, Muon, MuonConfig, Optimizer};
use burn::tensor::Tensor;
use graph::{Weights, gradients, tensor};
use rand::RngExt;
use rand_distr::StandardNormal;
use rayon::prelude::*;

/// Views in a step of gradient descent.
const BATCH: usize = 128;
/// Views that go through the network together. So few keep their activations in the processor's cache.
const SHARD: usize = 16;
const MUON_RATE: f64 = 0.02;
const ADAM_RATE: f64 = 0.002;
const WEIGHT_DECAY: f32 = 0.1;
/// The rate rises over this share of the steps.
const WARM_UP: f64 = 1.0 / 80.0;
/// The rate falls to zero over this share of the steps.
const COOL_DOWN: f64 = 0.8;

/// A tensor's optimiser and what it remembers. Muon serves the hidden layers' weights, and Adam the rest.
#[expect(clippy::large_enum_variant, reason = "there are only two a layer")]
enum Descent {
    Muon(Muon, Option<<Muon as Optimizer>::State<2>>),
    Adam(AdamW, Option<<AdamW as Optimizer>::State<2>>),
}

impl Descent {
    fn step(&mut self, rate: f64, value: Tensor<2>, gradient: Tensor<2>) -> Tensor<2> {
        let stepped;
        match self {
            // Burn lengthens a tall matrix's step, and ours are tall because they have a row an input.
            Self::Muon(muon, state) => {
                let [rows, columns] = value.dims();
                let tallness = (rows as f64 / columns as f64).max(1.0).sqrt();
                let decayed = value * (1.0 - rate * MUON_RATE * f64::from(WEIGHT_DECAY));
                (stepped, *state) = muon.step(rate * MUON_RATE / tallness, decayed, gradient, state.take());
            }
            Self::Adam(adam, state) => (stepped, *state) = adam.step(rate * ADAM_RATE, value, gradient, state.take()),
        }
        stepped
    }
}

/// A network being trained. The result does not depend on the number of cores.
pub struct Fitting<'a> {
    design: Design,
    stock: Stock<'a>,
    seed: u64,
    weights: Vec<Weights>,
    descents: Vec<[Descent; 2]>,
}

impl<'a> Fitting<'a> {
    /// Starts from random weights.
    pub fn new(design: Design, stock: Stock<'a>, seed: u64) -> Self {
        let mut random = generator(seed, "weights");
        let stages = design.stages(Classifier::outputs(stock.classes.len()));
        let start = |&Stage { layer, residual, .. }: &Stage| {
            let gain = if layer.rectified { if residual { 0.3 } else { 1.0 } } else { 0.1 };
            let deviation = gain * (2.0 / layer.patch_length() as f32).sqrt();
            let values = (0..layer.patch_length() * layer.outputs).map(|_| random.sample::<f32, _>(StandardNormal));
            [tensor(layer.outputs, values.collect()) * deviation, tensor(layer.outputs, vec![0.0; layer.outputs])]
        };
        let adam = || Descent::Adam(AdamWConfig::new().with_epsilon(1e-8).build(), None);
        let descents = stages.iter().map(|stage| {
            [if stage.layer.rectified { Descent::Muon(MuonConfig::new().build(), None) } else { adam() }, adam()]
        });
        Self { design, stock, seed, weights: stages.iter().map(start).collect(), descents: descents.collect() }
    }

    /// Takes step `step` of `steps` on all cores, and returns the loss before it.
    pub fn step(&mut self, step: usize, steps: usize) -> f32 {
        let shard = |shard: usize| {
            let mut random = generator(self.seed, &format!("shard {shard} of step {step}"));
            let examples: Vec<_> = (0..SHARD).map(|_| self.stock.draw(&mut random)).collect();
            gradients(self.design, &self.weights, &examples)
        };
        let (losses, shards): (Vec<f32>, Vec<Vec<Weights>>) = (0..BATCH / SHARD).into_par_iter().map(shard).unzip();
        let rate =
            ((step + 1) as f64 / (WARM_UP * steps as f64)).min((1.0 - step as f64 / steps as f64) / COOL_DOWN).min(1.0);
        self.weights.par_iter_mut().zip(&mut self.descents).enumerate().for_each(|(stage, (weights, descents))| {
            for (part, (value, descent)) in weights.iter_mut().zip(descents).enumerate() {
                let sum = shards.iter().map(|shard| shard[stage][part].clone()).reduce(|sum, next| sum + next);
                *value = descent.step(rate, value.clone(), sum.expect("a batch has shards"));
            }
        });
        losses.iter().sum::<f32>() / losses.len() as f32
    }

    /// The network as it stands.
    pub fn classifier(&self) -> Classifier {
        let matrix = |weights: &Weights| {
            let values = Tensor::cat(weights.to_vec(), 0).try_into_vec_as().expect("they are in memory");
            Matrix::new(weights[0].dims()[1], values)
        };
        Classifier::new(self.design, self.stock.classes.len(), self.weights.iter().map(matrix).collect())
    }
}
