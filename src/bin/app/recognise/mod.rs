//! `#/recognise`: take views, watch the belief settle, and open any stage of the pipeline.

mod filmstrip;
mod library;
mod likelihood;
mod pipeline;
mod ring;
mod settings;
mod state;
mod trellis;
mod verdict;

pub use library::fetch_shipped_library;
pub use state::Recognise;

use crate::subject::{Gallery, ObjectPanel};
use crate::widgets::Icon;
use leptos::prelude::*;

#[component]
pub fn RecognisePage() -> impl IntoView {
    let state: Recognise = expect_context();
    let ready = move || state.library.summary.read().is_some();
    view! {
        <div class="intro">
            <h1>"What is this object?"</h1>
            <p>"A depth camera circles it, and each view narrows down the answer."</p>
            <crate::about::TourButton />
        </div>
        <Gallery />
        <div class="split">
            <section class="card flush" aria-label="The object and its cameras">
                <verdict::Headline />
                <ring::RingStage />
                <div class="toolbar">
                    <button class="primary" disabled=move || !ready() || state.next_place().is_none()
                        on:click=move |_| { state.player.pause(); state.take_random(); }>
                        {Icon::Dice.view()} "Random view"
                    </button>
                    {state.player.button(move || state.play())}
                    <button disabled=move || state.places.read().is_empty() on:click=move |_| state.clear()>{Icon::Reset.view()} "Clear"</button>
                    <button class="link" on:click=move |_| state.show_correction()>"See a second view correct the first"</button>
                </div>
                <div class="tray"><ObjectPanel /></div>
            </section>
            <verdict::Verdict />
        </div>
        <section class="card">
            <filmstrip::Filmstrip />
            <pipeline::PipelinePanel />
        </section>
        <div class="pair">
            <likelihood::LikelihoodMap />
            <trellis::TrellisPanel />
        </div>
        <settings::SettingsPanel />
    }
}
