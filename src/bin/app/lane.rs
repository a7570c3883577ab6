//! One kind of background work, in which a newer request supersedes an older one.

use crate::shell::Alert;
use crate::waits::Waits;
use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use vantage::protocol::Failure;

/// Runs one job at a time and keeps only the newest one waiting. A running job is not torn down, so a dragged slider
/// still shows results; it asks [`Lane::is_superseded`] where it would rather stop.
#[derive(Clone, Copy)]
pub struct Lane {
    waiting: StoredValue<Option<LocalBoxFuture<'static, Result<(), Failure>>>, LocalStorage>,
    busy: RwSignal<bool>,
    alert: Alert,
    waits: Waits,
}

impl Lane {
    pub fn new() -> Self {
        Self {
            waiting: StoredValue::new_local(None),
            busy: RwSignal::new(false),
            alert: expect_context(),
            waits: expect_context(),
        }
    }

    /// Queues a job. Its failure is shown to the person, unless a newer job has made it moot.
    pub fn run(self, job: impl Future<Output = Result<(), Failure>> + 'static) {
        self.waiting.set_value(Some(Box::pin(job)));
        if self.busy.get_untracked() {
            return;
        }
        self.busy.set(true);
        spawn_local(async move {
            while let Some(job) = self.waiting.try_update_value(Option::take).flatten() {
                if let (Err(Failure::Message(message)), false) = (job.await, self.is_superseded()) {
                    self.alert.show_with_retry(message);
                }
            }
            self.busy.try_set(false);
        });
    }

    /// The same for a job that may be slow. The person then sees `what` it is, and can cancel it.
    pub fn run_as(self, what: &'static str, job: impl Future<Output = Result<(), Failure>> + 'static) {
        self.run(self.waits.watch(what, job));
    }

    pub fn is_superseded(self) -> bool {
        self.waiting.try_with_value(Option::is_some).unwrap_or(true)
    }

    /// Reactive.
    pub fn is_busy(self) -> bool {
        self.busy.get()
    }
}
