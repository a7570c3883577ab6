//! Eq. 1 for one view, as a map of classes against viewpoints.

use super::Recognise;
use crate::widgets::{Legend, class_colour, degrees, value_colour};
use leptos::prelude::*;
use vantage::observation::{Likelihood, State};
use web_sys::{Element, KeyboardEvent, PointerEvent};

#[component]
pub fn LikelihoodMap() -> impl IntoView {
    let state: Recognise = expect_context();
    let focus = Memo::new(move |_| state.focus());
    let likelihood = Memo::new(move |_| {
        let (_, shot) = focus.get()?;
        state.with_seen(|seen| Some(seen.model.profile.by_class(&shot.likelihood)))
    });
    let pointed = RwSignal::new(None);
    let title = move || {
        focus.get().map_or("What one view says".to_owned(), |(index, _)| format!("What view {} says", index + 1))
    };
    view! {
        <section class="card">
            <header><h2>{title}</h2><p>"How well it matches each class from each side."</p></header>
            {move || match likelihood.get() {
                Some(likelihood) => map(state, likelihood, pointed).into_any(),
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

/// Reactive as a whole: its hundreds of cells have plain attributes and no listeners, so a new view only recolours them.
fn map(state: Recognise, likelihood: Likelihood, pointed: RwSignal<Option<State>>) -> impl IntoView {
    let (ring, viewpoints, (best, _)) = (untrack(|| state.ring()), likelihood.viewpoints(), likelihood.best());
    let values: Vec<f32> = likelihood.logs().iter().map(|log| log.exp()).collect();
    let (least, most) =
        values.iter().fold((1.0_f32, 0.0_f32), |(least, most), &value| (least.min(value), most.max(value)));
    let angle = move |viewpoint| degrees(ring.viewpoint(viewpoint).azimuth.degrees());

    let classes = likelihood.classes();
    let step = move |event: KeyboardEvent| {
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
    let marked = pointed.get().filter(|at| at.class < classes && at.viewpoint < viewpoints);
    let cell = |at: State| {
        let place = at.class * viewpoints + at.viewpoint;
        let colour = value_colour((values[place] - least) / (most - least).max(f32::EPSILON));
        view! { <i class:best={at == best} class:pointed={marked == Some(at)} style:background=colour data-place=place></i> }
    };
    let row = |class: usize| {
        let cells = (0..viewpoints).map(|viewpoint| cell(State { class, viewpoint })).collect_view();
        view! { <span class="tag" style=("--class", class_colour(class))>{state.class_name(class)}</span>{cells} }
    };
    let rows = (0..classes).map(row).collect_view();
    let point = move |event: PointerEvent| {
        if let Some(place) =
            event_target::<Element>(&event).get_attribute("data-place").and_then(|place| place.parse().ok())
        {
            pointed.set(Some(State::at(place, viewpoints)));
        }
    };
    let ticks = (0..viewpoints)
        .map(|viewpoint| view! { <small>{(viewpoint * 4 % viewpoints == 0).then(|| angle(viewpoint))}</small> });
    let readout = {
        let at = marked.unwrap_or(best);
        let lead = if at == best { "Best state: " } else { "" };
        format!(
            "{lead}{} at {}, {:.4}",
            state.class_name(at.class),
            angle(at.viewpoint),
            values[at.class * viewpoints + at.viewpoint]
        )
    };
    view! {
        <div class="map" data-testid="likelihood-map" role="application" tabindex="0" on:keydown=step on:pointerover=point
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
