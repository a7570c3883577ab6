//! The data, the settings and the button that runs the study.

use super::FusionStudy;
use crate::studies::giving::{GiveButton, UpChoice};
use crate::widgets::{Choice, Icon, SeedInput, Slider, grouped};
use leptos::prelude::*;
use std::ops::RangeInclusive;
use strum::VariantArray;
use vantage::descriptor::{Descriptor, Model, WaveletMoments};
use vantage::study::fusion::{Protocol, Settings};

#[component]
pub fn Controls() -> impl IntoView {
    let state: FusionStudy = expect_context();
    let protocols =
        [(Protocol::Loo, "Leave one out"), (Protocol::LooDistinct, "No duplicates"), (Protocol::Split, "Test split")];
    let protocol = Signal::derive(move || state.settings.read().protocol);
    let data = move || {
        match state.meshes.get() {
        Some(meshes) => format!(
            "Runs now use the {} meshes of {}. HMM-dep needs each class's meshes to face the same way. An interrupted \
             run resumes when you give the same files again.",
            grouped(meshes.members.len()),
            meshes.given.name
        ),
        None => "A run needs no data set: it uses the shipped descriptors. To start from meshes, drop ModelNet10.zip on \
                 this page, or any zip or folder of class/[train|test/]mesh with each class's meshes facing the same way."
            .to_owned(),
    }
    };
    view! {
        <section class="card controls" aria-label="Run the study">
            <div class="row">
                <button class="primary" data-testid="run-study" on:click=move |_| state.run_again()>{Icon::Play.view()} "Run again"</button>
                <Choice label="Protocol" options=protocols.map(|(protocol, name)| (protocol, name.to_owned())).into() value=protocol
                    set=move |protocol| state.settings.write().protocol = protocol />
                <span class="grow"></span>
                <GiveButton label="Open a zip" id="open-collection" accept=Some(".zip") give=move |files| state.give(async { Ok(files) }) />
                <GiveButton label="Open a folder" id="open-folder" accept=None give=move |files| state.give(async { Ok(files) }) />
            </div>
            <p class="note" data-testid="study-data">
                {data} " "
                <Show when=move || state.is_changed()><button class="link" on:click=move |_| state.reset()>"Back to the shipped results"</button></Show>
            </p>
            <SettingsFold />
        </section>
    }
}

fn named<T: VariantArray + Copy + ToString>() -> Vec<(T, String)> {
    T::VARIANTS.iter().map(|&option| (option, option.to_string())).collect()
}

#[component]
fn SettingsFold() -> impl IntoView {
    let state: FusionStudy = expect_context();
    let settings = state.settings;
    let slider = move |label, unit, range: RangeInclusive<f32>, step, field: fn(&mut Settings) -> &mut f32| {
        let value = Signal::derive(move || *field(&mut settings.get()));
        view! { <Slider label unit range step value set=move |value| *field(&mut settings.write()) = value /> }
    };
    let moments = move || settings.get().moments().unwrap_or_default();
    let set_moments = move |moments| settings.write().setup.descriptor = Descriptor::Wavelet(moments);
    view! {
        <details>
            <summary>"Change an assumption"</summary>
            <div class="sliders">
                {slider("σ that HMM-dep assumes", "°", 1.0..=90.0, 1.0, |settings| &mut settings.sigma)}
                {slider("True odometry error", "°", 0.0..=90.0, 1.0, |settings| &mut settings.odometry_noise)}
                {slider("Chance that the object turns", "%", 0.0..=100.0, 5.0, |settings| &mut settings.turning)}
                <Slider label="Runs" range=1.0..=20.0 value=Signal::derive(move || settings.read().runs as f32) set=move |runs| settings.write().runs = runs as u32 />
            </div>
            <div class="row">
                <SeedInput value=Signal::derive(move || settings.read().seed as u32) set=move |seed| settings.write().seed = seed.into() />
                <Choice label="Views" options=named() value=Signal::derive(move || settings.read().policy) set=move |policy| settings.write().policy = policy />
                <label class="check"><input type="checkbox" bind:checked=state.everything />"Run the experiments below too (much slower)"</label>
            </div>
            <fieldset disabled=move || !state.has_meshes()>
                <legend>"These need the meshes" <Show when=move || !state.has_meshes()>": open a zip or a folder first"</Show></legend>
                <div class="sliders">
                    {slider("Depth noise", "× Kinect", 0.0..=2.0, 0.25, |settings| &mut settings.disturbance.noise)}
                    {slider("Object hidden", "%", 0.0..=75.0, 5.0, |settings| &mut settings.disturbance.occlusion)}
                    {slider("Camera off the ring", "°", -30.0..=30.0, 5.0, |settings| &mut settings.disturbance.tilt)}
                    {slider("Pitch of the ring", "°", -30.0..=80.0, 5.0, |settings| &mut settings.setup.ring.pitch)}
                    <Slider label="Viewpoints on the ring" range=6.0..=40.0 value=Signal::derive(move || settings.read().setup.ring.size as f32) set=move |size| settings.write().setup.ring.size = size as usize />
                </div>
                <div class="row">
                    <Choice label="Descriptor" options=named() value=Signal::derive(move || settings.read().setup.descriptor.model())
                        set=move |model: Model| settings.write().setup.descriptor = model.descriptor() />
                    <Show when=move || settings.get().moments().is_some()>
                        <Choice label="Wavelet" options=named() value=Signal::derive(move || moments().wavelet) set=move |wavelet| set_moments(WaveletMoments { wavelet, ..moments() }) />
                        <Slider label="Levels" range={1.0..=WaveletMoments::MAX_LEVELS as f32} value=Signal::derive(move || moments().levels as f32) set=move |levels| set_moments(WaveletMoments { levels: levels as usize, ..moments() }) />
                    </Show>
                    <UpChoice up=state.up />
                    <label class="check">
                        <input type="checkbox" prop:checked=move || settings.read().noisy_library on:change=move |event| settings.write().noisy_library = event_target_checked(&event) />
                        "The library has the same noise"
                    </label>
                </div>
            </fieldset>
        </details>
    }
}
