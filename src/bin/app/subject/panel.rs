//! The object's name, and what can be changed about it.

use super::Subject;
use super::measures::FileMeasures;
use crate::widgets::{Choice, Slider};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::geometry::UpAxis;
use vantage::protocol::Source;
use vantage::recognition::UpSource;
use vantage::shapes::Shape;

#[component]
pub fn ObjectName() -> impl IntoView {
    let subject: Subject = expect_context();
    let triangles = move || match subject.capture() {
        Some(capture) if capture.frames.len() > 1 => {
            Some(format!("frame {} of {}", capture.pick.frame + 1, capture.frames.len()))
        }
        Some(_) => None,
        None => Some(format!("{} triangles", crate::widgets::grouped(subject.shown.get()?.opened.measures.triangles))),
    };
    view! {
        <div class="object-name">
            <strong data-testid="object-name">{move || subject.shown.get().map(|shown| shown.opened.name.clone())}</strong>
            <span>{triangles}</span>
            <span class="busy" class:active=move || subject.is_opening() aria-hidden="true">"Opening…"</span>
        </div>
    }
}

/// Sliders for a built-in object, or the up axis for a file.
#[component]
pub fn ObjectPanel() -> impl IntoView {
    let subject: Subject = expect_context();
    move || {
        subject.pick.track();
        match subject.shown.get_untracked().map(|shown| shown.recipe.source.clone()) {
            Some(Source::BuiltIn(shape, values)) => view! { <Reshape shape values /> }.into_any(),
            Some(Source::Files(_)) => view! { <Upright /> <FileMeasures /> }.into_any(),
            None => ().into_any(),
        }
    }
}

#[component]
fn Reshape(shape: Shape, values: Vec<f32>) -> impl IntoView {
    let subject: Subject = expect_context();
    let values = RwSignal::new(values);
    let slider = move |(index, slider): (usize, &vantage::shapes::Slider)| {
        let set = move |value| {
            values.write()[index] = value;
            subject.remake(Some(Source::BuiltIn(shape, values.get_untracked())), None);
        };
        let value = Signal::derive(move || values.read()[index]);
        view! { <Slider label=slider.label unit=slider.unit range={slider.min..=slider.max} step=slider.step value set /> }
    };
    view! { <div class="sliders" role="group" aria-label="Reshape the object">{shape.sliders().iter().enumerate().map(slider).collect_view()}</div> }
}

#[component]
fn Upright() -> impl IntoView {
    let subject: Subject = expect_context();
    let up = Signal::derive(move || subject.shown.get().map(|shown| shown.opened.up).unwrap_or_default());
    let source = move || match subject.shown.get().map(|shown| shown.opened.up_source) {
        Some(UpSource::Found) => "Found from its shape. Pick another if it does not stand upright.",
        Some(UpSource::Assumed) => "Its shape does not tell. Pick the one that makes it stand upright.",
        _ => "Pick the one that makes it stand upright.",
    };
    let options =
        UpAxis::VARIANTS.iter().map(|&axis| (axis, axis.to_string().to_uppercase().replace('-', "−"))).collect();
    view! {
        <div class="row">
            <Choice label="Up axis" options value=up set=move |axis| subject.remake(None, Some(axis)) />
            <p class="note" data-testid="up-source">{source}</p>
        </div>
    }
}
