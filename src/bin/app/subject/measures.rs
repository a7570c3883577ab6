//! What was read from a file: its area and bounds, as `vantage inspect` gives them, and any colours that it lacks.

use super::Subject;
use leptos::prelude::*;
use vantage::geometry::{Bounds, Measures};

/// `value` with the decimals that give `size` six significant digits, so that an object far from its origin shows
/// its own size.
fn to_precision_of(size: f64, value: f64) -> String {
    let text = format!("{value:.0$}", (5.0 - size.log10().floor()).clamp(0.0, 30.0) as usize);
    let text = if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0".to_owned() } else { text.replace('-', "−") }
}

#[component]
pub fn FileMeasures() -> impl IntoView {
    let subject: Subject = expect_context();
    move || {
        let opened = &subject.shown.get()?.opened;
        let Measures { area, bounds: Bounds { min, max }, .. } = opened.measures;
        let longest = (0..3).map(|axis| max[axis] - min[axis]).fold(0.0, f64::max);
        let (length, square) = if opened.in_metres { (" m", " m²") } else { ("", "") };
        let entry = |name: &'static str, value: String| view! { <div><dt>{name}</dt><dd>{value}</dd></div> };
        let side = |(axis, name): (usize, &'static str)| {
            let [from, to] = [min[axis], max[axis]].map(|value| to_precision_of(longest, value));
            entry(name, format!("{from} to {to}{length}"))
        };
        let warning =
            |text: &String| view! { <p class="note" role="status" data-testid="file-warning">{text.clone()}</p> };
        Some(view! {
            <dl class="measures note" data-testid="measures" title="In the file's own coordinates">
                {entry("Area", to_precision_of(area, area) + square)}
                {["X", "Y", "Z"].into_iter().enumerate().map(side).collect_view()}
            </dl>
            {opened.warnings.iter().map(warning).collect_view()}
        })
    }
}
