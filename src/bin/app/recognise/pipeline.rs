//! One view, from depth to its nearest library views (the fusion paper's Fig. 3).

use super::Recognise;
use crate::lane::Lane;
use crate::widgets::{Bitmap, Legend, Picture, class_colour, degrees, value_colour};
use crate::worker::Worker;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::protocol::{Explain, Pipeline};
use vantage::recognition::Neighbour;

/// The descriptor's picture spans this many powers of ten, down from 1.
const DECADES: f32 = 3.0;

#[component]
pub fn PipelinePanel() -> impl IntoView {
    let state: Recognise = expect_context();
    let (worker, lane): (Worker, _) = (expect_context(), Lane::new());
    let shot = Memo::new(move |_| state.shots().into_iter().find(|shot| Some(shot.viewpoint) == state.opened.get()));
    let pipeline = RwSignal::new(None::<Arc<Pipeline>>);
    Effect::new(move |_| {
        let (window, judge) = (shot.get()?.window.clone(), untrack(|| state.with_seen(|seen| Some(seen.model.judge)))?);
        lane.run(async move {
            pipeline.try_set(Some(Arc::new(worker.call(Explain(judge, window)).await?)));
            Ok(())
        });
        Some(())
    });
    move || shot.get().and(pipeline.get()).map(|pipeline| view! { <Stages pipeline /> })
}

fn stage(title: &'static str, text: &'static str, bitmap: Bitmap) -> impl IntoView {
    view! { <figure><Picture bitmap=Some(bitmap) label=title /><figcaption><b>{title}</b>{text}</figcaption></figure> }
}

#[component]
fn Stages(pipeline: Arc<Pipeline>) -> impl IntoView {
    let depth = &pipeline.window.depth;
    let (wavelet, described) = (pipeline.wavelet.as_ref(), !pipeline.values.is_empty());
    let normals = wavelet.map_or(&pipeline.normals, |stages| &stages.normals);
    view! {
        <div class="pipeline" data-testid="pipeline">
            <div class="stages">
                {stage("Depth", "Cut to a square around the object. Near is bright.", Bitmap::depth(depth))}
                {wavelet.map(|stages| stage("Filtered depth", "A bilateral filter calms noise and keeps edges.", Bitmap::depth(&stages.filtered)))}
                {stage("Normals", "Which way each pixel faces: red right, green up, blue at you.", Bitmap::normals(depth, normals))}
                {wavelet.map(|stages| stage("Wavelet pyramid", "Where the normals change, from fine to coarse.", Bitmap::pyramid(&stages.pyramids)))}
                {pipeline.bends.as_ref().map(|bends| stage("Bends", "Where the surface folds or steps, as at a drawer's seam.", Bitmap::grey(bends)))}
                {described.then(|| view! { <DescriptorGrid values=pipeline.values.clone() levels=wavelet.map(|stages| stages.pyramids[0].len()) /> })}
            </div>
            {if described {
                view! { <Matches pipeline=pipeline.clone() /> }.into_any()
            } else {
                view! { <p class="note">"Together these make a small sketch. The learned model's network turns it into the map below; your own classes compare it with the sketches of each mesh."</p> }.into_any()
            }}
        </div>
    }
}

#[component]
fn Matches(pipeline: Arc<Pipeline>) -> impl IntoView {
    view! {
        <div>
            <h3>"Nearest library views"</h3>
            <p class="note">"The closest view in each of the closest states. The picture is the average of all views in that state."</p>
            <ol class="neighbours">{pipeline.neighbours.iter().cloned().map(|neighbour| view! { <NeighbourCard neighbour /> }).collect_view()}</ol>
            <details>
                <summary>"The distance"</summary>
                <p class="equation">"dist(" <b>"x"</b> ", " <b>"y"</b> ") = Σ" <sub>"j"</sub> " |x" <sub>"j"</sub> " − y" <sub>"j"</sub> "| / (|x" <sub>"j"</sub> "| + |y" <sub>"j"</sub> "|)"</p>
                <p class="note">"The Canberra distance. Each of the " {pipeline.values.len()} " values adds between 0 and 1, whatever its size."</p>
            </details>
        </div>
    }
}

/// For wavelet moments, a row is one level of one channel.
#[component]
fn DescriptorGrid(values: Vec<f32>, levels: Option<usize>) -> impl IntoView {
    let columns = if levels.is_some() { 12 } else { values.len().isqrt() };
    let name = move |index: usize| match levels {
        Some(levels) => format!(
            "Normal {}, level {}, {}, {}",
            ["x", "y", "z"][index / 12 / levels],
            index / 12 % levels + 1,
            ["approximation", "horizontal detail", "vertical detail", "diagonal detail"][index / 3 % 4],
            ["mean", "deviation", "skewness"][index % 3],
        ),
        None => format!("Value {}", index + 1),
    };
    let cell = |(index, value): (usize, &f32)| {
        view! { <i style:background=value_colour(1.0 + value.abs().log10() / DECADES) title=format!("{}: {value:.4}", name(index))></i> }
    };
    let text = if levels.is_some() { " numbers: mean, deviation and skewness of each band." } else { " numbers." };
    view! {
        <figure>
            <div class="descriptor" role="img" aria-label="The descriptor" style=("--columns", columns.to_string())>{values.iter().enumerate().map(cell).collect_view()}</div>
            <figcaption><b>"Descriptor"</b>{values.len()}{text}<Legend label="" ends={["0.001".to_owned(), "1".to_owned()]} /></figcaption>
        </figure>
    }
}

#[component]
fn NeighbourCard(neighbour: Neighbour) -> impl IntoView {
    let state: Recognise = expect_context();
    let Neighbour { name, state: found, distance, picture } = neighbour;
    let angle = move || degrees(state.ring().viewpoint(found.viewpoint).azimuth.degrees());
    view! {
        <li>
            <Picture bitmap=picture.as_ref().map(Bitmap::grey) />
            <div>
                <span class="tag" style=("--class", class_colour(found.class))>{move || state.class_name(found.class)} " at " {angle}</span>
                <span class="number">{name}</span>
                <span class="number">{format!("distance {distance:.1}")}</span>
            </div>
        </li>
    }
}
