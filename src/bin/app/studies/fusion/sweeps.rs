//! The sections that vary one assumption.

use super::FusionStudy;
use super::parts::Results;
use crate::studies::exhibits::Fold;
use crate::widgets::{Choice, Icon};
use leptos::prelude::*;
use vantage::study::fusion::{Experiment, SHOWN_VIEWS};
use vantage::study::table::views_label;

/// An experiment's name on a button, and what it does.
fn about(experiment: Experiment) -> (&'static str, &'static str) {
    match experiment {
        Experiment::Models => (
            "Descriptors",
            "The paper's Table 1 sets its wavelet descriptor against three for point clouds. All four get the same views and the same search here. The paper does not say how it pooled RoPS; ours sees nearly the whole view.",
        ),
        Experiment::Odometry => (
            "Odometry errs",
            "Each move is measured with a Gaussian error, and HMM-dep allows for one of σ. Blue means that using the odometry still pays.",
        ),
        Experiment::Turning => (
            "The object turns",
            "Between two views, someone may turn the object to a random heading. The odometry knows nothing of it.",
        ),
        Experiment::Noise => (
            "Depth noise",
            "The queries get a Kinect's noise (Nguyen et al., 2012) at 2.6 m. The library's views stay clean, except in the table's last row.",
        ),
        Experiment::Occlusion => ("Occlusion", "A straight edge hides part of each query view, from a random side."),
        Experiment::Tilt => {
            ("Wrong height", "The queries' camera stands above or below the ring from which the library was taken.")
        }
        Experiment::Pitch => ("Pitch", "The library and the queries are both taken from another height."),
        Experiment::Ring => ("Ring size", "More viewpoints give the library more views, and HMM-dep finer poses."),
        Experiment::Wavelet => ("Wavelet", "The paper does not name its wavelet."),
        Experiment::Levels => {
            ("Levels", "Nor does it say how many levels it used. Each adds 36 values to the descriptor.")
        }
        Experiment::Schemes | Experiment::Own => unreachable!("these have sections of their own"),
    }
}

/// A section with one or more experiments to choose from.
#[component]
pub fn Sweeps(title: &'static str, experiments: &'static [Experiment]) -> impl IntoView {
    let state: FusionStudy = expect_context();
    let experiment = Memo::new(move |_| {
        state.chosen.get().into_iter().find(|it| experiments.contains(it)).unwrap_or(experiments[0])
    });
    let choose = move |chosen| {
        let mut all = state.chosen.write();
        all.retain(|it| !experiments.contains(it));
        all.extend((chosen != experiments[0]).then_some(chosen));
    };
    let results = Results(state.shown(move || experiment.get()));
    let options: Vec<_> = experiments.iter().map(|&option| (option, about(option).0.to_owned())).collect();
    let choice = view! { <Choice label="Experiment" options value=experiment set=choose /> };
    let lacks_meshes = move || !state.has_meshes() && experiment.get().needs_meshes(state.settings.get());
    let table = move || results.table(|report| report.main_tables().remove(0));
    let exhibits = move || {
        let shown = experiment.get();
        // A figure may be asked to redraw for the next experiment before it is replaced.
        let own = Results(state.shown(move || shown));
        let numbers = view! { <Fold summary="The numbers">{table}</Fold> };
        match shown {
            Experiment::Models => view! { {own.figure(|report| report.sweep_figure())}{table} }.into_any(),
            Experiment::Odometry => {
                let maps = SHOWN_VIEWS.map(|views| {
                    view! { <div><h3>{views_label(views)}</h3>{own.figure(move |report| report.odometry_figure(views))}</div> }
                });
                view! { <div class="pair">{maps}</div>{numbers} }.into_any()
            }
            _ => view! { {own.figure(|report| report.sweep_figure())}{numbers} }.into_any(),
        }
    };
    view! {
        <section class="card chapter" data-experiment=move || experiment.get().to_string()>
            <header><h2>{title}</h2>{results.badge()}<span class="grow"></span>{(experiments.len() > 1).then_some(choice)}</header>
            <div class="aside">
                <div class="prose">
                    <p>{move || about(experiment.get()).1}</p>
                    {results.findings()}
                    <div class="row">
                        <button disabled=lacks_meshes on:click=move |_| state.run_experiment(experiment.get())>{Icon::Play.view()} "Run this"</button>
                        <Show when=lacks_meshes><span class="note">"It needs the meshes."</span></Show>
                    </div>
                </div>
                <div>{exhibits}{results.sources()}</div>
            </div>
        </section>
    }
}
