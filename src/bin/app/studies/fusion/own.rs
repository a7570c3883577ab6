//! A researcher's own model, and arrays for NumPy.

use super::FusionStudy;
use super::parts::Results;
use crate::studies::exhibits::Fold;
use crate::studies::giving::GiveButton;
use leptos::prelude::*;
use vantage::protocol::Arrays;
use vantage::study::fusion::{Experiment, Measure, Report};

const EXAMPLE: &str = "# vantage study views ModelNet10.zip -o views
objects, descriptors = [], []
for path in Path(\"views\").rglob(\"*.npz\"):
    views = np.load(path)  # depth: (20, 128, 128)
    objects.append(str(views[\"object\"]))
    descriptors.append(my_model(views[\"depth\"]))
np.savez(\"mine.npz\", objects=objects, descriptors=descriptors)";

#[component]
pub fn OwnModel() -> impl IntoView {
    let state: FusionStudy = expect_context();
    let results = Results(state.shown(|| Experiment::Own));
    let example = || view! { <pre tabindex="0"><code>{EXAMPLE}</code></pre> };
    view! {
        <section class="card chapter" data-experiment="own">
            <header><h2>"Try your own model"</h2>{results.badge()}</header>
            <div class="aside">
                <div class="prose">
                    <p>
                        "Compute " <code>"descriptors"</code> " for our views, or " <code>"scores"</code> " for your "
                        <code>"classes"</code> ", and save them as .npz. They are fused on the same draws as ours. "
                        "If your model was trained on ModelNet10, choose the test split first."
                    </p>
                    {results.findings()}
                    <div class="row"><GiveButton label="Open an .npz" id="open-own-model" accept=Some(".npz") give=move |files| state.give(async { Ok(files) }) /></div>
                    <p class="note">"Ours come out in the same form, for the data and settings in use."</p>
                    <div class="row">
                        <button class="export" on:click=move |_| state.export(Arrays::Descriptors)>"Export descriptors"</button>
                        <button class="export" on:click=move |_| state.export(Arrays::Likelihoods)>"Export likelihoods"</button>
                    </div>
                </div>
                <div>
                    <Show when=move || results.0.read().is_some() fallback=example>
                        {results.figure(|report| report.schemes_figure(Measure::Recall))}
                        {results.table(Report::changes_table)}
                        <Fold summary="The numbers">{results.table(|report| report.schemes_table(Measure::Recall))}</Fold>
                        {results.sources()}
                    </Show>
                </div>
            </div>
        </section>
    }
}
