//! Which views to take: on the ring for recognition, and on the sphere for OLIVE.

mod baselines;
mod coverage;
mod goodness;
mod method;
mod next_view;
mod olive;
mod policy;
mod recording;
pub mod robot;
mod simulator;
mod tour;

pub use goodness::{Analysis, Measure, Measures, Weights, capture};
pub use method::{Method, Plan, Rig};
pub use next_view::{Discernment, Redundancy, expected_gains};
pub use olive::{Action, DEFAULT_BUDGET, Exploration, MAX_BUDGET, Step, aggregate, olive};
pub use policy::Policy;
pub use recording::Recording;
pub use simulator::{Criterion, Simulator};
pub use tour::short_tour;
