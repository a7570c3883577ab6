//! Leptos does all that follows from one event in one task, during which the browser cannot answer the person.

use leptos::prelude::*;
use std::time::Duration;

/// Runs some work in a task of its own, in the order asked.
pub fn later(work: impl FnOnce() + 'static) {
    set_timeout(work, Duration::ZERO);
}

/// Builds its children in a task of their own.
#[component]
pub fn Later(children: ChildrenFn) -> impl IntoView {
    let is_due = RwSignal::new(false);
    later(move || _ = is_due.try_set(true));
    move || is_due.get().then(|| untrack(|| children()))
}
