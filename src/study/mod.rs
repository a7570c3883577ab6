//! The papers' experiments and ours, and what any of them needs: statistics, and tables and figures that say
//! how they were made.

pub mod captures;
pub mod figure;
pub mod fusion;
pub mod olive;
mod provenance;
pub mod recognition;
pub mod statistics;
mod stored;
pub mod table;

pub use provenance::Provenance;
pub use stored::UnreadableReport;
