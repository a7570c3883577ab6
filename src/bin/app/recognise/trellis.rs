//! One class's Viterbi trellis, with its best path and the pose that it implies.

use super::Recognise;
use crate::widgets::{Legend, Slider, class_colour, degrees, value_colour};
use leptos::prelude::*;
use vantage::first_largest;
use vantage::fusion::Fused;

const SIZE: [f32; 2] = [520.0, 262.0];
/// Left, right, top and bottom of the nodes.
const PLOT: [f32; 4] = [62.0, 500.0, 10.0, 232.0];

#[component]
pub fn TrellisPanel() -> impl IntoView {
    let state: Recognise = expect_context();
    let sigma = Signal::derive(move || state.settings.get().sigma);
    let noise = Signal::derive(move || state.settings.get().odometry_noise);
    view! {
        <section class="card">
            <header><h2>"How the views fit together"</h2><p>"The Viterbi trellis: the best path through one class's viewpoints."</p></header>
            {move || match state.verdict.get() {
                Some(verdict) => {
                    let class = state.followed.get().filter(|&class| class < verdict.chains.len()).unwrap_or(verdict.nearest);
                    view! { <TrellisChart chain=verdict.chains[class] fused=verdict.fused class /> }.into_any()
                }
                None => view! { <p class="empty">"Take views to see their path."</p> }.into_any(),
            }}
            <div class="sliders">
                <Slider label="σ, error allowed for" unit="°" range={1.0..=90.0} value=sigma set=move |sigma| state.settings.write().sigma = sigma />
                <Slider label="True odometry error" unit="°" range={0.0..=90.0} value=noise set=move |noise| state.settings.write().odometry_noise = noise />
            </div>
            <details>
                <summary>"Equations 3 to 7"</summary>
                <p class="equation">
                    "D" <sub>"k"</sub> "(v) = ln P(ω" <sub>"vs"</sub> " | " <b>"x"</b> <sub>"k"</sub> ") + max" <sub>"u"</sub>
                    " [ D" <sub>"k−1"</sub> "(u) + ln N(Δα; θ" <sub>"v"</sub> " − θ" <sub>"u"</sub> ", σ) ]"
                </p>
                <p class="note">"Δα is the turn that the camera measured. A step from viewpoint u to v costs more the further it is from that turn, and σ sets how much more. HMM-indep makes every step cost the same. Bayes adds the paths up instead of keeping the best."</p>
            </details>
        </section>
    }
}

#[component]
fn TrellisChart(fused: Fused, class: usize, chain: usize) -> impl IntoView {
    let state: Recognise = expect_context();
    let (trellis, ring) = (&fused.trellis, untrack(|| state.ring()));
    let (views, viewpoints, first) =
        (trellis.views(), trellis.scores(0, chain).len(), fused.deciding_view.unwrap_or(0));
    let x =
        |view: usize| PLOT[0] + (PLOT[1] - PLOT[0]) * if views == 1 { 0.5 } else { view as f32 / (views - 1) as f32 };
    let y = |viewpoint: usize| PLOT[2] + (PLOT[3] - PLOT[2]) * viewpoint as f32 / (viewpoints - 1).max(1) as f32;
    let edge = |view: usize, from: usize, to: usize| format!("M{} {}L{} {}", x(view - 1), y(from), x(view), y(to));
    let states = |from_view: usize| {
        (from_view..views).flat_map(move |view| (0..viewpoints).map(move |viewpoint| (view, viewpoint)))
    };

    let path = trellis.path(chain);
    let survivors: String = states(1).map(|(view, to)| edge(view, trellis.predecessor(view, chain, to), to)).collect();
    let best: String = (1..views).map(|view| edge(view, path[view - 1], path[view])).collect();
    let behind = |(view, viewpoint): (usize, usize)| {
        let scores = trellis.scores(view, chain);
        first_largest(scores.iter().copied()).1 - scores[viewpoint]
    };
    let range = states(0).map(behind).filter(|gap| gap.is_finite()).fold(0.1, f32::max);
    let node = |(view, viewpoint): (usize, usize)| {
        let on_path = path[view] == viewpoint;
        view! { <circle class:best=on_path cx=x(view) cy=y(viewpoint) r=if on_path { 6.5 } else { 4.0 } fill=value_colour(1.0 - behind((view, viewpoint)) / range) /> }
    };
    let angle = |viewpoint: usize| degrees(ring.viewpoint(viewpoint).azimuth.degrees());
    let angle_ticks = (0..viewpoints).filter(|viewpoint| viewpoint * 4 % viewpoints == 0);

    let last = ring.viewpoint(path[views - 1]).azimuth;
    let turned = untrack(|| state.shots()).get(first + views - 1).map(|shot| shot.viewpoint.azimuth.turn_from(last));
    let specimen = untrack(|| state.with_seen(|seen| seen.model.specimens.get(chain).cloned()));
    let pose = format!(
        ", turned {} from {}. Log score {:.2}.{}",
        degrees(turned.unwrap_or_default()),
        specimen.as_deref().unwrap_or("the training meshes' pose"),
        fused.scores[chain],
        if fused.deciding_view.is_some() { " This scheme uses one view." } else { "" },
    );
    let summary =
        format!("Best path: {}", path.iter().map(|&viewpoint| angle(viewpoint)).collect::<Vec<_>>().join(", "));
    view! {
        <svg class="chart trellis" data-testid="trellis" viewBox=format!("0 0 {} {}", SIZE[0], SIZE[1]) role="img" aria-label=summary style=("--class", class_colour(class))>
            <path class="survivors" d=survivors />
            <path class="best" d=best />
            {states(0).map(node).collect_view()}
            {angle_ticks.map(|viewpoint| view! { <text class="end" x={PLOT[0] - 14.0} y=y(viewpoint)>{angle(viewpoint)}</text> }).collect_view()}
            {(0..views).map(|view| view! { <text x=x(view) y={PLOT[3] + 20.0}>{first + view + 1}</text> }).collect_view()}
            <text class="end" x={PLOT[0] - 14.0} y={PLOT[3] + 20.0}>"view"</text>
            <text transform="translate(7 120) rotate(-90)">"viewpoint"</text>
        </svg>
        <div class="row apart">
            <p class="readout" data-testid="pose"><span class="tag" style=("--class", class_colour(class))>{move || state.class_name(class)}</span>{pose}</p>
            <Legend label="Behind the column's best" ends={[format!("{range:.1}"), "0".to_owned()]} />
        </div>
    }
}
