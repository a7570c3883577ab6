//! The views that OLIVE has kept, and how their aggregate grew.

use super::Explore;
use super::frame::analysis_of;
use crate::subject::Subject;
use crate::widgets::{Bitmap, Picture, degrees};
use leptos::prelude::*;
use vantage::planning::{Action, Step};

const SIZE: [f32; 2] = [520.0, 200.0];
/// Left, right, top and bottom of the curve.
const PLOT: [f32; 4] = [48.0, 506.0, 12.0, 168.0];

#[component]
pub fn KeptViews() -> impl IntoView {
    let state: Explore = expect_context();
    let count = Memo::new(move |_| state.exploration.read().kept.len());
    view! {
        <section class="card">
            <header><h2>"Kept views"</h2><p>"The ones that you would label and learn from."</p></header>
            <ol class="filmstrip wrap">
                <For each=move || 0..count.get() key=|&index| index let:index><KeptView index /></For>
                {move || (count.get()..state.goal()).map(|index| view! { <li class="slot" aria-hidden="true">{index + 1}</li> }).collect_view()}
            </ol>
        </section>
    }
}

#[component]
fn KeptView(index: usize) -> impl IntoView {
    let state: Explore = expect_context();
    let step = Memo::new(move |_| state.exploration.read().kept.get(index).copied());
    let analysis = analysis_of(Memo::new(move |_| Some(step.get()?.view)));
    let viewpoint = move || step.get().map(|step| state.viewpoint(step.view)).unwrap_or_default();
    let subject: Subject = expect_context();
    let frame = move || Some(format!("frame {}", subject.capture()?.views.get(step.get()?.view)?.0.frame + 1));
    view! {
        <li data-testid="chosen-view" data-azimuth=move || viewpoint().azimuth.degrees() data-elevation=move || viewpoint().elevation>
            <div class="still">
                <Picture bitmap=Signal::derive(move || Some(Bitmap::colour_or_depth(&analysis.get()?.frame))) />
                <b class="order">{index + 1}</b>
                <span title="Goodness">{move || step.get().map(|step| format!("{:.2}", step.goodness))}</span>
                <span class="number angle" title=move || frame().is_none().then_some("Azimuth and elevation")>{move || frame().unwrap_or_else(|| format!("{}, {}", degrees(viewpoint().azimuth.degrees()), degrees(viewpoint().elevation)))}</span>
            </div>
        </li>
    }
}

#[component]
pub fn AggregateCurve() -> impl IntoView {
    let state: Explore = expect_context();
    let top = Memo::new(move |_| {
        (state.steps.read().iter().map(|step| step.aggregate).fold(0.5, f32::max) * 2.0).ceil() / 2.0
    });
    let place = move |index: usize, value: f32| {
        let along = index as f32 / state.steps.read().len().max(1) as f32;
        (PLOT[0] + (PLOT[1] - PLOT[0]) * along, PLOT[3] - (PLOT[3] - PLOT[2]) * value / top.get())
    };
    let data = move |wanted: fn(Action) -> bool, piece: fn(usize, (f32, f32)) -> String| {
        let steps = state.steps.read();
        let taken =
            (1..).zip(steps.iter().take(state.position.get())).filter(|(_, step): &(usize, &Step)| wanted(step.action));
        taken.map(|(index, step)| piece(index, place(index, step.aggregate))).collect::<String>()
    };
    let dot = |_, (x, y)| format!("M{x:.1} {y:.1}h0");
    let stair = |index, (x, y)| if index == 1 { format!("M{x:.1} {y:.1}h0") } else { format!("H{x:.1}V{y:.1}") };
    let grid = move || {
        let line = |value: f32| {
            let y = place(0, value).1;
            view! { <path class="grid" d=format!("M{} {y}H{}", PLOT[0], PLOT[1]) /><text class="end" x={PLOT[0] - 8.0} y=y>{value}</text> }
        };
        [0.0, top.get() / 2.0, top.get()].map(line).collect_view()
    };
    let summary = move || {
        format!("The aggregate is {:.3}", state.exploration.read().kept.last().map_or(0.0, |step| step.aggregate))
    };
    view! {
        <section class="card">
            <header><h2>"Aggregate goodness"</h2><p>"The line is the best so far; dots are neighbours tried; large dots are kept."</p></header>
            <svg class="chart curve" viewBox=format!("0 0 {} {}", SIZE[0], SIZE[1]) role="img" aria-label=summary>
                {grid}
                <path class="tried" d=move || data(|action| action == Action::Probe, dot) />
                <path class="leader" d=move || data(|action| action != Action::Probe, stair) />
                <path class="kept" d=move || data(|action| action == Action::Keep, dot) />
                <text x=PLOT[0] y={PLOT[3] + 18.0}>"0"</text>
                <text x={(PLOT[0] + PLOT[1]) / 2.0} y={PLOT[3] + 18.0}>"steps"</text>
                <text x=PLOT[1] y={PLOT[3] + 18.0}>{move || state.steps.read().len()}</text>
                <text x="6" y="50">"G"</text>
            </svg>
            <details>
                <summary>"Equation 3, reconstructed"</summary>
                <p class="equation">"G(U) = Σ" <sub>"v ∈ U"</sub> " g(v) / Σ" <sub>"u ∈ U"</sub> " max(0, cos ∠(u, v))"</p>
                <p class="note">"Each view shares its goodness g with the kept views that look the same way. The paper cites this equation without printing it, so the form is ours."</p>
            </details>
        </section>
    }
}
