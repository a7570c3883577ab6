//! What each planner kept, what that cost, and what it achieved.

use super::Teaching;
use super::state::METHODS;
use crate::download::save;
use crate::explore::Explore;
use crate::explore::frame::analysis_of;
use crate::lane::Lane;
use crate::subject::Subject;
use crate::widgets::{Bitmap, Picture, class_colour, degrees, grouped};
use crate::worker::Worker;
use leptos::prelude::*;
use vantage::geometry::ViewSphere;
use vantage::planning::Method;
use vantage::protocol::{ExportViews, Failure};

const SIZE: [f32; 2] = [520.0, 330.0];
/// Left, right, top and bottom of the curves.
const PLOT: [f32; 4] = [56.0, 500.0, 12.0, 286.0];
const DASHES: [&str; 4] = ["2 6", "9 6", "", ""];

fn explanation(method: Method) -> &'static str {
    match method {
        Method::Random | Method::RandomGrid => "Anywhere on the sphere",
        Method::EvsPi => "Guesses goodness from six views",
        Method::Olive => "Jumps, then climbs",
        Method::Coverage => "Keeps views that stand for the rest",
    }
}

/// Planners have no class, so they borrow the classes' colours that are nearest to theirs in the study's figures.
fn colour(method: Method) -> String {
    class_colour(match method {
        Method::Random | Method::RandomGrid => 2,
        Method::EvsPi => 7,
        Method::Olive => 5,
        Method::Coverage => 3,
    })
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
        lane.run(async move {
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
    let x =
        move |index: usize| PLOT[0] + (PLOT[1] - PLOT[0]) * (index as f32 + 0.25) / (explore.budget.get() as f32 - 0.5);
    let y = |map: f64| PLOT[3] - (PLOT[3] - PLOT[2]) * map as f32;
    let curve = move |(method, dashes): (Method, &'static str)| {
        let points = move |command: fn(usize) -> &'static str| {
            let report = state.reports.read().get(&method)?.clone();
            Some(
                report
                    .maps
                    .iter()
                    .enumerate()
                    .map(|(index, &map)| format!("{}{} {}h0", command(index), x(index), y(map)))
                    .collect::<String>(),
            )
        };
        view! {
            <g stroke=colour(method)>
                <path stroke-width="2.5" stroke-dasharray=dashes d=move || points(|index| if index == 0 { "M" } else { "L" }) />
                <path stroke-width="8" d=move || points(|_| "M") />
            </g>
        }
    };
    let grid = [0.0, 0.25, 0.5, 0.75, 1.0].map(|map| {
        view! { <path class="grid" d=format!("M{} {}H{}", PLOT[0], y(map), PLOT[1]) /><text class="end" x={PLOT[0] - 8.0} y=y(map)>{map}</text> }
    });
    let ticks = move || {
        (0..explore.budget.get())
            .map(|index| view! { <text x=x(index) y={PLOT[3] + 16.0}>{index + 1}</text> })
            .collect_view()
    };
    let summary = move || {
        let line = |(method, report): (&Method, &std::sync::Arc<vantage::detection::Report>)| {
            format!("{}: {:.2?}.", method.label(), report.maps)
        };
        state.reports.read().iter().map(line).collect::<Vec<_>>().join(" ")
    };
    view! {
        <section class="card">
            <header><h2>"mAP against kept views"</h2><p>"On 162 unseen scenes. One object and one seed, so small gaps may be chance."</p></header>
            <svg class="chart" data-testid="map-curve" viewBox=format!("0 0 {} {}", SIZE[0], SIZE[1]) role="img" aria-label=summary>
                {grid.collect_view()}{ticks}{METHODS.into_iter().zip(DASHES).map(curve).collect_view()}
                <text x={(PLOT[0] + PLOT[1]) / 2.0} y={PLOT[3] + 36.0}>"kept views, K"</text>
                <text transform="translate(7 150) rotate(-90)">"mAP at IoU 0.5"</text>
            </svg>
            <div class="row note">{METHODS.map(|method| view! { <span class="tag" style=("--class", colour(method))>{method.label()}</span> }).collect_view()}</div>
        </section>
    }
}
