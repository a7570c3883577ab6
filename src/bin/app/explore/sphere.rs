//! The view sphere on the stage: candidates, captures coloured by goodness, and the camera's moves.

use super::Explore;
use crate::stage::{Orbit, Projector, Stage};
use crate::widgets::{Legend, value_colour};
use leptos::prelude::*;
use nalgebra::Vector3;
use vantage::formats::MAX_FRAMES;
use vantage::geometry::Viewpoint;
use vantage::planning::{Action, Step};

const RADIUS: f32 = 1.42;
/// Dots of one shade share a path, which keeps a full sphere to a few dozen elements.
const SHADES: usize = 24;

pub fn point(viewpoint: Viewpoint) -> Vector3<f32> {
    viewpoint.direction() * RADIUS
}

/// The great circle between two views.
fn arc(from: Viewpoint, to: Viewpoint) -> impl Iterator<Item = Vector3<f32>> {
    // The nudge picks a side when the views are opposite.
    let (from, to) = (point(from), point(to));
    let middle = (from + to + Vector3::z().cross(&from) * 1e-3).normalize() * RADIUS;
    let half = |a: Vector3<f32>, b: Vector3<f32>| {
        (0..=16).map(move |piece| a.lerp(&b, piece as f32 / 16.0).normalize() * RADIUS)
    };
    half(from, middle).chain(half(middle, to))
}

/// A kept view's number.
pub fn badge(projector: &Projector, number: usize, view: Viewpoint) -> impl IntoView + use<> {
    let at = projector.place(point(view));
    view! { <g class="camera taken" transform=format!("translate({} {})", at.x, at.y)><circle class="body" r="12" /><text>{number}</text></g> }
}

fn dots(projector: &Projector, views: impl Iterator<Item = Viewpoint>, in_front: bool) -> String {
    views.map(|view| projector.line([point(view)], Some(in_front))).collect()
}

/// The least and greatest goodness that the colours stand for.
type Range = Memo<(f32, f32)>;

fn coloured(
    projector: &Projector,
    views: &[(Viewpoint, f32)],
    (least, most): (f32, f32),
    in_front: bool,
) -> impl IntoView + use<> {
    let shade_of = |goodness: f32| (((goodness - least) / (most - least) * SHADES as f32) as usize).min(SHADES - 1);
    let path = |shade: usize| {
        let members = views.iter().filter(|&&(_, goodness)| shade_of(goodness) == shade).map(|&(view, _)| view);
        view! { <path stroke=value_colour(shade as f32 / (SHADES - 1) as f32) d=dots(projector, members, in_front) /> }
    };
    (0..SHADES).map(path).collect_view()
}

fn hemisphere(state: Explore, orbit: RwSignal<Orbit>, range: Range, in_front: bool) -> impl IntoView {
    let projector = move || orbit.get().projector();
    let surveyed = move || {
        let views: Vec<_> =
            state.survey.read().iter().map(|&(view, goodness)| (state.viewpoint(view), goodness)).collect();
        coloured(&projector(), &views, range.get(), in_front)
    };
    let captured = move || {
        let views: Vec<_> =
            state.exploration.read().captures.iter().map(|step| (state.viewpoint(step.view), step.goodness)).collect();
        coloured(&projector(), &views, range.get(), in_front)
    };
    // A jump leaves from the last kept view and a climb from the leader, so probes are not part of either.
    let moves = move |action: Action| {
        let steps = state.steps.read();
        let route: Vec<&Step> =
            steps.iter().take(state.position.get()).filter(|step| step.action != Action::Probe).collect();
        let wanted = route.array_windows().filter(|[_, to]| to.action == action);
        wanted
            .map(|[from, to]| {
                projector().line(arc(state.viewpoint(from.view), state.viewpoint(to.view)), Some(in_front))
            })
            .collect::<String>()
    };
    let kept = move || {
        let numbered = (1..)
            .zip(state.exploration.get().kept)
            .filter(|(_, step)| projector().is_in_front(point(state.viewpoint(step.view))) == in_front);
        numbered.map(|(number, step)| badge(&projector(), number, state.viewpoint(step.view))).collect_view()
    };
    view! {
        <g class="hemisphere" class:far=!in_front>
            <path class="candidates" class:few=move || { state.candidates.read().len() <= MAX_FRAMES } d=move || dots(&projector(), state.candidates.read().iter().map(|&view| state.viewpoint(view)), in_front) />
            <g class="surveyed">{surveyed}</g>
            <g class="captured">{captured}</g>
            <path class="jumps" d=move || moves(Action::Jump) />
            <path class="climbs" d=move || moves(Action::Climb) />
            {kept}
        </g>
    }
}

#[component]
pub fn SphereStage() -> impl IntoView {
    let state: Explore = expect_context();
    let orbit = state.orbit;
    let range = Memo::new(move |_| {
        let (steps, survey) = (state.steps.read(), state.survey.read());
        let all = steps.iter().map(|step| step.goodness).chain(survey.iter().map(|&(_, goodness)| goodness));
        let bounds = all.map(|goodness| (goodness, goodness + 1e-3)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        bounds.unwrap_or((0.0, 1.0))
    });
    // Follow the camera when it goes round the back.
    Effect::new(move |_| {
        let viewpoint = state.viewpoint(state.step.get()?.view);
        let hidden = !state.holds_camera.get_value() && orbit.get_untracked().viewpoint.angle_to(viewpoint) > 72.0;
        hidden.then(|| {
            orbit.write().viewpoint =
                Viewpoint::new(viewpoint.azimuth.degrees() + 28.0, (0.6 * viewpoint.elevation + 10.0).max(-35.0))
        })
    });
    let marker = move |view: Option<usize>, class: &'static str, label: &'static str| {
        let projector = orbit.get().projector();
        let at = projector.place(point(state.viewpoint(view?)));
        let far = !projector.is_in_front(point(state.viewpoint(view?)));
        Some(
            view! { <g class=class class:far=far transform=format!("translate({} {})", at.x, at.y)><circle r="16" /><text y="-27">{label}</text></g> },
        )
    };
    let sight = move || {
        Some(
            orbit.get().projector().line(
                [1.0, 0.62]
                    .map(|share| state.step.get().map(|step| point(state.viewpoint(step.view)) * share))
                    .into_iter()
                    .flatten(),
                None,
            ),
        )
    };
    view! {
        <Stage orbit behind=move || hemisphere(state, orbit, range, false)>
            {hemisphere(state, orbit, range, true)}
            <path class="sight" d=sight />
            {move || marker(state.best_view().map(|best| best.0), "marker best", "best view")}
            {move || marker(state.step.get().map(|step| step.view), "marker", "camera")}
        </Stage>
        <div class="stage-key">
            <Legend label="Goodness" ends=Signal::derive(move || <[f32; 2]>::from(range.get()).map(|end| format!("{end:.2}"))) />
            <span><i class="jump"></i>"jump"</span>
            <span><i class="climb"></i>"climb"</span>
        </div>
    }
}
