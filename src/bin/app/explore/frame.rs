//! The RGB-D frame at the camera's place, and the four measures of its goodness.

use super::Explore;
use crate::lane::Lane;
use crate::subject::Subject;
use crate::widgets::{Bitmap, Picture, degrees};
use crate::worker::Worker;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::detection::Gov;
use vantage::planning::{Analysis, Measure};
use vantage::protocol::Analyse;

/// The commonest colours that the histogram shows.
const COLOURS: usize = 31;

/// The analysis of a view of the object, fetched whenever either changes.
pub fn analysis_of(view: Memo<Option<usize>>) -> RwSignal<Option<Arc<Analysis>>> {
    let (state, worker, lane): (Explore, Worker, _) = (expect_context(), expect_context(), Lane::new());
    let analysis = RwSignal::new(None);
    Effect::new(move |_| {
        let call = state.object.get().zip(view.get()).map(|(object, view)| Analyse { object, view });
        lane.run(async move {
            let found = match call {
                Some(call) => Some(Arc::new(worker.call(call).await?)),
                None => None,
            };
            analysis.try_set(found);
            Ok(())
        });
    });
    analysis
}

/// Bars scaled to the tallest. A bar without a colour takes the theme's.
fn histogram(label: &'static str, bars: Vec<(f32, Option<String>)>, ends: [&'static str; 2]) -> impl IntoView {
    let tallest = bars.iter().map(|bar| bar.0).fold(f32::EPSILON, f32::max);
    let bar = |(share, colour): (f32, Option<String>)| {
        view! { <i style:height=format!("{:.1}%", 100.0 * share / tallest) style:background=colour title=format!("{:.1}% of the object", 100.0 * share)></i> }
    };
    view! {
        <div class="histogram" role="img" aria-label=label>{bars.into_iter().map(bar).collect_view()}</div>
        <div class="row apart note"><span>{ends[0]}</span><span>{ends[1]}</span></div>
    }
}

fn plain(shares: &[f32]) -> Vec<(f32, Option<String>)> {
    shares.iter().map(|&share| (share, None)).collect()
}

fn commonest_colours(analysis: &Analysis) -> Vec<(f32, Option<String>)> {
    let mut colours = analysis.colour_histogram.clone();
    colours.sort_by(|a, b| b.1.total_cmp(&a.1));
    colours.resize(COLOURS, ([0; 3], 0.0));
    colours.into_iter().map(|([red, green, blue], share)| (share, Some(format!("rgb({red} {green} {blue})")))).collect()
}

#[component]
pub fn FramePanel() -> impl IntoView {
    let (state, subject): (Explore, Subject) = (expect_context(), expect_context());
    // Before the first step it previews the view that OLIVE will start from.
    let step = Memo::new(move |_| state.step.get().or_else(|| state.steps.read().first().copied()));
    let analysis = analysis_of(Memo::new(move |_| Some(step.get()?.view)));
    let picture = move |label, paint: fn(&Analysis) -> Bitmap| view! { <Picture label bitmap=Signal::derive(move || Some(paint(&*analysis.get()?))) /> };
    let score = move |measure: Measure| {
        let value = move || analysis.get().map_or(0.0, |analysis| analysis.measures.0[measure as usize]);
        view! { <div class="measure"><b>{measure.label()}</b><span class="number">{move || format!("{:.2}", value())}</span><span class="track"><i style:width=move || format!("{:.1}%", 100.0 * value())></i></span></div> }
    };
    let summary = move || {
        let (step, criterion) = (step.get()?, state.criterion.get());
        let (viewpoint, s1) = (state.viewpoint(step.view), analysis.get()?.measures.goodness(criterion.weights));
        let with_s2 = format!(" Averaged with s2, a detector's inconsistency, it is {:.3}.", step.goodness);
        let place = match subject.capture() {
            Some(capture) => capture.frames[capture.views.get(step.view)?.0.frame].clone(),
            None => format!("azimuth {}", degrees(viewpoint.azimuth.degrees())),
        };
        Some(format!(
            "From {place}, at elevation {}. Its goodness s1, the weighted average of four measures, is {s1:.3}.{}",
            degrees(viewpoint.elevation),
            if criterion.gov == Gov::S1 { "" } else { &with_s2 },
        ))
    };
    let colourless = move || match subject.capture() {
        Some(capture) => capture.colour.is_none().then_some("These frames have no colour, so this is 0."),
        None => (!subject.shown.get()?.opened.coloured)
            .then_some("This mesh has no colours, or only one, so this measures only shading."),
    };
    view! {
        <section class="card" data-testid="frame">
            <header><h2>"What the camera sees"</h2><p>{summary}</p></header>
            <div class="stages">
                <figure>
                    {picture("Colour", |analysis| Bitmap::colour(&analysis.frame))}
                    <figcaption>
                        {score(Measure::Colour)}
                        {move || analysis.get().map(|analysis| histogram("Histogram of colours", commonest_colours(&analysis), ["common", "rare"]))}
                        {colourless}
                    </figcaption>
                </figure>
                <figure>
                    {picture("Depth", |analysis| Bitmap::depth(&analysis.frame.depth))}
                    <figcaption>{score(Measure::Depth)}{move || analysis.get().map(|analysis| histogram("Histogram of depth", plain(&analysis.depth_histogram), ["near", "far"]))}</figcaption>
                </figure>
                <figure>
                    {picture("Curvature", |analysis| Bitmap::curvature(&analysis.frame.depth, &analysis.curvature))}
                    <figcaption>{score(Measure::Curvature)}{move || analysis.get().map(|analysis| histogram("Histogram of curvature", plain(&analysis.curvature_histogram), ["hollow (blue)", "bulging (red)"]))}</figcaption>
                </figure>
                <figure>
                    {picture("Silhouette", |analysis| Bitmap::silhouette(&analysis.frame.depth, &analysis.outline))}
                    <figcaption>{score(Measure::Silhouette)}"The mask's outline, holes included."</figcaption>
                </figure>
                <figure>
                    {picture("Mask", |analysis| Bitmap::mask(&analysis.frame.depth))}
                    <figcaption><b>"Mask"</b>"The object, cut out by depth. All four measures look only inside it."</figcaption>
                </figure>
            </div>
        </section>
    }
}
