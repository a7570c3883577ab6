//! From several views' likelihoods to one class (section 3).

mod calibration;
mod odometry;
mod schemes;
mod transition;
mod viterbi;

pub use calibration::Calibration;
pub use odometry::odometry;
pub use schemes::{DEFAULT_SIGMA, Fused, Observation, Scheme};
pub use transition::Transition;
pub use viterbi::Trellis;
