//! Keeps the object drawn: by WebGL2 where it works, and by the worker's rasteriser while it does not.

use super::Orbit;
use super::painter::Painter;
use crate::lane::Lane;
use crate::subject::Subject;
use crate::widgets::{Bitmap, Picture};
use crate::worker::Worker;
use leptos::ev;
use leptos::html::Canvas;
use leptos::prelude::*;
use vantage::protocol::Portrait;
use web_sys::Event;

/// Pixels for each unit of the stage's box. The browser's scaling then smooths the rasteriser's edges.
const SHARPNESS: f32 = 1.5;

/// Redraws when the object, the orbit, the window or the context changes, and at no other time.
#[component]
pub fn Drawing(orbit: RwSignal<Orbit>) -> impl IntoView {
    let (subject, canvas): (Subject, _) = (expect_context(), NodeRef::<Canvas>::new());
    let painter = StoredValue::new_local(None::<Painter>);
    let (has_webgl, stale) = (RwSignal::new(true), Trigger::new());
    let listener = window_event_listener(ev::resize, move |_| stale.notify());
    on_cleanup(move || listener.remove());

    Effect::new(move |_| {
        stale.track();
        let (canvas, shown, projector) = (canvas.get()?, subject.shown.get()?, orbit.get().projector());
        let mut painter = painter.write_value();
        *painter = painter.take().filter(Painter::works).or_else(|| Painter::new(canvas));
        has_webgl.set(painter.is_some());
        painter.as_mut().map(|painter| painter.draw(&shown.opened, &projector))
    });
    let on_lost = move |event: Event| {
        // Without this the browser never gives the context back.
        event.prevent_default();
        painter.set_value(None);
        stale.notify();
    };
    view! {
        <canvas node_ref=canvas hidden=move || !has_webgl.get() on:webglcontextlost=on_lost on:webglcontextrestored=move |_: Event| stale.notify()></canvas>
        <Show when=move || !has_webgl.get()><Rasterised orbit /></Show>
    }
}

#[component]
fn Rasterised(orbit: RwSignal<Orbit>) -> impl IntoView {
    let (subject, worker, lane): (Subject, Worker, _) = (expect_context(), expect_context(), Lane::new());
    let bitmap = RwSignal::new(None);
    Effect::new(move |_| {
        let orbit = orbit.get();
        let call = Portrait {
            object: subject.id.get()?,
            intrinsics: orbit.intrinsics(SHARPNESS),
            viewpoint: orbit.viewpoint,
            distance: Orbit::DISTANCE,
        };
        lane.run(async move {
            bitmap.try_set(Some(Bitmap::colour(&worker.call(call).await?)));
            Ok(())
        });
        Some(())
    });
    view! { <Picture bitmap /> }
}
