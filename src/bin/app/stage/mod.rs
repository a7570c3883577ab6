//! The object in 3D. Cameras and paths are SVG in front of and behind the canvas, so that they take the theme's
//! colours, the keyboard's focus and clicks like any other element.

mod drawing;
mod gestures;
mod orbit;
mod painter;

pub use orbit::{Orbit, Projector};

use crate::subject::{ObjectName, Subject};
use crate::widgets::{Icon, Later};
use drawing::Drawing;
use gestures::{Gestures, ZOOM_STEP};
use leptos::prelude::*;
use nalgebra::Vector3;
use orbit::BOX;

#[component]
pub fn Stage(
    orbit: RwSignal<Orbit>,
    /// SVG that the object hides.
    #[prop(optional, into)]
    behind: ViewFnOnce,
    /// SVG that hides the object.
    children: Children,
) -> impl IntoView {
    let subject: Subject = expect_context();
    let gestures = Gestures::new(orbit);
    let view_box = format!("{} {} {} {}", -BOX.x / 2.0, -BOX.y / 2.0, BOX.x, BOX.y);
    view! {
        <div class="stage">
            <div class="scene" tabindex="0" role="group" aria-label="The object in 3D. Drag or use the arrow keys to orbit."
                on:pointerdown=move |event| gestures.press(&event)
                on:pointermove=move |event| { gestures.drag(&event); }
                on:pointerup=move |event| gestures.release(&event)
                on:pointercancel=move |event| gestures.release(&event)
                on:wheel=move |event| gestures.wheel(&event)
                on:keydown=move |event| gestures.key(&event)
            >
                <svg class="shadow" viewBox=view_box.clone() aria-hidden="true"><path d=move || footprint(subject, orbit) /></svg>
                <svg viewBox=view_box.clone() aria-hidden="true">{behind.run()}</svg>
                <Later><Drawing orbit /></Later>
                <svg viewBox=view_box>{children()}</svg>
            </div>
            <ObjectName />
            <div class="zoom">
                <button class="quiet square" aria-label="Zoom in" on:click=move |_| gestures.change(|orbit| orbit.zoomed(ZOOM_STEP))>{Icon::Plus.view()}</button>
                <button class="quiet square" aria-label="Zoom out" on:click=move |_| gestures.change(|orbit| orbit.zoomed(1.0 / ZOOM_STEP))>{Icon::Minus.view()}</button>
            </div>
        </div>
    }
}

/// The bottom of the object's box, which is blurred into a shadow.
fn footprint(subject: Subject, orbit: RwSignal<Orbit>) -> Option<String> {
    let [x, y, z] = subject.shown.get()?.opened.surface.half_size;
    let corners = [(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| Vector3::new(x, y, -z));
    Some(orbit.get().projector().line(corners, None))
}
