//! What most visitors never need.

use super::Recognise;
use crate::subject::chosen_files;
use crate::widgets::{Choice, SeedInput, grouped};
use leptos::prelude::*;
use vantage::planning::Policy;
use vantage::recognition::Settings;

#[component]
pub fn SettingsPanel() -> impl IntoView {
    let state: Recognise = expect_context();
    let redraw = move |settings: Settings| {
        state.settings.set(settings);
        state.take_default_views();
    };
    let policies = vec![(Policy::Random, "Random".to_owned()), (Policy::Spread, "Evenly spread".to_owned())];
    let about = move || {
        let summary = state.library.summary.get()?;
        Some(format!(
            "{}: {} objects of {} classes, {} views each, {} descriptors. {}",
            state.library.own_name.get().unwrap_or_else(|| "The shipped library".to_owned()),
            grouped(summary.objects),
            summary.classes.len(),
            summary.setup.ring.size,
            summary.setup.descriptor.model(),
            summary.credit,
        ))
    };
    view! {
        <details class="card">
            <summary>"More settings"</summary>
            <div class="row">
                <SeedInput value=Signal::derive(move || state.settings.get().seed as u32) set=move |seed| redraw(Settings { seed: seed.into(), ..state.settings.get() }) />
                <Choice label="Default views" options=policies value=Signal::derive(move || state.settings.get().policy) set=move |policy| redraw(Settings { policy, ..state.settings.get() }) />
            </div>
            <h3>"View library"</h3>
            <p class="note" data-testid="library">{about}</p>
            <div class="row">
                <label class="button">
                    "Open a library…"
                    <input class="hidden" type="file" data-testid="open-library" on:change=move |event| chosen_files(&event).into_iter().for_each(|file| state.library.load_file(file)) />
                </label>
                <Show when=move || state.library.own_name.read().is_some()>
                    <button on:click=move |_| state.library.load_shipped()>"Back to the shipped one"</button>
                </Show>
                <p class="note"><code>"vantage library build"</code> " makes one from your own meshes, with any of the descriptors."</p>
            </div>
        </details>
    }
}
