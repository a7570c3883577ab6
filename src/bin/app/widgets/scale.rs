//! Colours that carry meaning.

use leptos::prelude::*;

/// A class's colour, the same in every picture. `www/base.css` defines ten.
pub fn class_colour(class: usize) -> String {
    format!("var(--class-{})", class % 10)
}

/// The perceptual map for a value from 0 to 1.
pub fn value_colour(fraction: f32) -> String {
    let [red, green, blue, _] = vantage::paint::value(fraction);
    format!("#{red:02x}{green:02x}{blue:02x}")
}

/// The key to [`value_colour`].
#[component]
pub fn Legend(label: &'static str, #[prop(into)] ends: Signal<[String; 2]>) -> impl IntoView {
    let stops: Vec<String> = (0..=8).map(|stop| value_colour(stop as f32 / 8.0)).collect();
    view! {
        <div class="legend">
            <span>{label}</span>
            <span class="number">{move || ends.read()[0].clone()}</span>
            <i style:background=format!("linear-gradient(90deg, {})", stops.join(", "))></i>
            <span class="number">{move || ends.read()[1].clone()}</span>
        </div>
    }
}
