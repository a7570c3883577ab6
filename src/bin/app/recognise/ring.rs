//! The ring of cameras on the stage, and the path between those that were used.

use super::Recognise;
use crate::stage::{Orbit, Projector, Stage};
use crate::widgets::degrees;
use leptos::prelude::*;
use nalgebra::Vector3;
use vantage::geometry::{Ring, Viewpoint};
use web_sys::KeyboardEvent;

/// Drawn nearer than the sensor really stands, so that the object can be large.
const DISTANCE: f32 = 1.95;

fn arc(from: Viewpoint, turn: f32, bulge: f32) -> impl Iterator<Item = Vector3<f32>> {
    let pieces = (turn.abs() / 3.0).ceil().max(1.0) as usize;
    (0..=pieces).map(move |piece| {
        let along = piece as f32 / pieces as f32;
        let point = Viewpoint::new(from.azimuth.degrees() + turn * along, from.elevation).direction() * DISTANCE;
        let pull = 1.0 - bulge * 4.0 * along * (1.0 - along);
        Vector3::new(point.x * pull, point.y * pull, point.z)
    })
}

/// The ring and the moves along it, on one side of the object.
fn track(state: Recognise, orbit: RwSignal<Orbit>, in_front: bool) -> impl IntoView {
    let ring = move || orbit.get().projector().line(arc(state.ring().viewpoint(0), 360.0, 0.0), Some(in_front));
    let moves = move || {
        let (ring, projector) = (state.ring(), orbit.get().projector());
        let piece = |&[from, to]: &[usize; 2]| {
            let turn = ring.viewpoint(to).azimuth.turn_from(ring.viewpoint(from).azimuth);
            // Longer moves bow further inwards, so that they do not hide each other.
            projector.line(arc(ring.viewpoint(from), turn, turn.abs() / 900.0), Some(in_front))
        };
        state.places.read().array_windows().map(piece).collect::<String>()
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

#[component]
fn RingCamera(ring: Ring, place: usize, orbit: RwSignal<Orbit>) -> impl IntoView {
    let state: Recognise = expect_context();
    let viewpoint = ring.viewpoint(place);
    let order = Memo::new(move |_| state.places.read().iter().position(|&other| other == place));
    let focused = Memo::new(move |_| state.focus().is_some_and(|(_, shot)| shot.place == place));
    let at = move || {
        let centre = orbit.get().projector().place(viewpoint.direction() * DISTANCE);
        format!("translate({:.1} {:.1})", centre.x, centre.y)
    };
    let key = move |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | " ") {
            event.prevent_default();
            state.toggle(place);
        }
    };
    let name = format!("Camera at {}", degrees(viewpoint.azimuth.degrees()));
    view! {
        <g class="camera" class:taken=move || order.get().is_some() class:focused=focused role="button" tabindex="0"
            aria-label=name.clone() aria-pressed=move || order.get().is_some().to_string()
            on:click=move |_| state.toggle(place) on:keydown=key
        >
            <path class="frustum" d=move || frustum(&orbit.get().projector(), viewpoint, if focused.get() { 0.62 } else { 0.2 }) />
            <g transform=at>
                <circle class="target" r="24" />
                <circle class="body" r=move || if order.get().is_some() { 12 } else { 5 } />
                <text>{move || order.get().map(|order| order + 1)}</text>
            </g>
        </g>
    }
}

#[component]
pub fn RingStage() -> impl IntoView {
    let state: Recognise = expect_context();
    let orbit = RwSignal::new(Orbit::new(186.0, 58.0));
    let ring = Memo::new(move |_| state.ring());
    let cameras = move || {
        let ring = ring.get();
        (0..ring.size).map(|place| view! { <RingCamera ring place orbit /> }).collect_view()
    };
    view! { <Stage orbit behind=move || track(state, orbit, false)>{track(state, orbit, true)}{cameras}</Stage> }
}
