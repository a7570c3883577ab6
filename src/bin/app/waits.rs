//! Work that keeps the person waiting: after a moment it shows what it is, and can be cancelled.

use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use std::sync::Arc;
use std::time::Duration;
use vantage::protocol::Failure;

/// Quicker work shows nothing, so that a slider's drag does not flicker.
const PATIENCE: Duration = Duration::from_millis(800);

struct Wait {
    what: &'static str,
    abort: AbortHandle,
}

/// The work that has outlasted [`PATIENCE`], in context.
#[derive(Clone, Copy, Default)]
pub struct Waits(RwSignal<Vec<Arc<Wait>>>);

impl Waits {
    /// Cancelled work is dropped, which also stops a worker in the middle of its call, and counts as superseded.
    pub async fn watch<T>(
        self,
        what: &'static str,
        work: impl Future<Output = Result<T, Failure>>,
    ) -> Result<T, Failure> {
        let (work, abort) = abortable(work);
        let wait = Arc::new(Wait { what, abort });
        let shown = wait.clone();
        let timer = set_timeout_with_handle(move || self.0.write().push(shown), PATIENCE);
        let result = work.await;
        timer.iter().for_each(TimeoutHandle::clear);
        self.0.maybe_update(|waits| waits.extract_if(.., |other| Arc::ptr_eq(other, &wait)).count() > 0);
        result.unwrap_or(Err(Failure::Superseded))
    }
}

/// The oldest wait, since a worker answers in order and the others stand behind it.
#[component]
pub fn WaitBar() -> impl IntoView {
    let Waits(waits) = expect_context();
    let what = Memo::new(move |_| Some(waits.read().first()?.what));
    let cancel = move |_| waits.read().iter().take(1).for_each(|wait| wait.abort.abort());
    view! {
        <Show when=move || what.get().is_some()>
            <div class="job card" data-testid="wait">
                <label class="progress"><span role="status">{what}</span><progress></progress></label>
                <button on:click=cancel>"Cancel"</button>
            </div>
        </Show>
    }
}
