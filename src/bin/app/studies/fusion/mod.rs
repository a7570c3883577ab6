//! The fusion study as an article: the answer first, then the evidence.

mod confusion;
mod controls;
mod driver;
mod own;
mod parts;
mod state;
mod sweeps;

pub use state::FusionStudy;

use super::browser::dropped_files;
use super::exhibits::Fold;
use super::giving::Article;
use crate::sharing::Part;
use crate::widgets::grouped;
use leptos::prelude::*;
use parts::{Results, measure_choice};
use sweeps::Sweeps;
use vantage::fusion::Scheme;
use vantage::project::Panel;
use vantage::study::fusion::{Duplicates, Experiment, MAX_VIEWS, Protocol, Report};

#[component]
pub fn FusionArticle() -> impl IntoView {
    let state: FusionStudy = expect_context();
    state.load_shipped();
    let results = Results(state.shown(|| Experiment::Schemes));
    let by_class = state.measure;
    view! {
        <Article hint="A zip or folder of class/[train|test/]mesh, or your model as .npz." give=move |data| state.give(dropped_files(&data))>
            <div class="intro">
                <h1>"Does it help to know how the camera moved?"</h1>
                <p>"Every experiment of the fusion paper, run again."</p>
            </div>
            {state.own_runs.notice(move || state.has_meshes(), move |reports| state.repeat(reports))}
            <Part panel=Panel::FusionAnswer><Answer results /></Part>
            <Part panel=Panel::FusionRun><controls::Controls /></Part>
            {results.skipped()}
            <Part panel=Panel::Schemes><Schemes results /></Part>
            <Part panel=Panel::Classes>
                <section class="card chapter">
                    <header><h2>"Which classes gain from more views?"</h2><p>"The paper's Fig. 4."</p><span class="grow"></span>{measure_choice(by_class)}</header>
                    {results.figure(move |report| report.classes_figure(by_class.get()))}
                </section>
            </Part>
            <Part panel=Panel::Confusion>
                <section class="card chapter" data-testid="confusion">
                    <header><h2>"What is taken for what?"</h2><p>"Pick a cell to see its objects."</p></header>
                    <confusion::Confusion results />
                </section>
            </Part>
            <Part panel=Panel::Odometry><Sweeps title="When does odometry stop helping?" experiments=&[Experiment::Odometry, Experiment::Turning] /></Part>
            <Part panel=Panel::Descriptors><Sweeps title="Does the descriptor matter?" experiments=&[Experiment::Models] /></Part>
            <Part panel=Panel::WorseViews><Sweeps title="What if the views are worse?" experiments=&[Experiment::Noise, Experiment::Occlusion, Experiment::Tilt] /></Part>
            <Part panel=Panel::OpenChoices><Sweeps title="What about the choices that the paper leaves open?" experiments=&[Experiment::Pitch, Experiment::Ring, Experiment::Wavelet, Experiment::Levels] /></Part>
            <Part panel=Panel::OwnModel><own::OwnModel /></Part>
            {state.job.view()}
        </Article>
    }
}

#[component]
fn Answer(results: Results) -> impl IntoView {
    let stated = |report: &Report| {
        let settings = report.request.settings;
        format!(
            "{} objects, {}, {} runs, seed {}, σ = {}°. Brackets and bands are 95% intervals from resampling the objects.",
            grouped(report.objects),
            settings.protocol.label(),
            settings.runs,
            settings.seed,
            settings.sigma
        )
    };
    // The odometry experiment qualifies the answer, if it was run on the same data.
    let odometry = Results(expect_context::<FusionStudy>().shown(|| Experiment::Odometry));
    let caveat = move || {
        let data = |report: &Report| report.provenance.data.clone();
        let [breaking_point, _] =
            odometry.read(Report::findings).filter(|_| odometry.read(data) == results.read(data))?;
        Some(format!("And if the odometry errs? {breaking_point}"))
    };
    view! {
        <section class="card chapter answer" data-testid="answer" aria-label="The answer">
            <div class="beside">
                {results.figure(Report::leads_figure)}
                <div class="prose">
                    <h2>{move || results.read(Report::answer)}</h2>
                    <p>
                        "To name an object from several views, " <b>"HMM-dep"</b> " insists that their poses agree with how the camera moved, and "
                        <b>"HMM-indep"</b> " ignores the moves. The paper found HMM-dep better with two views and worse with more. We find:"
                    </p>
                    {results.findings()}
                    <p>{caveat}</p>
                    <p class="note">{results.badge()} " " {move || results.read(stated)}</p>
                </div>
            </div>
        </section>
    }
}

/// Table 2, which follows a run as it goes.
#[component]
fn Schemes(results: Results) -> impl IntoView {
    let state: FusionStudy = expect_context();
    let partial = move || state.partial.get().filter(|_| state.job.is_running());
    let (live, measure) = (Results(Memo::new(move |_| partial().or_else(|| results.0.get()))), state.measure);
    let summary = |report: &Report| {
        let recall = |scheme, views| report.subject().cell(scheme, views).recall.value;
        format!(
            "One view gives a recall of {:.1}%. With {MAX_VIEWS}, HMM-dep reaches {:.1}% and HMM-indep {:.1}%, while MAXS gives {:.1}% and MAXC {:.1}%.",
            recall(Scheme::HmmDep, 1),
            recall(Scheme::HmmDep, MAX_VIEWS),
            recall(Scheme::HmmIndep, MAX_VIEWS),
            recall(Scheme::Maxs, MAX_VIEWS),
            recall(Scheme::Maxc, MAX_VIEWS),
        )
    };
    let protocol = |report: &Report| match (report.duplicates, report.request.settings.protocol) {
        (Some(Duplicates { objects, across_classes }), _) => format!(
            "Each object is matched with all others but its duplicates, which look the same from the whole ring. {} objects have one, {across_classes} of them in another class.",
            grouped(objects)
        ),
        (_, Protocol::Loo) => "Each object is matched with all the others, as in the paper.".to_owned(),
        _ => format!("Each test object is matched with the {} training objects.", grouped(report.library_objects)),
    };
    let unfinished = || view! { <span class="badge yours" data-testid="partial">"So far"</span> };
    view! {
        <section class="card chapter" data-experiment="schemes">
            <header>
                <h2>"How much do more views help?"</h2><p>"The paper's Table 2."</p>
                <Show when=move || partial().is_none() fallback=unfinished>{results.badge()}</Show>
                <span class="grow"></span>{measure_choice(measure)}
            </header>
            <div class="aside">
                <div class="prose">
                    <p>"The two HMMs add up the evidence of all views. " <b>"MAXS"</b> " trusts the one view with the closest match, and " <b>"MAXC"</b> " the one that is most certain."</p>
                    <p class="finding">{move || live.read(summary)}</p>
                    <p class="note">{move || live.read(protocol)}</p>
                    <Show when=move || results.0.get().is_some_and(|shown| !shown.yours || !state.has_meshes())>
                        <p class="note">"Our copy of ModelNet10 lacks 62 of its 4,899 meshes, and has coordinates rounded to 1/9,999 of the longest side."</p>
                    </Show>
                </div>
                <div>
                    {live.figure(move |report| report.schemes_figure(measure.get()))}
                    {live.table(move |report| report.schemes_table(measure.get()))}
                    <Fold summary="Paired differences">{results.table(Report::leads_table)}</Fold>
                    {results.sources()}
                </div>
            </div>
        </section>
    }
}
