//! A capture in the place of the ring of cameras.

use super::Recognise;
use crate::capture::{ScenePanel, ShownCapture};
use crate::subject::Subject;
use leptos::prelude::*;
use vantage::formats::evenly;
use vantage::geometry::Viewpoint;
use vantage::recognition::DEFAULT_VIEWS;

/// Up to `count` of the frames that show the object, evenly spaced.
pub fn spaced(capture: &ShownCapture, count: usize) -> Vec<Viewpoint> {
    evenly(&capture.views, count).map(|view| view.1).collect()
}

#[component]
pub fn CaptureStage() -> impl IntoView {
    let (state, subject): (Recognise, Subject) = (expect_context(), expect_context());
    let button = move |count: usize, label: String| {
        let views = move || subject.capture().map(|capture| spaced(&capture, count)).unwrap_or_default();
        let is_chosen = move || (state.viewpoints.get() == views()).to_string();
        view! { <button aria-pressed=is_chosen on:click=move |_| state.viewpoints.set(views())>{label}</button> }
    };
    let available = Memo::new(move |_| subject.capture().map_or(0, |capture| capture.views.len()));
    let choices = move || {
        let all = Some(available.get()).filter(|&all| all > 1)?;
        let some = [1, 3, DEFAULT_VIEWS]
            .into_iter()
            .filter(|&count| count < all)
            .map(|count| button(count, count.to_string()));
        Some(view! {
            <div class="toolbar choice" role="group" aria-label="Frames to fuse">
                <span>"Frames to fuse"</span>
                <div>{some.collect_view()} {button(all, format!("all {all}"))}</div>
            </div>
        })
    };
    view! { <ScenePanel /> {choices} }
}
