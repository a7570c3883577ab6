//! The learned observation model: a small network that gives the same states a value as Eq. 1 does.

mod design;

pub use design::{Design, Stage};

use super::Likelihood;
use crate::geometry::Ring;
use crate::log_sum_exp;
use crate::network::{Matrix, StoredWeights};
use crate::sensor::Window;
use serde::{Deserialize, Serialize};

/// What the network makes of one view.
#[derive(Debug, Clone, PartialEq)]
pub struct Reading {
    /// Each state's probability, if the object is of a known class and upright.
    pub likelihood: Likelihood,
    /// The log probability that it is.
    pub upright: f32,
    /// The log odds that it is of no known class, against that. `None` if the view sees nothing.
    pub strangeness: Option<f32>,
}

/// A network with an output for each state of [`Self::ring`], class by class, then one for a known class that is not
/// upright, and one for anything else.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Classifier {
    design: Design,
    classes: usize,
    weights: Vec<Matrix>,
}

impl Classifier {
    /// Takes each stage's weights, with the biases as their last row, and rounds them as its file would.
    ///
    /// # Panics
    /// If they do not fit the design.
    pub fn new(design: Design, classes: usize, weights: Vec<Matrix>) -> Self {
        Stored::from(Self { design, classes, weights }).try_into().expect("the weights fit the design")
    }

    /// The viewpoints that it tells apart. It takes a view from any pitch for the one at the same azimuth.
    pub fn ring() -> Ring {
        Ring::default()
    }

    /// How many outputs it has.
    pub fn outputs(classes: usize) -> usize {
        classes * Self::ring().size + 2
    }

    /// Its shape.
    pub fn design(&self) -> Design {
        self.design
    }

    /// How many classes it knows.
    pub fn classes(&self) -> usize {
        self.classes
    }

    /// Each stage's weights.
    pub fn weights(&self) -> &[Matrix] {
        &self.weights
    }

    /// The outputs for one view, before softmax.
    pub fn logits(&self, window: &Window) -> Vec<f32> {
        let outputs = Self::outputs(self.classes);
        let mut map = self.design.patches(window);
        for (Stage { layer, residual, pooled }, weights) in self.design.stages(outputs).into_iter().zip(&self.weights) {
            let patches = (layer.kernel > 1).then(|| layer.patches(&map));
            let mut next = layer.apply(weights, patches.as_ref().unwrap_or(&map));
            if residual {
                next.add_scaled(1.0, &map);
            }
            if pooled {
                next.scale(1.0 / next.height() as f32);
                next = Matrix::new(next.width(), next.column_sums());
            }
            map = next;
        }
        map.values()[..outputs].to_vec()
    }

    /// Reads one view. A view that sees nothing prefers no state.
    pub fn read(&self, window: &Window) -> Reading {
        let viewpoints = Self::ring().size;
        if window.is_empty() {
            let likelihood = Likelihood::even(self.classes, viewpoints);
            return Reading { likelihood, upright: 0.0, strangeness: None };
        }
        let logits = self.logits(window);
        let states = &logits[..self.classes * viewpoints];
        let known = log_sum_exp(states);
        Reading {
            likelihood: Likelihood::from_logits(viewpoints, states),
            upright: known - log_sum_exp(&logits),
            strangeness: Some(logits[logits.len() - 1] - known),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    design: Design,
    classes: u16,
    weights: Vec<StoredWeights>,
}

impl From<Classifier> for Stored {
    fn from(Classifier { design, classes, weights }: Classifier) -> Self {
        Self { design, classes: classes as u16, weights: weights.iter().map(StoredWeights::new).collect() }
    }
}

impl TryFrom<Stored> for Classifier {
    type Error = &'static str;

    fn try_from(Stored { design, classes, weights }: Stored) -> Result<Self, Self::Error> {
        let classes = usize::from(classes);
        let layers: Vec<_> = design.stages(Self::outputs(classes)).into_iter().map(|stage| stage.layer).collect();
        let weights = StoredWeights::restore(&weights, &layers).ok_or("the weights do not fit the design")?;
        Ok(Self { design, classes, weights })
    }
}
