//! A plan that a robot can follow, for the object on show and any other parts.

use super::Explore;
use crate::download::save;
use crate::lane::Lane;
use crate::sharing::{Vault, change};
use crate::shell::Alert;
use crate::subject::{Subject, chosen_files};
use crate::widgets::{Choice, degrees};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::geometry::Unit;
use vantage::planning::Method;
use vantage::planning::robot::{Cell, Itinerary, Job};
use vantage::project::{FileMark, RobotState};
use vantage::protocol::{Failure, PlanForRobot, Recipe, Source};
use web_sys::HtmlInputElement;

/// Until the person sets a working distance, it is this many of the object's radii.
const USUAL_DISTANCE: f32 = 4.0;

/// What the person has entered, which outlives the page.
#[derive(Clone, Copy)]
pub struct RobotSettings {
    cell: RwSignal<Cell>,
    distance: RwSignal<Option<f32>>,
    unit: RwSignal<Unit>,
    method: RwSignal<Method>,
    others: RwSignal<Vec<FileMark>>,
}

impl RobotSettings {
    pub fn new() -> Self {
        let RobotState { cell, distance, unit, method, others } = RobotState::default();
        Self {
            cell: RwSignal::new(cell),
            distance: RwSignal::new(distance),
            unit: RwSignal::new(unit),
            method: RwSignal::new(method),
            others: RwSignal::new(others),
        }
    }

    /// Reactive.
    pub fn state(self) -> RobotState {
        let Self { cell, distance, unit, method, others } = self;
        RobotState {
            cell: cell.get(),
            distance: distance.get(),
            unit: unit.get(),
            method: method.get(),
            others: others.get(),
        }
    }

    pub fn restore(self, state: &RobotState) {
        change(self.cell, state.cell);
        change(self.distance, state.distance);
        change(self.unit, state.unit);
        change(self.method, state.method);
        change(self.others, state.others.clone());
    }
}

#[component]
fn Number(label: &'static str, #[prop(into)] value: Signal<f32>, set: impl Fn(f32) + 'static) -> impl IntoView {
    let change = move |event| {
        let typed = event_target::<HtmlInputElement>(&event).value_as_number() as f32;
        set(if typed.is_finite() { typed } else { value.get_untracked() });
    };
    view! { <label class="field"><span>{label}</span><input type="number" step="any" prop:value=move || value.get().to_string() on:change=change /></label> }
}

#[component]
pub fn RobotPanel() -> impl IntoView {
    let (explore, subject, alert, lane): (Explore, Subject, Alert, _) =
        (expect_context(), expect_context(), expect_context(), Lane::new());
    let RobotSettings { cell, distance, unit, method, others } = explore.robot;
    let vault: Vault = expect_context();
    let itineraries = RwSignal::new(Vec::new());

    let radius = move || {
        let opened = &subject.shown.get()?.opened;
        Some((opened.radius * if opened.in_metres { 1.0 } else { unit.get().metres() }) as f32)
    };
    let working_distance = Signal::derive(move || {
        distance.get().or(radius().map(|radius| (USUAL_DISTANCE * radius * 100.0).ceil() / 100.0)).unwrap_or(1.0)
    });
    let job = Memo::new(move |_| {
        let brief = explore.brief()?;
        let cell = Cell { distance: working_distance.get(), ..cell.get() };
        Some(Job {
            cell,
            method: method.get(),
            criterion: brief.criterion,
            budget: brief.budget,
            seed: brief.seed.into(),
        })
    });
    // A table for other settings would be wrong, also one that is still on its way.
    let changes = StoredValue::new(0_u32);
    Effect::new(move || {
        job.track();
        explore.object.track();
        unit.track();
        others.track();
        itineraries.set(Vec::new());
        changes.update_value(|count| *count += 1);
    });
    let plan = move |file_name: Option<&'static str>| {
        let (wanted, unit, others) = (subject.recipe().zip(job.get()), unit.get(), others.get());
        let asked_at = changes.get_value();
        alert.clear();
        lane.run_as("Planning for the robot", async move {
            let others = vault.require(&others).await?;
            let ((recipe, mut files), job) = wanted.ok_or(Failure::Superseded)?;
            let up = matches!(recipe.source, Source::Files(_)).then_some(recipe.up).flatten();
            let mut parts = vec![recipe];
            parts.extend(others.iter().map(|file| Recipe::new(Source::Files(vec![file.name()]), up)));
            files.extend(others.into_iter().map(Into::into));
            let call =
                PlanForRobot { parts, unit, job, with_frames: file_name.is_some_and(|name| name.ends_with(".zip")) };
            let plan = explore.planner.with_network().await?.call_with(call, &files).await?;
            file_name.inspect(|name| save(name, &plan.file));
            if changes.try_get_value() == Some(asked_at) {
                itineraries.set(plan.itineraries);
            }
            Ok(())
        });
    };
    let add_parts = move |event| {
        let files = chosen_files(&event);
        lane.run(async move {
            others.set(vault.add_all(&files).await?);
            Ok(())
        });
    };
    let number = move |label, field: fn(&mut Cell) -> &mut f32| {
        view! { <Number label value=Signal::derive(move || *field(&mut cell.get())) set=move |value| *field(&mut cell.write()) = value /> }
    };
    let pixels = move |label, field: fn(&mut Cell) -> &mut usize| {
        view! { <Number label value=Signal::derive(move || *field(&mut cell.get()) as f32) set=move |value| *field(&mut cell.write()) = value as usize /> }
    };
    let needs_unit =
        move || !others.read().is_empty() || subject.shown.get().is_some_and(|shown| !shown.opened.in_metres);
    let methods = [Method::Coverage, Method::Olive, Method::EvsPi, Method::Random]
        .map(|method| (method, method.label().to_owned()));
    view! {
        <details class="card robot">
            <summary>"Plan for a robot"</summary>
            <p class="note">"Camera poses in metres, within your robot's reach and never under the table, in an order that keeps its travel short."</p>
            <h3>"Camera, in pixels"</h3>
            <div class="row">
                {pixels("Width", |cell| &mut cell.intrinsics.width)}{pixels("Height", |cell| &mut cell.intrinsics.height)}
                {number("Focal length", |cell| &mut cell.intrinsics.focal)}
                {number("Centre x", |cell| &mut cell.intrinsics.centre[0])}{number("Centre y", |cell| &mut cell.intrinsics.centre[1])}
            </div>
            <h3>"Reach"</h3>
            <div class="row">
                <Number label="Distance (m)" value=working_distance set=move |metres| distance.set(Some(metres)) />
                {number("Lowest elevation (°)", |cell| &mut cell.elevation[0])}{number("Highest elevation (°)", |cell| &mut cell.elevation[1])}
                {number("First azimuth (°)", |cell| &mut cell.azimuth[0])}{number("Last azimuth (°)", |cell| &mut cell.azimuth[1])}
            </div>
            <h3>"Parts"</h3>
            <div class="row">
                <Show when=needs_unit>
                    <Choice label="The files' unit" options=Unit::VARIANTS.iter().map(|&unit| (unit, unit.to_string())).collect() value=unit set=move |chosen| unit.set(chosen) />
                </Show>
                <p class="readout">{move || radius().map(|radius| format!("This object is {:.3} m across.", 2.0 * radius))}</p>
                <label class="button">
                    {move || match others.read().len() { 0 => "Add look-alike parts…".to_owned(), count => format!("With {count} more") }}
                    <input class="hidden" type="file" multiple data-testid="open-parts" on:change=add_parts />
                </label>
                <Show when=move || !others.read().is_empty()><button class="link" on:click=move |_| others.set(Vec::new())>"Remove them"</button></Show>
            </div>
            <div class="row actions">
                <Choice label="Planner" options=methods.to_vec() value=method set=move |chosen| method.set(chosen) />
                <button class="primary" disabled=move || lane.is_busy() on:click=move |_| plan(None)>{move || if lane.is_busy() { "Planning…" } else { "Plan" }}</button>
                <button class="export" disabled=move || lane.is_busy() on:click=move |_| plan(Some("plan.json"))>"Export poses"</button>
                <button class="export" disabled=move || lane.is_busy() on:click=move |_| plan(Some("plan.zip"))>"Export poses and frames"</button>
            </div>
            <div class="poses">{move || itineraries.get().into_iter().map(poses).collect_view()}</div>
            <p class="note">"Positions are from the middle of the part's box, with Z up. The camera's frame is OpenCV's: X right, Y down, Z forward."</p>
        </details>
    }
}

fn poses(itinerary: Itinerary) -> impl IntoView {
    let rows = (1..).zip(itinerary.views).map(|(order, stop): (usize, _)| {
        let cells = [order.to_string(), degrees(stop.viewpoint.azimuth.degrees()), degrees(stop.viewpoint.elevation)];
        let cells = cells.into_iter().chain(stop.position.map(|metres| format!("{metres:.3}")));
        view! { <tr>{cells.map(|text| view! { <td>{text}</td> }).collect_view()}</tr> }
    });
    view! {
        <table data-testid="poses">
            <caption>{itinerary.name}</caption>
            <tr>{["stop", "azimuth", "elevation", "x (m)", "y (m)", "z (m)"].map(|title| view! { <th>{title}</th> }).collect_view()}</tr>
            {rows.collect_view()}
        </table>
    }
}
