//! The frame, with its supporting plane tinted and its objects outlined and numbered.

use crate::subject::Subject;
use crate::widgets::{Bitmap, Choice, Picture};
use leptos::prelude::*;
use vantage::formats::Pick;
use vantage::geometry::Rgb;
use vantage::protocol::Captured;
use vantage::sensor::{Image, Region, Scene};
use web_sys::{Element, PointerEvent};

const SUPPORT: Rgb = [70, 130, 255];
const PICKED: Rgb = [255, 214, 92];
const DARK: Rgb = [16, 18, 24];
/// A shorter drag, in pixels of the frame, is a click.
const SMALLEST_BOX: usize = 10;

fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    [0, 1, 2].map(|channel| (f32::from(from[channel]) * (1.0 - share) + f32::from(to[channel]) * share) as u8)
}

/// Near is bright. The scale spans the objects, so that a far wall does not flatten them.
fn depth_colours(capture: &Captured) -> Image<Rgb> {
    let pixels = capture.depth.pixels().iter().zip(capture.scene.labels.pixels());
    let on_things = pixels.filter(|&(_, &label)| label != 0 && label != Scene::SUPPORT).map(|(&depth, _)| depth);
    let (near, far) = on_things.fold((f32::MAX, 0.0_f32), |(near, far), z| (near.min(z), far.max(z)));
    let palette: Vec<Rgb> = (0..=255).map(|step| colorous::MAGMA.eval_rational(step, 256).as_array()).collect();
    let shade = |depth: f32| (90.0 + 150.0 * (far - depth) / (far - near).max(1e-6)).clamp(30.0, 255.0) as usize;
    capture.depth.map(|depth| if depth > 0.0 { palette[shade(depth)] } else { DARK })
}

fn paint(capture: &Captured, in_colour: bool) -> Bitmap {
    let mut picture = capture.colour.clone().filter(|_| in_colour).unwrap_or_else(|| depth_colours(capture));
    let (labels, width) = (capture.scene.labels.pixels(), picture.width());
    let (picked, reach) = (capture.pick.thing as u8 + 1, width.div_ceil(400));
    for (pixel, colour) in picture.pixels_mut().iter_mut().enumerate() {
        let around =
            [pixel.wrapping_sub(reach), pixel + reach, pixel.wrapping_sub(reach * width), pixel + reach * width];
        let (own, around) = (labels[pixel], around.map(|other| labels.get(other).copied().unwrap_or(0)));
        *colour = match own {
            _ if own == picked => continue,
            _ if around.contains(&picked) => PICKED,
            Scene::SUPPORT => mix(mix(*colour, DARK, 0.55), SUPPORT, 0.25),
            0 => mix(*colour, DARK, 0.65),
            _ if around.iter().any(|&other| other != own) => mix(*colour, [255; 3], 0.55),
            _ => mix(*colour, DARK, 0.2),
        };
    }
    Bitmap::photograph(&picture)
}

#[component]
pub fn ScenePicture() -> impl IntoView {
    let subject: Subject = expect_context();
    let in_colour = RwSignal::new(true);
    let bitmap = Signal::derive(move || Some(paint(&*subject.capture()?, in_colour.get())));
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
