//! The single-view model (section 2.1): how likely each (class, viewpoint) state is, given one view.

mod builder;
mod canberra;
mod coarse;
mod codebook;
mod learned;
mod library;
mod likelihood;
mod search;
mod sketch;
mod taught;

pub use builder::{LibraryBuilder, Scan};
pub use canberra::{canberra, decode, encode};
pub use learned::{Classifier, Design, Reading, Stage};
pub use library::{Entry, Library, LibraryError, Setup};
pub use likelihood::{Likelihood, State};
pub use search::{Index, Nearest};
pub use sketch::{Sketch, sketch};
pub use taught::{Scale, Specimen, Taught};
