//! `#/recognise`: take views, watch the belief settle, and open any stage of the pipeline.

mod classes;
mod filmstrip;
mod frames;
mod likelihood;
mod linked;
mod models;
mod pipeline;
mod ring;
mod settings;
mod shelf;
mod state;
mod trellis;
mod verdict;
mod watcher;

pub use models::{OPENED as OPENED_LIBRARY, fetch_shipped_library};
pub use state::Recognise;

use crate::sharing::Part;
use crate::stage::Orbit;
use crate::subject::{Gallery, ObjectPanel, Subject};
use crate::widgets::Icon;
use leptos::prelude::*;
use vantage::geometry::Viewpoint;
use vantage::planning::Policy;
use vantage::project::Panel;
use vantage::protocol::Judge;

#[component]
pub fn RecognisePage() -> impl IntoView {
    let state: Recognise = expect_context();
    let subject: Subject = expect_context();
    let orbit = state.orbit;
    view! {
        <div class="intro">
            <h1>"What is this object?"</h1>
            <p>"A depth camera circles it, and each view narrows down the answer."</p>
            <crate::about::TourButton />
        </div>
        <Gallery />
        <div class="split">
            <Part panel=Panel::Stage>
                <section class="card flush" aria-label="The object and its cameras">
                    <verdict::Headline />
                    <Show when=move || subject.capture().is_none() fallback=|| view! { <frames::CaptureStage /> }>
                        <ring::RingStage orbit />
                        <Toolbar orbit />
                        <div class="tray"><ObjectPanel /></div>
                    </Show>
                </section>
            </Part>
            <Part panel=Panel::Verdict><verdict::Verdict /></Part>
        </div>
        <Show when=move || state.models.judge.get() == Judge::Taught><Part panel=Panel::Taught><classes::ClassesPanel /></Part></Show>
        <Part panel=Panel::Views>
            <section class="card">
                <filmstrip::Filmstrip />
                <pipeline::PipelinePanel />
            </section>
        </Part>
        <div class="pair">
            <Part panel=Panel::Likelihood><likelihood::LikelihoodMap /></Part>
            <Part panel=Panel::Trellis><trellis::TrellisPanel /></Part>
        </div>
        <Part panel=Panel::RecogniseSettings><settings::SettingsPanel /></Part>
    }
}

#[component]
fn Toolbar(orbit: RwSignal<Orbit>) -> impl IntoView {
    let state: Recognise = expect_context();
    let is_active = move || state.settings.get().policy == Policy::Active;
    // Whole degrees keep a link short.
    let here = move || {
        let eye = orbit.get().viewpoint;
        Viewpoint::new(eye.azimuth.degrees().round(), eye.elevation.round())
    };
    let hint = move || match (state.is_sure.get(), state.gains.read().is_some()) {
        (true, _) => "It is sure, so it has stopped. Halos show where one more view would tell most.",
        (_, true) => "Halos show where the next view is expected to tell most.",
        _ => "Click a camera, or turn the object and take the view that you see.",
    };
    view! {
        <div class="toolbar">
            <button class="primary" data-testid="next-view" disabled=move || state.next_view.get().is_none() on:click=move |_| state.take_next()>
                {move || if is_active() { (Icon::Plus.view(), "Best next view") } else { (Icon::Dice.view(), "Next view") }}
            </button>
            <button title="Take a view from where you are looking" disabled=move || state.viewpoints.read().contains(&here()) on:click=move |_| state.toggle(here())>"Take this view"</button>
            <button class="play" on:click=move |_| if state.is_playing() { state.pause() } else { state.play() }>
                {move || if state.is_playing() { (Icon::Pause.view(), "Pause") } else { (Icon::Play.view(), "Play") }}
            </button>
            <button disabled=move || state.viewpoints.read().is_empty() on:click=move |_| state.clear()>{Icon::Reset.view()} "Clear"</button>
            <p class="note hint">{hint}</p>
            <p class="note hint">
                <button class="link" on:click=move |_| state.show_correction()>"See a second view correct the first"</button>
                <crate::capture::SimulateButton />
            </p>
        </div>
    }
}
