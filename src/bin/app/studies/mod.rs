//! `#/studies`: the papers' tables and figures beside ours, to read, run again and export.

mod browser;
mod exhibits;
mod fusion;
mod given;
mod giving;
mod job;
mod olive;
mod own_runs;
mod pool;
mod recognition;

pub use browser::{dropped_files, path_of};
pub use exhibits::Drawing;
pub use fusion::FusionStudy;
pub use olive::OliveStudy;

use crate::navigation::Navigation;
use leptos::prelude::*;
use strum::VariantArray;

/// A study, at `#/studies/<name>`.
#[derive(Clone, Copy, Default, PartialEq, strum::Display, strum::EnumString, strum::VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
enum Tab {
    #[default]
    Fusion,
    Olive,
    Recognition,
}

impl Tab {
    fn label(self) -> &'static str {
        match self {
            Self::Fusion => "Fusing views",
            Self::Olive => "Choosing views",
            Self::Recognition => "Our model",
        }
    }
}

#[component]
pub fn StudiesPage() -> impl IntoView {
    let navigation: Navigation = expect_context();
    let tab = Memo::<Tab>::new(move |_| {
        navigation.address().segment(1).and_then(|name| name.parse().ok()).unwrap_or_default()
    });
    let link = move |&to: &Tab| {
        view! { <a href=format!("#/studies/{to}") aria-current=move || (tab.get() == to).then_some("page")>{to.label()}</a> }
    };
    view! {
        <nav class="tabs" aria-label="Studies">{Tab::VARIANTS.iter().map(link).collect_view()}</nav>
        {move || match tab.get() {
            Tab::Fusion => view! { <fusion::FusionArticle /> }.into_any(),
            Tab::Olive => view! { <olive::OliveArticle /> }.into_any(),
            Tab::Recognition => view! { <recognition::RecognitionArticle /> }.into_any(),
        }}
    }
}
