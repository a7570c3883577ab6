//! What the detector and the learned recogniser both run on: a matrix product, layers built from it, and weights that
//! are stored as a byte each.

mod layer;
mod matrix;
mod stored;

pub use layer::Layer;
pub use matrix::Matrix;
pub(crate) use matrix::{LANES, dot, normalise};
pub(crate) use stored::StoredWeights;
