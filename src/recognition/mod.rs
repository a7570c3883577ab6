//! From an object to a verdict: stand it up, choose views, read each with a model, and fuse them.

mod experience;
mod judge;
mod learned;
mod profile;
mod recogniser;
mod settings;
mod upright;

pub use experience::Experience;
pub use judge::Judge;
pub use learned::{LearnedModel, TrainedOn};
pub use profile::{Family, Profile, Verdict};
pub use recogniser::{Neighbour, Observer, Recogniser, Sighting};
pub use settings::{DEFAULT_VIEWS, FEWEST_VIEWS, SURE, Settings};
pub use upright::{UpSource, stand_up};
