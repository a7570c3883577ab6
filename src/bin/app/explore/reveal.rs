//! How close OLIVE came to the best view of all.

use super::Explore;
use crate::widgets::{Icon, Progress, degrees, grouped};
use leptos::prelude::*;

fn comparison(state: Explore) -> Option<String> {
    let (best, best_goodness) = state.best_view()?;
    let (survey, exploration) = (state.survey.read(), state.exploration.read());
    let lead = format!("The best of all {} candidates has goodness {best_goodness:.3}.", grouped(survey.len()));
    let Some(ours) = exploration.kept.iter().max_by(|a, b| a.goodness.total_cmp(&b.goodness)) else {
        return Some(format!("{lead} Keep a view to compare it with."));
    };
    let rank = 1 + survey.iter().filter(|&&(_, goodness)| goodness > ours.goodness).count();
    let away = degrees(state.viewpoint(best).angle_to(state.viewpoint(ours.view)));
    let captures = exploration.captures.len();
    Some(match rank {
        1 => format!("{lead} OLIVE has found it, within {captures} captures."),
        _ => format!(
            "{lead} OLIVE's best has {:.3}, ranks number {rank} and lies {away} away, after {captures} captures.",
            ours.goodness
        ),
    })
}

#[component]
pub fn Reveal() -> impl IntoView {
    let state: Explore = expect_context();
    let fraction = Signal::derive(move || state.survey.read().len() as f32 / state.candidates.read().len() as f32);
    view! {
        <div class="reveal">
            <button aria-pressed=move || state.revealed.get().to_string() on:click=move |_| state.revealed.update(|revealed| *revealed = !*revealed)>
                {Icon::Eye.view()} "Reveal the sphere"
            </button>
            <Show when=move || state.revealed.get() fallback=|| view! { <p class="note">"OLIVE sees only what it captures. Measure every view to see what it missed."</p> }>
                <Show when=move || { fraction.get() >= 1.0 } fallback=move || view! { <Progress label="Measuring every view" fraction /> }>
                    <p class="note" data-testid="reveal">{move || comparison(state)}</p>
                </Show>
            </Show>
        </div>
    }
}
