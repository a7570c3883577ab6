//! What is about Vantage itself and not about an object: the tour, the offline copy, and how to cite it.

mod cite;
mod offline;
mod tour;

pub use tour::{Tour, TourButton, TourCard};

use leptos::prelude::*;

#[component]
pub fn About() -> impl IntoView {
    view! { <div class="row about"><offline::OfflineButton /><cite::CiteButton /></div> }
}
