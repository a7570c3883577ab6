//! A worker for each core that the device can afford.

use crate::worker::Worker;
use futures::future::try_join_all;
use leptos::prelude::*;
use std::cell::RefCell;
use vantage::protocol::Failure;

/// Workers that end when it is dropped.
pub struct Pool {
    /// One more, which holds a run's state and stays free to answer.
    pub coordinator: Worker,
    workers: Vec<Worker>,
    _owner: Owner,
}

impl Pool {
    pub fn start() -> Self {
        let cores = crate::device::workers();
        let owner = Owner::new();
        let (coordinator, workers) = owner.with(|| (Worker::start(), (0..cores).map(|_| Worker::start()).collect()));
        Self { coordinator, workers, _owner: owner }
    }

    /// Does the same on every worker.
    pub async fn on_all(&self, work: impl AsyncFn(Worker) -> Result<(), Failure>) -> Result<(), Failure> {
        try_join_all(self.workers.iter().map(|&worker| work(worker))).await.map(drop)
    }

    /// Gives each item to the next worker that is free.
    pub async fn share<T>(
        &self,
        items: Vec<T>,
        work: impl AsyncFn(Worker, T) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        let queue = RefCell::new(items.into_iter());
        let next = || queue.borrow_mut().next();
        self.on_all(async |worker| {
            while let Some(item) = next() {
                work(worker, item).await?;
            }
            Ok(())
        })
        .await
    }
}
