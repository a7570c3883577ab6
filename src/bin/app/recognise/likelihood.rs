//! Eq. 1 for one view, as a map of classes against viewpoints.

use super::Recognise;
use crate::widgets::{Legend, class_colour, degrees, value_colour};
use leptos::prelude::*;
use vantage::observation::{Likelihood, State};

#[component]
pub fn LikelihoodMap() -> impl IntoView {
    let state: Recognise = expect_context();
    let focus = Memo::new(move |_| state.focus());
    let title = move || {
        focus.get().map_or("What one view says".to_owned(), |(index, _)| format!("What view {} says", index + 1))
    };
    view! {
        <section class="card">
            <header><h2>{title}</h2><p>"How well it matches each class from each side."</p></header>
            {move || match focus.get().and_then(|(_, shot)| state.with_seen(|seen| Some(seen.model.profile.by_class(&shot.likelihood)))) {
                Some(likelihood) => view! { <Map likelihood /> }.into_any(),
                None => view! { <p class="empty">"Take a view to see its likelihoods."</p> }.into_any(),
            }}
            <details>
                <summary>"Equations 1 and 2"</summary>
                <p class="equation">"P(ω | " <b>"x"</b> ") ∝ 1 / min" <sub><b>"y"</b> " ∈ ω"</sub> " dist(" <b>"x"</b> ", " <b>"y"</b> ")"</p>
                <p class="note">"A state ω is a class seen from one viewpoint. In the paper's model and in your own classes, its value is one over the distance to its nearest library view, scaled so that all states sum to 1. That ranks states well, but it is not confidence. The learned model gives each state its value directly."</p>
            </details>
        </section>
    }
}

#[component]
fn Map(likelihood: Likelihood) -> impl IntoView {
    let state: Recognise = expect_context();
    let (ring, viewpoints, (best, _)) = (untrack(|| state.ring()), likelihood.viewpoints(), likelihood.best());
    let values: Vec<f32> = likelihood.logs().iter().map(|log| log.exp()).collect();
    let (least, most) =
        values.iter().fold((1.0_f32, 0.0_f32), |(least, most), &value| (least.min(value), most.max(value)));
    let angle = move |viewpoint| degrees(ring.viewpoint(viewpoint).azimuth.degrees());

    let pointed = RwSignal::new(None::<State>);
    let classes = likelihood.classes();
    let step = move |event: web_sys::KeyboardEvent| {
        let State { class, viewpoint } = pointed.get().unwrap_or(best);
        let (class, viewpoint) = match event.key().as_str() {
            "ArrowLeft" => (class, viewpoint + viewpoints - 1),
            "ArrowRight" => (class, viewpoint + 1),
            "ArrowUp" => (class + classes - 1, viewpoint),
            "ArrowDown" => (class + 1, viewpoint),
            _ => return,
        };
        event.prevent_default();
        pointed.set(Some(State { class: class % classes, viewpoint: viewpoint % viewpoints }));
    };
    let cell = |at: State| {
        let colour =
            value_colour((values[at.class * viewpoints + at.viewpoint] - least) / (most - least).max(f32::EPSILON));
        view! { <i class:best={at == best} class:pointed=move || pointed.get() == Some(at) style:background=colour on:pointerenter=move |_| pointed.set(Some(at))></i> }
    };
    let row = |class: usize| {
        let cells = (0..viewpoints).map(|viewpoint| cell(State { class, viewpoint })).collect_view();
        view! { <span class="tag" style=("--class", class_colour(class))>{move || state.class_name(class)}</span>{cells} }
    };
    let rows = (0..classes).map(row).collect_view();
    let ticks = (0..viewpoints)
        .map(|viewpoint| view! { <small>{(viewpoint * 4 % viewpoints == 0).then(|| angle(viewpoint))}</small> });
    let readout = move || {
        let at = pointed.get().unwrap_or(best);
        let lead = if at == best { "Best state: " } else { "" };
        format!(
            "{lead}{} at {}, {:.4}",
            state.class_name(at.class),
            angle(at.viewpoint),
            values[at.class * viewpoints + at.viewpoint]
        )
    };
    view! {
        <div class="map" data-testid="likelihood-map" role="application" tabindex="0" on:keydown=step
            aria-label="Likelihood of each class from each viewpoint. The arrow keys read its cells."
            style=("--columns", viewpoints.to_string()) on:pointerleave=move |event| if event.pointer_type() == "mouse" { pointed.set(None) }>
            {rows}<small>"viewpoint"</small>{ticks.collect_view()}
        </div>
        <div class="row apart">
            <p class="readout" aria-live="polite">{readout}</p>
            <Legend label="P(ω | x)" ends={[least, most].map(|value| format!("{value:.3}"))} />
        </div>
    }
}
