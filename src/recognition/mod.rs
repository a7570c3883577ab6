//! From an object to a verdict: take views, match them against a library, and fuse them.

mod recogniser;
mod settings;

pub use recogniser::{Neighbour, Recogniser, Sighting};
pub use settings::{DEFAULT_VIEWS, Settings};
