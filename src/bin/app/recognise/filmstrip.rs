//! The views in the order taken.

use super::Recognise;
use crate::widgets::{Bitmap, Icon, Picture, class_colour};
use leptos::prelude::*;
use vantage::geometry::Viewpoint;

#[component]
pub fn Filmstrip() -> impl IntoView {
    let state: Recognise = expect_context();
    let taken = move || state.shots().iter().map(|shot| shot.viewpoint).collect::<Vec<_>>();
    let key = |viewpoint: &Viewpoint| [viewpoint.azimuth.degrees(), viewpoint.elevation].map(f32::to_bits);
    view! {
        <header><h2>"The views"</h2><p>"What each one suggests alone. Open one to see how it is described and matched."</p></header>
        <ol class="filmstrip">
            <For each=taken key=key let:viewpoint><Still viewpoint /></For>
            <Show when=move || taken().is_empty()><li class="empty">"No views yet"</li></Show>
        </ol>
    }
}

#[component]
fn Still(viewpoint: Viewpoint) -> impl IntoView {
    let state: Recognise = expect_context();
    let order = move || state.shots().iter().position(|shot| shot.viewpoint == viewpoint).map(|index| index + 1);
    let shot = Memo::new(move |_| state.shots().into_iter().find(|shot| shot.viewpoint == viewpoint));
    let bitmap = Signal::derive(move || Some(Bitmap::depth(&shot.get()?.window.depth)));
    let alone = Memo::new(move |_| {
        let (shot, settings) = (shot.get()?, state.settings.get());
        // Another model brings other shots.
        untrack(|| state.with_seen(|seen| Some(settings.verdict(&seen.model.profile, [&*shot])?.class())))
    });
    let angle = move || state.bearing(viewpoint);
    view! {
        <li data-testid="view">
            <button class="still" aria-expanded=move || (state.opened.get() == Some(viewpoint)).to_string()
                on:click=move |_| state.opened.update(|opened| *opened = (*opened != Some(viewpoint)).then_some(viewpoint))
            >
                <Picture bitmap />
                <b class="order">{order}</b>
                <span class="tag" style=("--class", move || alone.get().flatten().map(class_colour))>
                    {move || alone.get().map_or("sees nothing".to_owned(), |class| class.map_or("unknown".to_owned(), |class| state.class_name(class)))}
                </span>
                <span class="number angle">{angle}</span>
            </button>
            <button class="remove" aria-label=move || format!("Remove the view from {}", angle()) on:click=move |_| state.toggle(viewpoint)>{Icon::Close.view()}</button>
        </li>
    }
}
