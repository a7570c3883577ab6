//! OLIVE's claim, tried on the object on show: do better views teach a better detector?

mod comparison;
mod failures;
mod photographs;
mod scenes;
mod state;

pub use state::Teaching;

use crate::widgets::Progress;
use leptos::prelude::*;
use vantage::project::Goal;

#[component]
pub fn Teach() -> impl IntoView {
    let state: Teaching = expect_context();
    let working = Memo::new(move |_| state.progress.read().is_some());
    let progress = move || {
        let now = move || state.progress.get().unwrap_or_default();
        view! {
            <div class="grow"><Progress label=Signal::derive(move || now().0) fraction=Signal::derive(move || now().1) /></div>
            <button on:click=move |_| state.cancel()>"Cancel"</button>
        }
    };
    let actions = move || {
        view! {
            <button class="primary" on:click=move |_| state.ask(Goal::Detectors)>"Train a detector"</button>
            <Show when=move || state.plans.read().is_empty()>
                <button on:click=move |_| state.ask(Goal::Plans)>"Compare planners"</button>
            </Show>
            <photographs::PhotographPicker />
        }
    };
    let trained = Memo::new(move |_| state.reports.read().contains_key(&state.chosen.get()));
    view! {
        <div class="intro part">
            <h2>"Do better views teach a better detector?"</h2>
            <p>"Four planners keep views of this object, and a detector learns from each set."</p>
        </div>
        <section class="card stack" aria-label="Planners side by side">
            <div class="row actions"><Show when=move || working.get() fallback=actions>{progress}</Show></div>
            <comparison::Comparison />
        </section>
        <Show when=move || trained.get()>
            <scenes::TrainingScenesPanel />
            <div class="pair">
                <failures::Failures />
                <comparison::MapCurve />
            </div>
        </Show>
    }
}
