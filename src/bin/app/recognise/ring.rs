//! The ring of cameras on the stage, and the path between those that were used.

use super::Recognise;
use crate::stage::{Orbit, Projector, Stage};
use leptos::prelude::*;
use nalgebra::Vector3;
use vantage::geometry::Viewpoint;
use web_sys::KeyboardEvent;

/// Drawn nearer than the sensor really stands, so that the object can be large.
const DISTANCE: f32 = 1.95;

fn arc(from: Viewpoint, turn: f32, climb: f32, bulge: f32) -> impl Iterator<Item = Vector3<f32>> {
    let pieces = (turn.abs().max(climb.abs()) / 3.0).ceil().max(1.0) as usize;
    (0..=pieces).map(move |piece| {
        let along = piece as f32 / pieces as f32;
        let point = Viewpoint::new(from.azimuth.degrees() + turn * along, from.elevation + climb * along).direction()
            * DISTANCE;
        let pull = 1.0 - bulge * 4.0 * along * (1.0 - along);
        Vector3::new(point.x * pull, point.y * pull, point.z)
    })
}

/// The ring and the moves along it, on one side of the object.
fn track(state: Recognise, orbit: RwSignal<Orbit>, in_front: bool) -> impl IntoView {
    let ring = move || orbit.get().projector().line(arc(state.ring().viewpoint(0), 360.0, 0.0, 0.0), Some(in_front));
    let moves = move || {
        let projector = orbit.get().projector();
        let piece = |&[from, to]: &[Viewpoint; 2]| {
            let turn = to.azimuth.turn_from(from.azimuth);
            // Longer moves bow further inwards, so that they do not hide each other.
            projector.line(arc(from, turn, to.elevation - from.elevation, turn.abs() / 900.0), Some(in_front))
        };
        state.viewpoints.read().array_windows().map(piece).collect::<String>()
    };
    view! { <path class="ring" d=ring /><path class="travel" d=moves /> }
}

/// The edges of a camera's pyramid, `length` long.
fn frustum(projector: &Projector, viewpoint: Viewpoint, length: f32) -> String {
    let outwards = viewpoint.direction();
    let right = Vector3::z().cross(&outwards).try_normalize(1e-6).unwrap_or_else(Vector3::x);
    let (eye, up) = (outwards * DISTANCE, outwards.cross(&right));
    let [a, b, c, d] = [(1.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (-1.0, 1.0)]
        .map(|(x, y)| eye + (right * 0.42 * x + up * 0.32 * y - outwards) * length);
    [[a, b], [b, c], [c, d], [d, a]].map(|[one, other]| projector.line([eye, one, other, eye], None)).concat()
}

/// `gain` is what a view from here is expected to add, from 0 to 1.
#[component]
fn Camera(viewpoint: Viewpoint, #[prop(into)] gain: Signal<Option<f32>>, orbit: RwSignal<Orbit>) -> impl IntoView {
    let state: Recognise = expect_context();
    let order = Memo::new(move |_| state.viewpoints.read().iter().position(|&other| other == viewpoint));
    let focused = Memo::new(move |_| state.focus().is_some_and(|(_, shot)| shot.viewpoint == viewpoint));
    let at = move || {
        let centre = orbit.get().projector().place(viewpoint.direction() * DISTANCE);
        format!("translate({:.1} {:.1})", centre.x, centre.y)
    };
    let key = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            state.toggle(viewpoint);
        }
    };
    let name = move || {
        let worth =
            gain.get().filter(|&gain| gain > 0.0).map(|gain| format!(", {:.0}% of the best gain", 100.0 * gain));
        let taken = order.get().map(|order| format!(", view {}", order + 1));
        format!("Camera at {}{}", state.bearing(viewpoint), taken.or(worth).unwrap_or_default())
    };
    view! {
        <g class="camera" class:taken=move || order.get().is_some() class:focused=focused role="button" tabindex="0"
            aria-label=name class:suggested=move || gain.get() == Some(1.0) aria-pressed=move || order.get().is_some().to_string()
            on:click=move |_| state.toggle(viewpoint) on:keydown=key
        >
            <path class="frustum" d=move || frustum(&orbit.get().projector(), viewpoint, if focused.get() { 0.62 } else { 0.2 }) />
            <g transform=at>
                <circle class="gain" r=move || format!("{:.1}", 21.0 * gain.get().unwrap_or(0.0).sqrt()) />
                <circle class="target" r="24" />
                <circle class="body" r=move || if order.get().is_some() { 12 } else { 5 } />
                <text>{move || order.get().map(|order| order + 1)}</text>
            </g>
        </g>
    }
}

#[component]
pub fn RingStage(orbit: RwSignal<Orbit>) -> impl IntoView {
    let state: Recognise = expect_context();
    let ring = Memo::new(move |_| state.ring());
    let on_ring = move || {
        let camera = |(place, viewpoint)| {
            let gain = Signal::derive(move || state.gains.read().as_ref()?.get(place).copied());
            view! { <Camera viewpoint gain orbit /> }
        };
        ring.get().viewpoints().enumerate().map(camera).collect_view()
    };
    let free = Memo::new(move |_| {
        let is_free = |viewpoint: &Viewpoint| ring.get().viewpoints().all(|place| place != *viewpoint);
        state.viewpoints.get().into_iter().filter(is_free).collect::<Vec<_>>()
    });
    let free =
        move || free.get().into_iter().map(|viewpoint| view! { <Camera viewpoint gain=None orbit /> }).collect_view();
    view! { <Stage orbit behind=move || track(state, orbit, false)>{track(state, orbit, true)}{on_ring}{free}</Stage> }
}
