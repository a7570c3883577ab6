//! Fitting and calibrating the models that Vantage ships.

mod backward;
mod detector;
mod experience;
mod muon;
#[cfg(feature = "train")]
pub mod recogniser;

pub use backward::Tape;
pub use detector::{DEFAULT_STEPS, Losses, Pretraining, Shard};
pub use experience::{HeldOut, gain_experience};
