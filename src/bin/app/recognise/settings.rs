//! What most visitors never need.

use super::Recognise;
use crate::subject::chosen_files;
use crate::widgets::{Choice, SeedInput};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::planning::Policy;
use vantage::recognition::Settings;

#[component]
pub fn SettingsPanel() -> impl IntoView {
    let state: Recognise = expect_context();
    let redraw = move |settings: Settings| {
        state.settings.set(settings);
        state.take_default_views();
    };
    let policies = Policy::VARIANTS.iter().map(|&policy| (policy, policy.label().to_owned())).collect();
    let about =
        move || state.models.chosen().map(|model| format!("{}: {}", state.models.name(model.judge), model.about));
    view! {
        <details class="card">
            <summary>"More settings"</summary>
            <div class="row">
                <SeedInput value=Signal::derive(move || state.settings.get().seed as u32) set=move |seed| redraw(Settings { seed: seed.into(), ..state.settings.get() }) />
                <Choice label="Choose views" options=policies value=Signal::derive(move || state.settings.get().policy) set=move |policy| redraw(Settings { policy, ..state.settings.get() }) />
            </div>
            <h3>"The model"</h3>
            <p class="note" data-testid="library">{about}</p>
            <div class="row">
                <label class="button">
                    "Open a library…"
                    <input class="hidden" type="file" data-testid="open-library" on:change=move |event| chosen_files(&event).into_iter().for_each(|file| state.open_library(file)) />
                </label>
                <Show when=move || state.models.opened.read().is_some()>
                    <button on:click=move |_| state.models.return_to_shipped()>"Back to the shipped one"</button>
                </Show>
                <p class="note"><code>"vantage library"</code> " and " <code>"vantage train"</code> " make one from your own meshes."</p>
            </div>
        </details>
    }
}
