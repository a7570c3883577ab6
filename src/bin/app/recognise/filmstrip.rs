//! The views in the order taken.

use super::Recognise;
use crate::widgets::{Bitmap, Icon, Picture, class_colour, degrees};
use leptos::prelude::*;

#[component]
pub fn Filmstrip() -> impl IntoView {
    let state: Recognise = expect_context();
    let places = move || state.shots.read().iter().map(|shot| shot.place).collect::<Vec<_>>();
    view! {
        <header><h2>"The views"</h2><p>"What each one suggests alone. Open one to see how it is described and matched."</p></header>
        <ol class="filmstrip">
            <For each=places key=|&place| place let:place><Still place /></For>
            <Show when=move || places().is_empty()><li class="empty">"No views yet"</li></Show>
        </ol>
    }
}

#[component]
fn Still(place: usize) -> impl IntoView {
    let state: Recognise = expect_context();
    let order = move || state.shots.read().iter().position(|shot| shot.place == place).map(|index| index + 1);
    let shot = Memo::new(move |_| state.shots.read().iter().find(|shot| shot.place == place).cloned());
    let bitmap = Signal::derive(move || Some(Bitmap::depth(&shot.get()?.sighting.window.depth)));
    let alone = Memo::new(move |_| {
        let likelihood = &shot.get()?.sighting.likelihood;
        likelihood.is_informative().then(|| likelihood.best().0.class)
    });
    let angle = move || degrees(state.ring().viewpoint(place).azimuth.degrees());
    view! {
        <li data-testid="view">
            <button class="still" aria-expanded=move || (state.opened.get() == Some(place)).to_string()
                on:click=move |_| state.opened.update(|opened| *opened = (*opened != Some(place)).then_some(place))
            >
                <Picture bitmap />
                <b class="order">{order}</b>
                <span class="tag" style=("--class", move || alone.get().map(class_colour))>
                    {move || alone.get().map_or("sees nothing".to_owned(), |class| state.library.class_name(class))}
                </span>
                <span class="number angle">{angle}</span>
            </button>
            <button class="remove" aria-label=move || format!("Remove the view from {}", angle()) on:click=move |_| state.toggle(place)>{Icon::Close.view()}</button>
        </li>
    }
}
