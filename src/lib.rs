//! Vantage answers two questions about a camera that moves around an object: what is this object, and which
//! views are worth taking?
//!
//! The library knows nothing of the DOM, files or threads, so the page, its worker and the command line run the
//! same code. `docs/architecture.md` lists the modules in the order in which they depend on each other.

pub mod descriptor;
pub mod detection;
pub mod formats;
pub mod fusion;
pub mod geometry;
mod lanes;
mod largest;
pub mod lessons;
pub mod network;
pub mod observation;
mod packed;
pub mod paint;
pub mod planning;
pub mod project;
pub mod protocol;
pub mod random;
pub mod recognition;
mod sealed;
pub mod sensor;
pub mod shapes;
pub mod study;
pub mod training;

pub use largest::{first_largest, log_sum_exp};
