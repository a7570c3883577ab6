//! The networks that were compared.

use crate::network::{LANES, Layer, Matrix};
use crate::observation::{Sketch, sketch};
use crate::sensor::Window;
use serde::{Deserialize, Serialize};

/// A network's shape. Each reads a [`Sketch`] in square patches, and ends in one output a state.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Design {
    /// Fully connected layers on a 16×16 sketch.
    Mlp,
    /// Five convolutions on a 32×32 sketch.
    Shallow,
    /// Seven convolutions on a 64×64 sketch.
    #[default]
    Deep,
}

/// A layer, and what surrounds it.
#[derive(Debug, Clone, Copy)]
pub struct Stage {
    /// The layer.
    pub layer: Layer,
    /// Whether its input is added to its output.
    pub residual: bool,
    /// Whether its output is then averaged over the map.
    pub pooled: bool,
}

impl Design {
    /// Cells across the sketch, and across a patch.
    const fn sides(self) -> (usize, usize) {
        match self {
            Self::Mlp => (16, 16),
            Self::Shallow => (32, 4),
            Self::Deep => (64, 4),
        }
    }

    /// What the network reads of a view.
    pub fn sketch(self, window: &Window) -> Sketch {
        sketch(window, self.sides().0)
    }

    /// The first layer's input: a row for each patch of the sketch.
    pub fn patches(self, window: &Window) -> Matrix {
        let (sketch, (side, patch)) = (self.sketch(window), self.sides());
        let mut values = Vec::with_capacity(sketch.len() * side * side);
        for top in (0..side).step_by(patch) {
            for left in (0..side).step_by(patch) {
                for channel in &sketch {
                    (top..top + patch).for_each(|row| values.extend_from_slice(&channel.row(row)[left..][..patch]));
                }
            }
        }
        Matrix::new(sketch.len() * patch * patch, values)
    }

    /// Every stage. The last has `outputs`, and spare ones up to a whole number of vectors.
    pub fn stages(self, outputs: usize) -> Vec<Stage> {
        let (side, patch) = self.sides();
        let plain = |layer| Stage { layer, residual: false, pooled: false };
        let first = |width| plain(Layer::pointwise(side / patch, [7 * patch * patch, width], true));
        let same = |side, width| Stage { residual: true, ..plain(Layer::convolution(side, [width; 2], 1)) };
        let halve = |side, width| plain(Layer::convolution(side, [width, 2 * width], 2));
        let last = Stage { pooled: true, ..same(4, 128) };
        let mut stages = match self {
            Self::Mlp => vec![first(256)],
            Self::Shallow => vec![first(64), same(8, 64), halve(8, 64), same(4, 128), last],
            Self::Deep => vec![first(32), same(16, 32), halve(16, 32), same(8, 64), halve(8, 64), same(4, 128), last],
        };
        let width = stages[stages.len() - 1].layer.outputs;
        stages.push(plain(Layer::pointwise(1, [width, 256], true)));
        stages.push(plain(Layer::pointwise(1, [256, outputs.next_multiple_of(LANES)], false)));
        stages
    }
}
