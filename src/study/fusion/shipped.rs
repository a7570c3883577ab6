//! The results that `vantage assets` computes and the Studies page opens on.

use super::{Experiment, Protocol, Request, Settings};
use strum::VariantArray;

/// The protocols for which Table 2 is shipped.
const SHIPPED_PROTOCOLS: [Protocol; 3] = [Protocol::Loo, Protocol::LooDistinct, Protocol::Split];

/// What is shipped. Sweeps that need meshes run on the test split, which has a fifth of the queries.
pub fn shipped() -> Vec<Request> {
    let request = |experiment, protocol| Request { experiment, settings: Settings { protocol, ..Settings::default() } };
    let sweeps = Experiment::VARIANTS.iter().filter_map(|&experiment| match experiment {
        Experiment::Schemes | Experiment::Own => None,
        Experiment::Odometry | Experiment::Turning => Some(request(experiment, Protocol::Loo)),
        _ => Some(request(experiment, Protocol::Split)),
    });
    SHIPPED_PROTOCOLS.map(|protocol| request(Experiment::Schemes, protocol)).into_iter().chain(sweeps).collect()
}

impl Request {
    /// Where its report lies within `static/`, if it is one of [`shipped`].
    pub fn shipped_path(self) -> String {
        format!("studies/{}.json", self.name())
    }
}
