//! `#/studies`: the papers' tables and figures beside ours, to read, run again and export.

mod browser;
mod exhibits;
mod fusion;
mod given;
mod giving;
mod job;
mod olive;
mod pool;

pub use fusion::FusionStudy;
pub use olive::OliveStudy;

use leptos::ev;
use leptos::prelude::*;
use strum::VariantArray;

/// A study, at `#/studies/<name>`.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Tab {
    #[default]
    Fusion,
    Olive,
}

impl Tab {
    fn current() -> Self {
        let fragment = location().hash().unwrap_or_default();
        fragment.split(['/', '?']).nth(2).and_then(|name| name.parse().ok()).unwrap_or_default()
    }

    fn label(self) -> &'static str {
        match self {
            Self::Fusion => "Fusing views",
            Self::Olive => "Choosing views",
        }
    }
}

#[component]
pub fn StudiesPage() -> impl IntoView {
    let address = RwSignal::new(Tab::current());
    let listener = window_event_listener(ev::hashchange, move |_| address.set(Tab::current()));
    on_cleanup(move || listener.remove());
    let tab = Memo::new(move |_| address.get());
    let link = move |&to: &Tab| {
        view! { <a href=format!("#/studies/{to}") aria-current=move || (tab.get() == to).then_some("page")>{to.label()}</a> }
    };
    view! {
        <nav class="tabs" aria-label="Studies">{Tab::VARIANTS.iter().map(link).collect_view()}</nav>
        {move || match tab.get() {
            Tab::Fusion => view! { <fusion::FusionArticle /> }.into_any(),
            Tab::Olive => view! { <olive::OliveArticle /> }.into_any(),
        }}
    }
}
