//! The network and its loss in Burn's tensors, from which Burn derives the gradients.

use super::examples::Example;
use crate::network::Layer;
use crate::observation::{Classifier, Design, Stage};
use crate::sensor::Window;
use burn::tensor::activation::{log_softmax, relu};
use burn::tensor::{Device, Int, Tensor, TensorData};

/// The share of a target that is spread over the wrong classes. ModelNet's labels are themselves not always right.
const SMOOTHING: f32 = 0.08;
/// How much naming the viewpoint counts, where naming the class counts 1.
const POSE_WEIGHT: f32 = 0.6;

/// A stage's weights, with a row an input, and its row of biases.
pub type Weights = [Tensor<2>; 2];

pub fn tensor(columns: usize, values: Vec<f32>) -> Tensor<2> {
    let shape = [values.len() / columns, columns];
    Tensor::from_data(TensorData::new(values, shape), &Device::flex())
}

/// What [`Classifier::logits`] gives, computed by Burn.
pub fn logits(classifier: &Classifier, window: &Window) -> Vec<f32> {
    let weights = classifier.weights().iter().map(|matrix| {
        let (weights, biases) = matrix.values().split_at(matrix.values().len() - matrix.width());
        [weights, biases].map(|values| tensor(matrix.width(), values.to_vec()).autodiff())
    });
    let outputs = Classifier::outputs(classifier.classes());
    let logits = forward(classifier.design(), outputs, &weights.collect::<Vec<_>>(), [window].into_iter());
    logits.try_into_vec_as().expect("they are in memory")
}

/// The mean loss on some examples, and its gradient for each stage.
pub fn gradients(design: Design, weights: &[Weights], examples: &[Example]) -> (f32, Vec<Weights>) {
    let leaves: Vec<Weights> =
        weights.iter().map(|stage| stage.clone().map(|value| value.autodiff().require_grad())).collect();
    let outputs = examples[0].target.len();
    let logits = forward(design, outputs, &leaves, examples.iter().map(|example| &example.window));
    let loss = loss(logits, examples);
    let all = loss.backward();
    let gradient = |leaf: Tensor<2>| leaf.grad(&all).expect("every weight bears on the loss");
    (loss.into_scalar(), leaves.into_iter().map(|stage| stage.map(gradient)).collect())
}

fn forward<'a>(
    design: Design,
    outputs: usize,
    weights: &[Weights],
    windows: impl Iterator<Item = &'a Window>,
) -> Tensor<2> {
    let inputs: Vec<_> = windows.map(|window| design.patches(window)).collect();
    let values: Vec<&[f32]> = inputs.iter().map(|patches| patches.values()).collect();
    let mut maps = tensor(inputs[0].width(), values.concat()).autodiff();
    for (Stage { layer, residual, pooled }, [weights, biases]) in design.stages(outputs).into_iter().zip(weights) {
        let patches = if layer.kernel > 1 { patches(layer, maps.clone()) } else { maps.clone() };
        let mut next = patches.matmul(weights.clone()) + biases.clone();
        if layer.rectified {
            next = relu(next);
        }
        maps = if residual { next + maps } else { next };
        if pooled {
            let [cells, width] = maps.dims();
            maps = maps.reshape([inputs.len(), cells / inputs.len(), width]).mean_dim(1).reshape([inputs.len(), width]);
        }
    }
    maps.narrow(1, 0, outputs)
}

/// [`Layer::patches`] as a choice of rows, so that training and inference share one layout and one border rule.
fn patches(layer: Layer, maps: Tensor<2>) -> Tensor<2> {
    let cells = maps.dims()[0];
    let mut rows = vec![cells as i32; cells / layer.stride.pow(2) * layer.kernel.pow(2)];
    Layer { inputs: 1, ..layer }.for_each_run(cells, |to, from, length| {
        rows[to..][..length].iter_mut().zip(from as i32..).for_each(|(row, source)| *row = source);
    });
    let rows = Tensor::<1, Int>::from_data(rows.as_slice(), &maps.device());
    let border = tensor(layer.inputs, vec![0.0; layer.inputs]).autodiff();
    Tensor::cat(vec![maps, border], 0).select(0, rows).reshape([-1, layer.patch_length() as i32])
}

/// Cross-entropy on the class, with the two further outputs as classes, plus that on the viewpoint within the class.
fn loss(logits: Tensor<2>, examples: &[Example]) -> Tensor<1> {
    let (outputs, viewpoints) = (logits.dims()[1], Classifier::ring().size);
    let (classes, states) = ((outputs - 2) / viewpoints, outputs - 2);
    let group = |output: usize| if output < states { output / viewpoints } else { classes + output - states };
    let members = (0..outputs).flat_map(|output| (0..classes + 2).map(move |to| f32::from(group(output) == to)));
    let members = tensor(classes + 2, members.collect()).autodiff();
    // Smoothing leaves the further outputs alone, so that the odds of being unknown keep their range.
    let smoothed = (0..classes + 2).map(|group| if group < classes { SMOOTHING / classes as f32 } else { 0.0 });

    let targets = tensor(outputs, examples.iter().flat_map(|example| example.target.clone()).collect()).autodiff();
    let group_targets = targets.clone().matmul(members.clone());
    let known = group_targets.clone().narrow(1, 0, classes).sum_dim(1);
    let soft_targets = group_targets.clone() * (known.clone() * -SMOOTHING + 1.0)
        + known.matmul(tensor(classes + 2, smoothed.collect()).autodiff());

    let logs = log_softmax(logits, 1);
    let group_logs = (logs.clone().clamp_min(-40.0).exp().matmul(members)).log();
    let pose = (targets * logs).sum() - (group_targets * group_logs.clone()).sum();
    -((soft_targets * group_logs).sum() + pose * POSE_WEIGHT) / examples.len() as f32
}
