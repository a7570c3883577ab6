//! A short tour of the landing page. It starts only when asked, and the page stays usable under it.

use crate::shell::Route;
use crate::widgets::Icon;
use leptos::prelude::*;
use leptos::{ev, html};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

struct Stop {
    /// Selects what is pointed out.
    target: &'static str,
    title: &'static str,
    text: &'static str,
}

const STOPS: [Stop; 5] = [
    Stop {
        target: ".gallery",
        title: "Pick an object",
        text: "Choose one of these, or drop a 3D file of your own on the page. It never leaves your machine.",
    },
    Stop {
        target: ".card:has(.stage)",
        title: "Take a view",
        text: "Each dot is a place for the camera. Press one to look from there, and again to take that view back. Drag to turn the scene.",
    },
    Stop {
        target: ".card:has(.filmstrip)",
        title: "See what the camera sees",
        text: "A depth camera measures only how far away each pixel is. Open a view to follow it, stage by stage, to its own guess.",
    },
    Stop {
        target: ".verdict-card",
        title: "Watch the answer settle",
        text: "The views' guesses are fused into one answer. One view can mislead; a second often corrects it.",
    },
    Stop {
        target: ".masthead",
        title: "Go further",
        text: "Explore asks which views are worth taking. Studies reruns both papers. Learn has short lessons with exercises.",
    },
];

/// The stop that the tour is at, if it is under way.
#[derive(Clone, Copy)]
pub struct Tour(RwSignal<Option<usize>>);

impl Tour {
    pub fn new() -> Self {
        let (stop, route) = (RwSignal::new(None::<usize>), expect_context::<Memo<Route>>());
        Effect::new(move || {
            route.track();
            stop.set(None);
        });
        Effect::new(move |before: Option<Option<Element>>| {
            if let Some(before) = before.flatten() {
                drop(before.remove_attribute("data-toured"));
            }
            let target = find(STOPS.get(stop.get()?)?.target)?;
            target.set_attribute("data-toured", "").ok()?;
            target.scroll_into_view();
            Some(target)
        });
        Self(stop)
    }

    /// Gives the focus back to where the tour began.
    fn end(self) {
        self.0.set(None);
        if let Some(button) = find(".tour-offer") {
            drop(button.unchecked_into::<HtmlElement>().focus());
        }
    }
}

fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

#[component]
pub fn TourButton() -> impl IntoView {
    let Tour(stop) = expect_context();
    view! { <button class="link tour-offer" on:click=move |_| stop.set(Some(0))>"New here? Take the tour"</button> }
}

#[component]
pub fn TourCard() -> impl IntoView {
    let tour: Tour = expect_context();
    let at = move || tour.0.get().unwrap_or(0);
    let is_last = move || at() + 1 == STOPS.len();
    let next = NodeRef::<html::Button>::new();
    Effect::new(move |_| next.get().map(|button| button.focus()));
    let keys = window_event_listener(ev::keydown, move |event| {
        if event.key() == "Escape" && tour.0.get_untracked().is_some() {
            tour.end();
        }
    });
    on_cleanup(move || keys.remove());
    view! {
        <Show when=move || tour.0.get().is_some()>
            <section class="card tour" role="dialog" aria-label="Tour">
                <div aria-live="polite"><h2>{move || STOPS[at()].title}</h2><p>{move || STOPS[at()].text}</p></div>
                <div class="row">
                    <span class="note grow">{move || format!("{} of {}", at() + 1, STOPS.len())}</span>
                    <button aria-disabled=move || (at() == 0).to_string() on:click=move |_| tour.0.set(Some(at().saturating_sub(1)))>"Back"</button>
                    <button class="primary" node_ref=next on:click=move |_| if is_last() { tour.end() } else { tour.0.set(Some(at() + 1)) }>
                        {move || if is_last() { "Done" } else { "Next" }}
                    </button>
                </div>
                <button class="quiet square" aria-label="End the tour" on:click=move |_| tour.end()>{Icon::Close.view()}</button>
            </section>
        </Show>
    }
}
