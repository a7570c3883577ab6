//! A worker that gets the detector's pre-trained part only when something needs it.

use crate::download::fetch;
use crate::worker::Worker;
use leptos::prelude::*;
use vantage::detection::Gov;
use vantage::planning::Criterion;
use vantage::protocol::{Failure, LoadNetwork};
use web_sys::Blob;

pub async fn fetch_network() -> Result<Blob, Failure> {
    fetch("static/detector.vdet", drop).await
}

#[derive(Clone, Copy)]
pub struct Planner {
    worker: Worker,
    has_network: StoredValue<bool>,
}

impl Planner {
    pub fn new(worker: Worker) -> Self {
        Self { worker, has_network: StoredValue::new(false) }
    }

    pub async fn with_network(self) -> Result<Worker, Failure> {
        if !self.has_network.try_get_value().ok_or(Failure::Superseded)? {
            self.worker.call_with(LoadNetwork, &[fetch_network().await?]).await?;
            self.has_network.try_set_value(true);
        }
        Ok(self.worker)
    }

    /// The worker, able to judge views by a criterion.
    pub async fn ready_for(self, criterion: Criterion) -> Result<Worker, Failure> {
        if criterion.gov == Gov::S1 { Ok(self.worker) } else { self.with_network().await }
    }
}
