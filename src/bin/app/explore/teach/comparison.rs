//! What each planner kept, what that cost, and what it achieved.

use super::Teaching;
use super::state::METHODS;
use crate::download::save;
use crate::explore::Explore;
use crate::explore::frame::analysis_of;
use crate::lane::Lane;
use crate::studies::Drawing;
use crate::subject::Subject;
use crate::widgets::{Bitmap, Picture, degrees, grouped};
use crate::worker::Worker;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::detection::Report;
use vantage::geometry::ViewSphere;
use vantage::planning::Method;
use vantage::protocol::{ExportViews, Failure};
use vantage::study::Provenance;
use vantage::study::figure::{Chart, Figure, LineChart, Panel, Series, Stroke};

fn explanation(method: Method) -> &'static str {
    match method {
        Method::Random | Method::RandomGrid => "Anywhere on the sphere",
        Method::EvsPi => "Guesses goodness from six views",
        Method::Olive => "Jumps, then climbs",
        Method::Coverage => "Keeps views that stand for the rest",
    }
}

/// The colour that the planner's curve has.
fn colour(method: Method) -> &'static str {
    Series::colour(style(method))
}

fn style(method: Method) -> usize {
    METHODS.iter().position(|&other| other == method).unwrap_or_default()
}

#[component]
pub fn Comparison() -> impl IntoView {
    view! { <div class="planners">{METHODS.map(|method| view! { <PlannerCard method /> }).collect_view()}</div> }
}

#[component]
fn PlannerCard(method: Method) -> impl IntoView {
    let (state, explore, subject): (Teaching, Explore, Subject) =
        (expect_context(), expect_context(), expect_context());
    let (worker, lane): (Worker, _) = (expect_context(), Lane::new());
    let plan = Memo::new(move |_| state.plans.read().get(&method).cloned());
    let map = move || state.reports.read().get(&method)?.maps.last().map(|map| format!("{map:.2}"));
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "–".to_owned());
    let export = move |_| {
        let wanted = subject.recipe().zip(explore.brief()).zip(plan.get());
        lane.run_as("Exporting the views", async move {
            let (((recipe, files), brief), plan) = wanted.ok_or(Failure::Superseded)?;
            save(
                &format!("{method}-views.zip"),
                &worker.call_with(ExportViews { recipe, brief, views: plan.views }, &files).await?,
            );
            Ok(())
        });
    };
    view! {
        <div class="planner" data-method=method.to_string() class:chosen=move || state.chosen.get() == method && map().is_some() style=("--class", colour(method))>
            <div><b class="tag">{method.label()}</b><p class="note">{explanation(method)}</p></div>
            <ol>
                <For each=move || 0..explore.budget.get() key=|&index| index let:index>
                    <KeptPicture view=Memo::new(move |_| plan.get()?.views.get(index).copied()) />
                </For>
            </ol>
            <dl class="tally">
                <div><dt>"captures"</dt><dd>{move || or_dash(plan.get().map(|plan| grouped(plan.captures.len())))}</dd></div>
                <div><dt>"travel"</dt><dd>{move || or_dash(plan.get().map(|plan| degrees(plan.travel())))}</dd></div>
                <div><dt>"mAP"</dt><dd data-testid="map">{move || or_dash(map())}</dd></div>
            </dl>
            <div class="row apart">
                <button class="link" disabled=move || map().is_none() on:click=move |_| state.chosen.set(method)>"Show its detector"</button>
                <button class="link export" disabled=move || plan.read().is_none() title="A zip of RGB-D frames and their poses" on:click=export>"Export views"</button>
            </div>
        </div>
    }
}

#[component]
fn KeptPicture(view: Memo<Option<usize>>) -> impl IntoView {
    let analysis = analysis_of(view);
    let viewpoint = move || view.get().map(ViewSphere::viewpoint);
    let title = move || {
        viewpoint().map(|at| format!("Azimuth {}, elevation {}", degrees(at.azimuth.degrees()), degrees(at.elevation)))
    };
    view! {
        <li title=title class:filled=move || view.get().is_some()>
            <Picture bitmap=Signal::derive(move || Some(Bitmap::colour(&analysis.get()?.frame))) />
        </li>
    }
}

#[component]
pub fn MapCurve() -> impl IntoView {
    let (state, explore): (Teaching, Explore) = (expect_context(), expect_context());
    let curve = move |method: Method| {
        let points = (1_u32..)
            .zip(&state.reports.read().get(&method)?.maps)
            .map(|(views, &map)| (views.into(), map.into()))
            .collect();
        Some(Series { name: method.label().to_owned(), style: style(method), stroke: Stroke::Solid, points })
    };
    let figure = Memo::new(move |_| {
        let series: Vec<_> = METHODS.into_iter().filter_map(curve).collect();
        let in_words = |(method, report): (&Method, &Arc<Report>)| format!("{}: {:.2?}.", method.label(), report.maps);
        let title = state.reports.read().iter().map(in_words).collect::<Vec<_>>().join(" ");
        let chart = Chart::Lines(LineChart {
            x_title: "Kept views, K".to_owned(),
            y_title: "mAP at IoU 0.5".to_owned(),
            x_ticks: (1..=explore.budget.get()).map(|views| (views as f64, views.to_string())).collect(),
            decimals: 2,
            panels: vec![Panel { title: String::new(), series }],
        });
        Some((
            Figure { name: "map".to_owned(), title, chart },
            Provenance::new("Train a detector".to_owned(), "the object on show".to_owned()),
        ))
    });
    view! {
        <section class="card" data-testid="map-curve">
            <header><h2>"mAP against kept views"</h2><p>"On 162 unseen scenes. One object and one seed, so small gaps may be chance."</p></header>
            <Drawing figure />
        </section>
    }
}
