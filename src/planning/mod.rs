//! Which views to take: on the ring for recognition, and on the sphere for OLIVE.

mod goodness;
mod olive;
mod policy;

pub use goodness::{Analysis, Measure, Measures, Weights, capture};
pub use olive::{Action, DEFAULT_BUDGET, Exploration, MAX_BUDGET, Step, aggregate, olive};
pub use policy::Policy;
