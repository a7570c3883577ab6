//! Back-propagation through a run of layers.

use crate::network::{Layer, Matrix};

/// What some layers read and wrote on the way forward.
pub struct Tape {
    records: Vec<Record>,
}

struct Record {
    layer: Layer,
    patches: Matrix,
    outputs: Matrix,
}

impl Tape {
    /// Runs layers one after another.
    pub fn record(layers: &[Layer], weights: &[Matrix], input: &Matrix) -> Self {
        let mut records: Vec<Record> = Vec::new();
        for (&layer, weights) in layers.iter().zip(weights) {
            let patches = layer.patches(records.last().map_or(input, |record| &record.outputs));
            records.push(Record { layer, outputs: layer.apply(weights, &patches), patches });
        }
        Self { records }
    }

    /// What the last layer wrote.
    pub fn outputs(&self) -> &Matrix {
        &self.records.last().expect("a tape has layers").outputs
    }

    /// Takes the loss's gradient by the outputs, and adds its gradient by each layer's weights to `gradients`.
    /// `transposed` holds each layer's transposed weights. Returns the gradient by the input, unless `transposed`
    /// is empty, which spares that work for a lone first layer.
    pub fn backward(&self, mut gradient: Matrix, transposed: &[Matrix], gradients: &mut [Matrix]) -> Option<Matrix> {
        for (index, Record { layer, patches, outputs }) in self.records.iter().enumerate().rev() {
            if layer.rectified {
                for (slope, &output) in gradient.values_mut().iter_mut().zip(outputs.values()) {
                    *slope = if output > 0.0 { *slope } else { 0.0 };
                }
            }
            gradients[index].add_transposed_product(patches, &gradient);
            add(gradients[index].row_mut(layer.patch_length()), &gradient.column_sums());

            let by_patches = gradient.times(transposed.get(index)?);
            let cells = patches.height() * layer.stride * layer.stride;
            gradient = Matrix::zeros(cells, layer.inputs);
            layer.for_each_run(cells, |in_patches, in_maps, length| {
                add(&mut gradient.values_mut()[in_maps..][..length], &by_patches.values()[in_patches..][..length]);
            });
        }
        Some(gradient)
    }

    /// A layer's weights without their biases, transposed for [`Self::backward`].
    pub fn transpose(weights: &Matrix) -> Matrix {
        let without_biases = &weights.values()[..weights.values().len() - weights.width()];
        Matrix::new(weights.width(), without_biases.to_vec()).transposed()
    }
}

#[inline]
fn add(sums: &mut [f32], values: &[f32]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value);
}
