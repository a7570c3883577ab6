//! Fitting the models that Vantage ships.

mod backward;
mod detector;
mod muon;

pub use backward::Tape;
pub use detector::{DEFAULT_STEPS, Losses, Pretraining, Shard};
