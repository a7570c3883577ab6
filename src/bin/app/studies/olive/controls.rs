//! The parts, the settings and the button that runs the study.

use super::OliveStudy;
use crate::studies::giving::{GiveButton, UpChoice};
use crate::widgets::{Choice, Icon, SeedInput, Slider};
use leptos::prelude::*;
use std::collections::BTreeSet;
use strum::VariantArray;
use vantage::detection::Gov;
use vantage::planning::Method;
use vantage::study::olive::{BuiltinSet, Settings, paper};

/// Tick boxes for a set that may not become empty.
fn ticks<T: Ord + Copy + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    field: fn(&mut Settings) -> &mut BTreeSet<T>,
) -> impl IntoView {
    let settings = expect_context::<OliveStudy>().settings;
    let tick = move |(option, name): (T, String)| {
        let chosen = move || field(&mut settings.get()).clone();
        let toggle =
            move |_| settings.update(|settings| _ = field(settings).remove(&option) || field(settings).insert(option));
        view! {
            <label class="check">
                <input type="checkbox" prop:checked=move || chosen().contains(&option) disabled=move || chosen() == [option].into() on:change=toggle />{name}
            </label>
        }
    };
    view! { <div class="row" role="group" aria-label=label><b class="readout">{label}</b>{options.into_iter().map(tick).collect_view()}</div> }
}

#[component]
pub fn Controls() -> impl IntoView {
    let state: OliveStudy = expect_context();
    let settings = state.settings;
    let sets = [(BuiltinSet::Parts, "Six built-in"), (BuiltinSet::Generated, "30 look-alikes")]
        .map(|(set, name)| (Some(set), name.to_owned()));
    let set = Signal::derive(move || state.given.read().is_none().then(|| state.built_in.get()));
    let choose = move |set: Option<BuiltinSet>| {
        state.given.set(None);
        state.own_runs.absent.write().collection = None;
        set.inspect(|&set| state.built_in.set(set));
    };
    let data = move || {
        match state.given.get() {
        Some(given) => format!("Runs now use the meshes of {}. An interrupted run resumes when you give the same files again.", given.name),
        None => "The T-LESS models are not shipped. To run on them, or on your own parts, drop a zip or folder with a mesh for each part, all in one unit.".to_owned(),
    }
    };
    let give = move |files| state.give(async { Ok(files) });
    view! {
        <section class="card controls" aria-label="Run the study">
            <div class="row">
                <button class="primary" data-testid="run-study" on:click=move |_| state.run()>{Icon::Play.view()} "Run again"</button>
                <Choice label="Parts" options=sets.into() value=set set=choose />
                <span class="grow"></span>
                <GiveButton label="Open a zip" id="open-collection" accept=Some(".zip") give />
                <GiveButton label="Open a folder" id="open-folder" accept=None give />
            </div>
            <p class="note" data-testid="study-data">
                {data} " "
                <Show when=move || state.yours.read().is_some()><button class="link" on:click=move |_| state.yours.set(None)>"Back to the shipped results"</button></Show>
            </p>
            <details>
                <summary>"Change the settings, or add your planner"</summary>
                {ticks("Planners", Method::VARIANTS.iter().map(|&method| (method, method.label().to_owned())).collect(), |settings| &mut settings.methods)}
                {ticks("Goodness", Gov::VARIANTS.iter().map(|&gov| (gov, gov.to_string())).collect(), |settings| &mut settings.govs)}
                {ticks("Kept views", paper::BUDGETS.map(|views| (views, views.to_string())).into(), |settings| &mut settings.budgets)}
                <div class="row">
                    <label class="check">
                        <input type="checkbox" prop:checked=move || settings.read().hypothesis on:change=move |event| settings.write().hypothesis = event_target_checked(&event) />
                        "Table 1 and Fig. 2"
                    </label>
                    <Slider label="Runs" range=1.0..=10.0 value=Signal::derive(move || settings.read().runs as f32) set=move |runs| settings.write().runs = runs as usize />
                    <SeedInput value=Signal::derive(move || settings.read().seed as u32) set=move |seed| settings.write().seed = seed.into() />
                    <Show when=move || state.given.read().is_some()><UpChoice up=state.up /></Show>
                </div>
                <div class="row">
                    <GiveButton label="Open your planner's views" id="open-plan" accept=Some(".json") give />
                    {move || match state.own_plan.get() {
                        Some(file) => view! { <p class="note">"With " {file.name()} ". " <button class="link" on:click=move |_| state.own_plan.set(None)>"Leave it out"</button></p> }.into_any(),
                        None => view! { <p class="note">"JSON, best view first: " <code>r#"[{"azimuth": 30, "elevation": 45}, …]"#</code> ", or such a list under each part's name."</p> }.into_any(),
                    }}
                </div>
            </details>
        </section>
    }
}
