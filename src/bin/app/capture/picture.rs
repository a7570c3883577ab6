//! The frame with its objects numbered, and the ways to pick one.

use crate::subject::Subject;
use crate::widgets::{Bitmap, Choice, Picture};
use leptos::prelude::*;
use vantage::formats::Pick;
use vantage::sensor::Region;
use web_sys::{Element, PointerEvent};

/// A shorter drag, in pixels of the frame, is a click.
const SMALLEST_BOX: usize = 10;

#[component]
pub fn ScenePicture() -> impl IntoView {
    let subject: Subject = expect_context();
    let in_colour = RwSignal::new(true);
    let bitmap = Signal::derive(move || {
        let capture = subject.capture()?;
        Some(Bitmap::new(capture.colour.as_ref().filter(|_| in_colour.get()).unwrap_or(&capture.depth).clone()))
    });
    let pick = move |thing: usize| {
        let capture = subject.capture().filter(|capture| capture.pick.thing != thing)?;
        subject.repick(capture.calibration(), Pick { thing, ..capture.pick });
        Some(())
    };
    let pixel_at = move |event: &PointerEvent| {
        let (capture, canvas): (_, Element) = (subject.capture()?, event_target(event));
        let along = |at: i32, length: i32, pixels: usize| {
            ((at as f32 / length as f32 * pixels as f32) as usize).min(pixels - 1)
        };
        Some([
            along(event.offset_x(), canvas.client_width(), capture.depth.width()),
            along(event.offset_y(), canvas.client_height(), capture.depth.height()),
        ])
    };
    let thing_at = move |[column, row]: [usize; 2]| {
        let scene = &subject.capture()?.scene;
        usize::from(scene.labels.at(column, row)).checked_sub(1).filter(|&thing| thing < scene.things.len())
    };
    let cut_to = move |region: Option<Region>| {
        subject
            .capture()
            .inspect(|capture| subject.repick(capture.calibration(), Pick { thing: 0, region, ..capture.pick }));
    };
    // Where the pointer went down, and where it is.
    let drag = RwSignal::new(None::<[[usize; 2]; 2]>);
    let dragged = move || {
        let [[x0, y0], [x1, y1]] = drag.get()?;
        (x0.abs_diff(x1).min(y0.abs_diff(y1)) >= SMALLEST_BOX)
            .then(|| Region([x0.min(x1), y0.min(y1), x0.abs_diff(x1), y0.abs_diff(y1)]))
    };
    let press = move |event: PointerEvent| {
        drop(event_target::<Element>(&event).set_pointer_capture(event.pointer_id()));
        drag.set(pixel_at(&event).map(|pixel| [pixel; 2]));
    };
    let release = move |_| {
        match dragged() {
            Some(region) => cut_to(Some(region)),
            None => _ = drag.get().and_then(|[start, _]| thing_at(start)).and_then(pick),
        }
        drag.set(None);
    };
    let outline = move || {
        let capture = subject.capture()?;
        let (region, sides) = (dragged().or(capture.pick.region)?, [capture.depth.width(), capture.depth.height()]);
        let [left, top, width, height] = [0, 1, 2, 3].map(|at| 100.0 * region.0[at] as f32 / sides[at % 2] as f32);
        Some(
            view! { <i class="region" style=format!("left: {left}%; top: {top}%; width: {width}%; height: {height}%")></i> },
        )
    };
    let is_over_thing = RwSignal::new(false);

    let count = Memo::new(move |_| subject.capture().map_or(0, |capture| capture.scene.things.len()));
    let marker = move |thing: usize| {
        let found = move || subject.capture().and_then(|capture| Some((*capture.scene.things.get(thing)?, capture)));
        let place = move || {
            let (found, capture) = found()?;
            let left = 100.0 * found.middle()[0] as f32 / capture.depth.width() as f32;
            let top = 100.0 * found.corners[0][1] as f32 / capture.depth.height() as f32;
            Some(format!("--left: {left:.1}%; --top: {top:.1}%"))
        };
        view! {
            <button data-testid="thing" style=place on:click=move |_| { pick(thing); }
                aria-label=move || found().map(|(found, _)| format!("Object {}: {found}", thing + 1))
                aria-pressed=move || found().is_some_and(|(_, capture)| capture.pick.thing == thing).to_string()
            >{thing + 1}</button>
        }
    };
    let shape = move || {
        subject.capture().map(|capture| format!("{}", capture.depth.width() as f32 / capture.depth.height() as f32))
    };
    let options = || vec![(true, "Colour".to_owned()), (false, "Depth".to_owned())];
    view! {
        <div class="capture-picture" style=("--shape", shape) role="group" aria-label="The objects in the frame">
            <div class:pointing=is_over_thing on:pointerdown=press on:pointerup=release on:pointercancel=move |_| drag.set(None)
                on:pointermove=move |event| {
                    is_over_thing.set(pixel_at(&event).and_then(thing_at).is_some());
                    drag.set(drag.get().zip(pixel_at(&event)).map(|([start, _], now)| [start, now]));
                }
            ><Picture bitmap label="The frame" /></div>
            {outline}
            <For each=move || 0..count.get() key=|&thing| thing children=marker />
        </div>
        <div class="capture-key">
            <span><i class="picked"></i>"picked; click another, or drag a box"</span>
            <Show when=move || subject.capture().is_some_and(|capture| capture.pick.region.is_some())>
                <button on:click=move |_| cut_to(None)>"Remove the box"</button>
            </Show>
            <Show when=move || subject.capture().is_some_and(|capture| !capture.scene.levels.is_empty())><span><i class="support"></i>"supporting plane"</span></Show>
            <Show when=move || subject.capture().is_some_and(|capture| capture.colour.is_some())>
                <Choice label="Show" options=options() value=in_colour set=move |choice| in_colour.set(choice) />
            </Show>
        </div>
    }
}
