//! A message that stays above the page until it is dealt with.

use super::Icon;
use leptos::prelude::*;

/// The children are a paragraph, and any buttons that answer it.
#[component]
pub fn Notice(dismiss: impl Fn() + 'static, children: Children) -> impl IntoView {
    view! {
        <div class="notice">
            <div class="row">{children()}</div>
            <button class="quiet square" aria-label="Dismiss" on:click=move |_| dismiss()>{Icon::Close.view()}</button>
        </div>
    }
}
