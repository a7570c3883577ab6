//! A long piece of work that shows its progress and can be cancelled.

use crate::shell::Alert;
use crate::widgets::Progress;
use futures::future::{AbortHandle, abortable};
use js_sys::Date;
use leptos::prelude::*;
use leptos::task::spawn_local;
use vantage::protocol::Failure;

/// The time left is shown once the pace has been watched for this many milliseconds.
const WARM_UP: f64 = 2000.0;

#[derive(Clone, Default)]
struct Status {
    title: String,
    note: String,
    fraction: f64,
    /// The time and the fraction from which the pace is measured.
    since: Option<[f64; 2]>,
}

#[derive(Clone, Copy)]
pub struct Job {
    status: RwSignal<Option<Status>>,
    abort: StoredValue<Option<AbortHandle>>,
    alert: Alert,
}

impl Job {
    pub fn new() -> Self {
        Self { status: RwSignal::default(), abort: StoredValue::default(), alert: expect_context() }
    }

    /// Cancels what is running, and starts `work`. Cancelling drops it, and with it any pool that it has started.
    pub fn start(self, work: impl Future<Output = Result<(), Failure>> + 'static) {
        self.cancel();
        self.alert.clear();
        let (work, handle) = abortable(work);
        self.abort.set_value(Some(handle));
        self.status.set(Some(Status { title: "Starting".to_owned(), ..Status::default() }));
        spawn_local(async move {
            let Ok(result) = work.await else { return };
            self.status.set(None);
            if let Err(Failure::Message(message)) = result {
                self.alert.show(message);
            }
        });
    }

    pub fn cancel(self) {
        self.abort.with_value(|handle| handle.as_ref().map(AbortHandle::abort));
        self.status.set(None);
    }

    /// Reactive.
    pub fn is_running(self) -> bool {
        self.status.read().is_some()
    }

    fn update(self, change: impl FnOnce(&mut Status)) {
        self.status.update(|status| status.iter_mut().next().map(change).unwrap_or_default());
    }

    pub fn set_title(self, title: String) {
        self.update(|status| status.title = title);
    }

    /// A line under the bar.
    pub fn set_note(self, note: String) {
        self.update(|status| status.note = note);
    }

    /// Says how many tasks did not have to be done again.
    pub fn resumed(self, tasks: usize) {
        self.set_note(format!("Resumed: {tasks} finished tasks came from the checkpoint."));
    }

    /// Stores a task's outcome, or says that the browser will not.
    pub async fn checkpoint(self, key: &str, outcome: &[u8]) {
        if !crate::storage::store(key, outcome).await {
            self.set_note("This browser is not storing a checkpoint, so keep the tab open.".to_owned());
        }
    }

    /// Reports work that was done.
    pub fn advance(self, fraction: f64) {
        self.update(|status| {
            (status.fraction, status.since) = (fraction, status.since.or(Some([Date::now(), fraction])))
        });
    }

    /// Reports progress that says nothing about the pace, such as work found in a checkpoint.
    pub fn jump(self, fraction: f64) {
        self.update(|status| (status.fraction, status.since) = (fraction, None));
    }

    /// A bar that stays in sight for as long as the work runs.
    pub fn view(self) -> impl IntoView {
        let status = move || self.status.get().unwrap_or_default();
        let (label, fraction) =
            (Signal::derive(move || status().label()), Signal::derive(move || status().fraction as f32));
        view! {
            <Show when=move || self.is_running()>
                <div class="job card" data-testid="job">
                    <div><Progress label fraction /><p class="note">{move || status().note}</p></div>
                    <button on:click=move |_| self.cancel()>"Cancel"</button>
                </div>
            </Show>
        }
    }
}

impl Status {
    fn label(&self) -> String {
        let watched = self.since.filter(|&[time, fraction]| Date::now() - time > WARM_UP && self.fraction > fraction);
        let left = watched.map(|[time, fraction]| {
            let seconds = (Date::now() - time) / 1000.0 * (1.0 - self.fraction) / (self.fraction - fraction);
            if seconds < 90.0 {
                format!(" · about {:.0} s left", (seconds / 5.0).ceil().max(1.0) * 5.0)
            } else {
                format!(" · about {:.0} min left", seconds / 60.0)
            }
        });
        format!("{} · {:.0}%{}", self.title, 100.0 * self.fraction, left.unwrap_or_default())
    }
}
