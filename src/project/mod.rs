//! What a link or a saved file holds.

mod address;

pub use address::Address;
