//! The sphere of query views, coloured by where detection fails.

use super::Teaching;
use super::scenes::query_figures;
use crate::explore::sphere::{badge, point};
use crate::stage::{Orbit, Stage};
use crate::widgets::degrees;
use leptos::prelude::*;
use vantage::detection::{Outcome, Verdict};
use vantage::geometry::ViewSphere;

const VERDICTS: [Verdict; 3] = [Verdict::Found, Verdict::Outranked, Verdict::Missed];

/// A verdict's style, words and outline. The shapes differ, so that colour is not the only cue.
fn look(verdict: Verdict) -> (&'static str, &'static str, &'static str) {
    match verdict {
        Verdict::Found => ("found", "found", "M-6 0a6 6 0 1 0 12 0a6 6 0 1 0-12 0"),
        Verdict::Outranked => ("outranked", "a wrong box scores higher", "M0-12 12 9h-24z"),
        Verdict::Missed => ("missed", "missed", "M-10-10h20v20h-20z"),
    }
}

#[component]
pub fn Failures() -> impl IntoView {
    let state: Teaching = expect_context();
    let orbit = RwSignal::new(Orbit::new(176.0, 0.0));
    let outcomes = Memo::new(move |_| {
        state.reports.read().get(&state.chosen.get()).map(|report| report.outcomes.clone()).unwrap_or_default()
    });
    let picked = RwSignal::new(None::<usize>);
    // Until the person picks a view, the weakest is shown.
    let shown: Memo<Vec<Outcome>> = Memo::new(move |_| {
        let outcomes = outcomes.read();
        let weakest = || outcomes.iter().min_by(|a, b| a.score.total_cmp(&b.score));
        outcomes
            .iter()
            .find(|outcome| Some(outcome.view) == picked.get())
            .or_else(weakest)
            .cloned()
            .into_iter()
            .collect()
    });
    let side = move |in_front: bool| {
        let marks = move || {
            let projector = orbit.get().projector();
            let mark = |&Outcome { view, verdict, .. }: &Outcome| {
                let (at, (class, _, outline)) = (projector.place(point(ViewSphere::viewpoint(view))), look(verdict));
                let picked_now = shown.read().iter().any(|outcome| outcome.view == view);
                view! { <path class=format!("outcome {class}") class:picked=picked_now d=outline transform=format!("translate({} {})", at.x, at.y) on:click=move |_| picked.set(Some(view)) /> }
            };
            let kept = (1..).zip(state.kept(state.chosen.get()).map(|kept| kept.views).unwrap_or_default());
            let here = |view: usize| projector.is_in_front(point(ViewSphere::viewpoint(view))) == in_front;
            (
                outcomes.read().iter().filter(|outcome| here(outcome.view)).map(mark).collect_view(),
                kept.filter(|&(_, view)| here(view))
                    .map(|(number, view)| badge(&projector, number, ViewSphere::viewpoint(view)))
                    .collect_view(),
            )
        };
        view! { <g class:far=!in_front>{marks}</g> }
    };
    let key = VERDICTS.map(|verdict| {
        let ((class, words, outline), count) = (look(verdict), move || outcomes.read().iter().filter(|outcome| outcome.verdict == verdict).count());
        view! { <li><svg viewBox="-14 -14 28 28" aria-hidden="true"><path class=format!("outcome {class}") d=outline /></svg><b>{count}</b>{words}</li> }
    });
    let rank = move || outcomes.read().iter().position(|outcome| shown.read().contains(outcome)).unwrap_or(0);
    let pick = move |event| {
        let rank: usize = event_target_value(&event).parse().unwrap_or(0);
        picked.set(outcomes.read().get(rank).map(|outcome| outcome.view));
    };
    let place = move || {
        let viewpoint = ViewSphere::viewpoint(shown.read().first()?.view);
        Some(format!(
            "The scene from {}, {}. Click a mark, or slide, for another.",
            degrees(viewpoint.azimuth.degrees()),
            degrees(viewpoint.elevation)
        ))
    };
    view! {
        <section class="card failures" data-testid="failures">
            <header><h2>"Where it fails"</h2><p>"Each mark is an unseen view, and the numbers are the kept ones."</p></header>
            <div>
                <Stage orbit behind=move || side(false)>{side(true)}</Stage>
                <div class="stack">
                    <ul>{key.collect_view()}</ul>
                    {query_figures(shown)}
                    <p class="note">{place}</p>
                    <input type="range" aria-label="Unseen view" min="0" max=move || outcomes.read().len().saturating_sub(1) prop:value=rank on:input=pick />
                </div>
            </div>
        </section>
    }
}
