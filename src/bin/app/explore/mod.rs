//! `#/explore`: step through OLIVE on the object.

mod frame;
mod kept;
mod listing;
mod planner;
mod reveal;
mod robot;
mod sphere;
mod state;
mod teach;

pub use planner::fetch_network;
pub use state::Explore;
pub use teach::Teaching;

use crate::capture::ScenePanel;
use crate::sharing::Part;
use crate::subject::{Gallery, ObjectPanel, Subject};
use crate::widgets::{Choice, Icon, SeedInput, Slider};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::detection::Gov;
use vantage::planning::Measure;
use vantage::project::{ExploreState, Panel};

#[component]
pub fn ExplorePage() -> impl IntoView {
    let state: Explore = expect_context();
    on_cleanup(move || state.player.pause());
    let subject: Subject = expect_context();
    let is_mesh = Memo::new(move |_| subject.capture().is_none());
    let has_choice =
        Memo::new(move |_| subject.capture().is_none_or(|capture| capture.is_posed && capture.views.len() > 1));
    view! {
        <div class="intro">
            <h1>"Which views are worth taking?"</h1>
            <p>"OLIVE jumps far from the views it has, then climbs to the most informative one nearby."</p>
        </div>
        <Gallery />
        <Show when=move || !is_mesh.get()>
            <Part panel=Panel::Sphere>
                <section class="card flush" aria-label="The capture">
                    <ScenePanel />
                    <Show when=move || !has_choice.get()>
                        <p class="tray note">"OLIVE needs several frames with poses to choose among. Here each step keeps the best frame that is left."</p>
                        <Transport />
                    </Show>
                </section>
            </Part>
        </Show>
        <Show when=move || has_choice.get()><div class="split">
            <Part panel=Panel::Sphere>
                <section class="card flush" aria-label="The object in its view sphere">
                    <sphere::SphereStage />
                    <Transport />
                    <Show when=move || is_mesh.get()><div class="tray"><ObjectPanel /></div></Show>
                </section>
            </Part>
            <Part panel=Panel::Algorithm>
                <section class="card stack">
                    <listing::Listing />
                    <reveal::Reveal />
                </section>
            </Part>
        </div></Show>
        <Part panel=Panel::Frame><frame::FramePanel /></Part>
        <div class="pair">
            <Part panel=Panel::Kept><kept::KeptViews /></Part>
            <Show when=move || has_choice.get()><Part panel=Panel::Aggregate><kept::AggregateCurve /></Part></Show>
        </div>
        <Part panel=Panel::ExploreSettings><SettingsPanel /></Part>
        <Show when=move || is_mesh.get()>
            <Part panel=Panel::Detector><teach::Teach /></Part>
            <Part panel=Panel::Robot><robot::RobotPanel /></Part>
        </Show>
    }
}

#[component]
fn Transport() -> impl IntoView {
    let state: Explore = expect_context();
    let at_start = move || state.position.get() == 0;
    let at_end = move || state.position.get() >= state.steps.read().len();
    view! {
        <fieldset class="toolbar" aria-label="OLIVE's steps" disabled=move || !state.is_planned()>
            <button class="primary" data-testid="olive-step" disabled=at_end on:click=move |_| state.seek(state.position.get() + 1)>{Icon::Step.view()} "Step"</button>
            <button data-testid="olive-back" disabled=at_start on:click=move |_| state.seek(state.position.get().saturating_sub(1))>{Icon::Back.view()} "Back"</button>
            {state.player.button(move || state.play())}
            <button data-testid="olive-skip" disabled=at_end on:click=move |_| state.skip_to_keep()>{Icon::Skip.view()} "Next kept view"</button>
            <button data-testid="olive-reset" disabled=at_start on:click=move |_| state.seek(0)>{Icon::Reset.view()} "Reset"</button>
            <input type="range" class="grow" aria-label="Step" min="0" max=move || state.steps.read().len() prop:value=state.position
                on:input=move |event| state.seek(event_target_value(&event).parse().unwrap_or(0)) />
        </fieldset>
        <Show when=move || state.brief().is_some() && !state.is_planned() && !state.planning.is_busy()>
            <p class="tray note">"Planning did not finish. " <button class="link" on:click=move |_| { state.plan(); }>"Plan again"</button></p>
        </Show>
    }
}

#[component]
fn SettingsPanel() -> impl IntoView {
    let state: Explore = expect_context();
    let weight = move |&measure: &Measure| {
        let value = Signal::derive(move || state.criterion.get().weights.0[measure as usize]);
        view! { <Slider label=measure.label() range={0.0..=ExploreState::MAX_WEIGHT} step=0.25 value set=move |weight| state.criterion.write().weights.0[measure as usize] = weight /> }
    };
    view! {
        <details class="card">
            <summary>"Budget, weights and seed"</summary>
            <div class="sliders">
                <Slider label="Views to keep, K" range={1.0..=ExploreState::MAX_BUDGET as f32} value=Signal::derive(move || state.budget.get() as f32) set=move |budget| state.budget.set(budget as usize) />
                <SeedInput value=state.seed set=move |seed| state.seed.set(seed) />
            </div>
            <h3>"A view's goodness"</h3>
            <div class="row">
                <Choice label="Eq. 2" options=Gov::VARIANTS.iter().map(|&gov| (gov, gov.to_string())).collect() value=Signal::derive(move || state.criterion.get().gov) set=move |gov| state.criterion.write().gov = gov />
                <p class="note">"s1+s2 gives half the weight to how badly a detector that has never seen this object finds its box."</p>
            </div>
            <h3>"Weights within s1"</h3>
            <div class="sliders">{Measure::VARIANTS.iter().map(weight).collect_view()}</div>
        </details>
    }
}
