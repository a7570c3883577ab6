//! Algorithm 1 with its current line lit, and what that line has just done.

use super::Explore;
use crate::widgets::{degrees, grouped};
use leptos::prelude::*;
use vantage::geometry::Viewpoint;
use vantage::planning::{Action, Step};

/// Indentation and text, numbered as in the paper.
const LINES: [(usize, &str); 12] = [
    (0, "while fewer than K views are kept"),
    (1, "v ← the view farthest from those kept, U"),
    (1, "capture v, and compute G(U + v)"),
    (1, "N ← the unvisited neighbours of v"),
    (1, "while N is not empty"),
    (2, "take v′ out of N, and compute G(U + v′)"),
    (2, "if G(U + v) < G(U + v′)"),
    (3, "v ← v′, and N ← its unvisited neighbours"),
    (2, "end if"),
    (1, "end while"),
    (1, "keep v: U ← U + v"),
    (0, "end while"),
];

fn narration(state: Explore) -> String {
    if state.planning.is_busy() {
        return "Planning…".to_owned();
    }
    let Some(Step { action, aggregate, .. }) = state.step.get() else {
        return "Press Step to send the camera to its first view.".to_owned();
    };
    let exploration = state.exploration.read();
    let (kept, best) = (exploration.kept.len(), exploration.leader.map_or(aggregate, |leader| leader.aggregate));
    match action {
        Action::Jump if kept == 0 => format!("Start at a random view. G is {aggregate:.3}."),
        Action::Jump => format!("Jump to the view farthest from those kept. G is {aggregate:.3}."),
        Action::Probe => format!("This neighbour gives {aggregate:.3}, which does not beat {best:.3}."),
        Action::Climb => format!("This neighbour raises G to {aggregate:.3}, so the climb goes on from it."),
        Action::Keep if state.position.get() == state.steps.read().len() => {
            format!("View {kept} is kept, and the budget is spent.")
        }
        Action::Keep => format!("No neighbour is better, so this is kept as view {kept}."),
    }
}

#[component]
pub fn Listing() -> impl IntoView {
    let state: Explore = expect_context();
    let line = move |(number, (indent, text)): (usize, (usize, &'static str))| {
        let lit =
            move || state.step.get().map_or(1..=1, |step| step.action.lines()).contains(&number).then_some("step");
        view! { <li aria-current=lit style=("--indent", indent.to_string())><span>{text}</span></li> }
    };
    view! {
        <header><h2>"Algorithm 1"</h2></header>
        <ol class="listing">{(1..).zip(LINES).map(line).collect_view()}</ol>
        <p class="narration" aria-live="polite">{move || narration(state)}</p>
        <dl class="tally">
            <div><dt>"kept"</dt><dd>{move || format!("{} of {}", state.exploration.read().kept.len(), state.goal())}</dd></div>
            <div><dt>"captures"</dt><dd data-testid="captures">{move || grouped(state.exploration.read().captures.len())}</dd></div>
            <div><dt>"travel"</dt><dd>{move || degrees(Viewpoint::travel(state.exploration.read().captures.iter().map(|step| state.viewpoint(step.view))))}</dd></div>
        </dl>
    }
}
