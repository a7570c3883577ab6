//! What every section does with a report.

use super::state::Shown;
use crate::download::save;
use crate::studies::exhibits::{FigureView, Fold, figure_caption, provenance_view, table_caption, table_view};
use crate::widgets::Choice;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::study::figure::Figure;
use vantage::study::fusion::{Measure, Report};
use vantage::study::table::Table;

/// A section's report, once it is here.
#[derive(Clone, Copy)]
pub struct Results(pub Memo<Option<Arc<Shown>>>);

impl Results {
    /// Reactive.
    pub fn read<T>(self, take: impl FnOnce(&Report) -> T) -> Option<T> {
        self.0.get().map(|shown| take(&shown.report))
    }

    pub fn figure(self, draw: impl Fn(&Report) -> Figure + Copy + Send + Sync + 'static) -> impl IntoView {
        view! { <FigureView figure=move || self.read(|report| (draw(report), report.provenance.clone())) /> }
    }

    pub fn table(self, set: impl Fn(&Report) -> Table + Copy + Send + 'static) -> impl IntoView {
        move || self.read(|report| table_view(set(report), report.provenance.clone()))
    }

    pub fn findings(self) -> impl IntoView {
        move || self.read(|report| report.findings().map(|finding| view! { <p class="finding">{finding}</p> }))
    }

    /// Says whose result this is.
    pub fn badge(self) -> impl IntoView {
        move || {
            let yours = self.0.get()?.yours;
            Some(
                view! { <span class="badge" class:yours=yours>{if yours { "Your run" } else { "Shipped result" }}</span> },
            )
        }
    }

    /// How it was computed, and everything that can be exported from it.
    pub fn sources(self) -> impl IntoView {
        let whole = move |_| {
            self.read(|report| save(&format!("{}.json", report.request.name()), report.to_json().as_bytes()))
                .unwrap_or_default()
        };
        let exports = move |report: &Report| {
            let from = || report.provenance.clone();
            let figures = report.figures().into_iter().map(|figure| figure_caption(figure, from())).collect_view();
            let tables = report.tables().into_iter().map(|table| table_caption(table, from())).collect_view();
            view! { {provenance_view(from())}<div class="exports">{figures}{tables}</div> }
        };
        view! {
            <Fold summary="Settings, data and every export">
                {move || self.read(exports)}
                <div class="caption"><p>"The whole report."</p><span><button class="link" on:click=whole>"JSON"</button></span></div>
            </Fold>
        }
    }

    /// The meshes that took no part, if any.
    pub fn skipped(self) -> impl IntoView {
        move || {
            let skipped = self.read(|report| report.skipped.clone()).filter(|skipped| !skipped.is_empty())?;
            let summary = match skipped.len() {
                1 => "1 mesh was skipped".to_owned(),
                count => format!("{count} meshes were skipped"),
            };
            let reasons = skipped.into_iter().map(|skipped| view! { <li>{skipped.reason}</li> }).collect_view();
            Some(
                view! { <details class="card skipped" data-testid="skipped"><summary>{summary}</summary><ul>{reasons}</ul></details> },
            )
        }
    }
}

pub fn measure_choice(measure: RwSignal<Measure>) -> impl IntoView {
    let options = vec![(Measure::Recall, "Recall".to_owned()), (Measure::Precision, "Precision".to_owned())];
    view! { <Choice label="Show" options value=measure set=move |chosen| measure.set(chosen) /> }
}
