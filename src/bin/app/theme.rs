//! Light and dark. The page follows the system until the person chooses; `index.html` restores the choice before
//! the first paint.

use crate::widgets::Icon;
use leptos::prelude::*;

/// Whether a media query holds.
pub fn matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

pub fn prefers_reduced_motion() -> bool {
    matches("(prefers-reduced-motion: reduce)")
}

fn toggle() -> Option<()> {
    let root = document().document_element()?;
    let dark = root
        .get_attribute("data-theme")
        .map_or_else(|| matches("(prefers-color-scheme: dark)"), |theme| theme == "dark");
    let theme = if dark { "light" } else { "dark" };
    root.set_attribute("data-theme", theme).ok()?;
    window().local_storage().ok()??.set_item("vantage-theme", theme).ok()
}

#[component]
pub fn ThemeButton() -> impl IntoView {
    view! {
        <button class="quiet square" aria-label="Switch between light and dark" title="Light or dark" on:click=|_| { toggle(); }>
            {Icon::Theme.view()}
        </button>
    }
}
