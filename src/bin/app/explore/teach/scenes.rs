//! The scenes that a detector learnt from, and its boxes on scenes that it has never seen.

use super::Teaching;
use crate::download::save;
use crate::lane::Lane;
use crate::widgets::{Bitmap, Picture};
use leptos::prelude::*;
use vantage::detection::{BoundingBox, Detection, Outcome, SCENE_SIDE, SCENES_PER_VIEW, Scene};
use vantage::protocol::{ExportCoco, Failure, QueryScenes, TrainingScenes};

/// Scenes in a row.
const SHOWN: usize = 8;
/// Boxes less likely than this are not drawn, unless they are a scene's best.
const LEAST_SCORE: f32 = 0.3;

/// A scene with its true box dashed, and any detections.
#[component]
pub fn SceneFigure(scene: Scene, #[prop(optional)] detections: Vec<Detection>) -> impl IntoView {
    let rectangle = |BoundingBox { x, y, width, height }, class: &'static str| view! { <rect class=class x=x y=y width=width height=height /> };
    let likely = detections.into_iter().enumerate().filter(|(rank, found)| *rank == 0 || found.score >= LEAST_SCORE);
    let drawn = likely.map(|(rank, Detection { bounds, score, .. })| {
        let right = rank == 0 && bounds.iou(scene.truth) >= vantage::detection::MATCH_IOU;
        let text = format!("{} {score:.2}", if right { '✓' } else { '✗' });
        view! { <g class:right=right>{rectangle(bounds, "found")}<text x={bounds.x.clamp(1.0, 88.0)} y={(bounds.y - 3.0).max(10.0)}>{text}</text></g> }
    });
    view! {
        <div class="scene-figure">
            <Picture bitmap=Some(Bitmap::photograph(&scene.image)) label="A cluttered scene" />
            <svg viewBox=format!("0 0 {SCENE_SIDE} {SCENE_SIDE}")>{rectangle(scene.truth, "truth")}{drawn.collect_view()}</svg>
        </div>
    }
}

/// The query scenes of some outcomes, fetched whenever those change.
pub fn query_figures(outcomes: Memo<Vec<Outcome>>) -> impl IntoView {
    let (state, lane): (Teaching, _) = (expect_context(), Lane::new());
    let figures = RwSignal::new(Vec::new());
    Effect::new(move || {
        let outcomes = outcomes.get();
        lane.run(async move {
            let scenes =
                state.trainer().await?.call(QueryScenes(outcomes.iter().map(|outcome| outcome.view).collect())).await?;
            figures.try_set(scenes.into_iter().zip(outcomes).collect());
            Ok(())
        });
    });
    move || {
        figures
            .get()
            .into_iter()
            .map(|(scene, outcome): (Scene, Outcome)| view! { <SceneFigure scene detections=outcome.detections /> })
            .collect_view()
    }
}

#[component]
pub fn TrainingScenesPanel() -> impl IntoView {
    let (state, lane, exporting): (Teaching, _, _) = (expect_context(), Lane::new(), Lane::new());
    let kept = Memo::new(move |_| state.kept(state.chosen.get()));
    let training = RwSignal::new(Vec::new());
    Effect::new(move |_| {
        let kept = kept.get()?;
        lane.run(async move {
            training.try_set(state.trainer().await?.call(TrainingScenes(kept, SHOWN)).await?);
            Ok(())
        });
        Some(())
    });
    // Evenly through the sphere, whatever the result.
    let sample = Memo::new(move |_| {
        let outcomes =
            state.reports.read().get(&state.chosen.get()).map(|report| report.outcomes.clone()).unwrap_or_default();
        let stride = (outcomes.len() / SHOWN).max(1);
        outcomes.into_iter().skip(stride / 2).step_by(stride).take(SHOWN).collect()
    });
    let export = move |_| {
        let (method, kept) = (state.chosen.get(), kept.get());
        exporting.run_as("Exporting the scenes", async move {
            let kept = kept.ok_or(Failure::Superseded)?;
            save(&format!("{method}-coco.zip"), &state.trainer().await?.call(ExportCoco(kept)).await?);
            Ok(())
        });
    };
    view! {
        <section class="card" data-testid="scenes">
            <header>
                <h2>{move || format!("What it learnt from: {}", state.chosen.get().label())}</h2>
                <p class="grow">"Each kept view is cut out by depth and laid on " {SCENES_PER_VIEW} " backgrounds, among other parts."</p>
                <button class="link export" on:click=export>"Export as COCO"</button>
            </header>
            <div class="scenes">{move || training.get().into_iter().map(|scene| view! { <SceneFigure scene /> }).collect_view()}</div>
            <header>
                <h2>"What it finds"</h2>
                <p>"New views on new backgrounds, from colour alone. The true box is dashed."</p>
            </header>
            <div class="scenes">{query_figures(sample)}</div>
        </section>
    }
}
