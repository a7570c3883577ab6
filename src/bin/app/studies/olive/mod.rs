//! The OLIVE study as an article: the answer first, then the evidence.

mod controls;
mod state;

pub use state::OliveStudy;

use super::browser::dropped_files;
use super::exhibits::{FigureView, Fold, badge, findings_view, skipped_view, sources_view, table_view};
use super::giving::Article;
use crate::sharing::Part;
use crate::widgets::later;
use leptos::prelude::*;
use vantage::project::Panel;
use vantage::study::figure::Figure;
use vantage::study::olive::{Report, SMALLEST_SIZE};
use vantage::study::table::Table;

/// A report's tables and figures, which take some resampling to make.
#[derive(Clone, Copy)]
struct Exhibits {
    state: OliveStudy,
    tables: RwSignal<Vec<Table>>,
    figures: RwSignal<Vec<Figure>>,
}

impl Exhibits {
    fn new(state: OliveStudy) -> Self {
        let (tables, figures) = (RwSignal::default(), RwSignal::default());
        Effect::new(move |_| {
            let (for_figures, for_tables) = (state.report()?, state.report()?);
            later(move || drop(figures.try_set(for_figures.figures())));
            later(move || drop(tables.try_set(for_tables.tables())));
            Some(())
        });
        Self { state, tables, figures }
    }

    fn figure(self, name: &'static str) -> impl IntoView {
        let figure = move || {
            Some((
                self.figures.read().iter().find(|figure| figure.name == name)?.clone(),
                self.state.report()?.provenance.clone(),
            ))
        };
        view! { <FigureView figure /> }
    }

    fn table(self, name: &'static str) -> impl IntoView {
        move || {
            Some(table_view(
                self.tables.read().iter().find(|table| table.name == name)?.clone(),
                self.state.report()?.provenance.clone(),
            ))
        }
    }

    fn findings(self, find: fn(&Report) -> Vec<String>) -> impl IntoView {
        move || self.state.report().map(|report| findings_view(find(&report)))
    }
}

fn stated(report: &Report) -> String {
    let enlarged = format!(" Enlarged to {SMALLEST_SIZE} of the largest part's size: {}.", report.enlarged.join(", "));
    format!(
        "{} parts from {}; {} from seed {}. Brackets are 95% intervals from resampling the parts.{}",
        report.parts.len(),
        report.provenance.data,
        if report.settings.runs == 1 { "1 run".to_owned() } else { format!("{} runs", report.settings.runs) },
        report.settings.seed,
        if report.enlarged.is_empty() { "" } else { &enlarged },
    )
}

#[component]
pub fn OliveArticle() -> impl IntoView {
    let state: OliveStudy = expect_context();
    state.load_shipped();
    let exhibits = Exhibits::new(state);
    let sources = move || {
        let report = state.report()?;
        let provenance = report.provenance.clone();
        Some(sources_view(exhibits.figures.get(), exhibits.tables.get(), provenance, move || {
            ("olive.json".to_owned(), report.to_json())
        }))
    };
    view! {
        <Article hint="A zip or folder with a mesh for each part, or your planner's views as .json." give=move |data| state.give(dropped_files(&data))>
            <div class="intro">
                <h1>"Do well-chosen views train a better detector?"</h1>
                <p>"Every experiment of the OLIVE paper, run again."</p>
            </div>
            {state.own_runs.notice(move || state.given.read().is_some(), move |_| state.run())}
            <Part panel=Panel::OliveAnswer>
                <section class="card chapter answer" data-testid="answer" aria-label="The answer">
                    <div class="beside">
                        {exhibits.figure("olive-kept-views")}
                        <div class="prose">
                            <p>"Each planner keeps K views of every part, and one detector learns all the parts from them. The paper found OLIVE ahead when views are few. We find:"</p>
                            {exhibits.findings(Report::findings)}
                            <p class="note">{move || badge(state.yours.read().is_some())} " " {move || state.report().map(|report| stated(&report))}</p>
                            <p class="note">{Report::CAVEAT}</p>
                        </div>
                    </div>
                </section>
            </Part>
            <Part panel=Panel::OliveRun><controls::Controls /></Part>
            {move || state.report().map(|report| skipped_view(report.skipped.clone()))}
            <Part panel=Panel::Planners>
                <section class="card chapter">
                    <header><h2>"Which planner's views teach most?"</h2><p>"The paper's Table 2."</p></header>
                    {exhibits.table("olive-table-2")}
                    <Fold summary="Paired differences">{exhibits.table("olive-differences")}{exhibits.table("olive-savings")}</Fold>
                    <Fold summary="Deviations, captures and travel">{exhibits.table("olive-table-2-details")}</Fold>
                    <Fold summary="Settings, data and every export">{sources}</Fold>
                </section>
            </Part>
            <Part panel=Panel::Cost>
                <section class="card chapter">
                    <header><h2>"What does choosing cost?"</h2></header>
                    <div class="aside">
                        <div class="prose"><p>"A kept view costs a label, but a planner also pays for every frame that it looks at. Where looking costs more than labelling, read this axis instead."</p></div>
                        {exhibits.figure("olive-captures")}
                    </div>
                </section>
            </Part>
            <Part panel=Panel::Hypothesis>
                <Show when=move || state.report().is_some_and(|report| report.settings.hypothesis)>
                    <section class="card chapter">
                        <header><h2>"Is a good view good to learn from?"</h2><p>"The paper's Table 1 and Fig. 2."</p></header>
                        <div class="aside">
                            <div class="prose">
                                <p>"The canonical view hypothesis: a detector taught from a view of high goodness beats one taught from a view of low goodness."</p>
                                {exhibits.findings(Report::hypothesis_findings)}
                            </div>
                            <div>{exhibits.figure("olive-figure-2")}{exhibits.table("olive-table-1")}{exhibits.table("olive-table-1-tests")}</div>
                        </div>
                    </section>
                </Show>
            </Part>
            <Part panel=Panel::CrossCheck>
                <section class="card chapter">
                    <header><h2>"Does the paper's own detector agree?"</h2>{badge(false)}</header>
                    <div class="aside">
                        <div class="prose"><p>"As a cross-check, torchvision's Faster R-CNN learnt from our exported T-LESS scenes. It had a few minutes on a CPU and is undertrained, so read little into the gaps."</p></div>
                        {move || state.shipped.get().map(|(report, check)| table_view(check.table(&report), report.provenance.clone()))}
                    </div>
                </section>
            </Part>
            {state.job.view()}
        </Article>
    }
}
