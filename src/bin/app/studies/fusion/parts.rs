//! What every section does with a report.

use super::state::Shown;
use crate::studies::exhibits::{FigureView, Fold, badge, findings_view, skipped_view, sources_view, table_view};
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
        move || self.read(|report| findings_view(report.findings()))
    }

    /// Says whose result this is.
    pub fn badge(self) -> impl IntoView {
        move || Some(badge(self.0.get()?.yours))
    }

    /// How it was computed, and everything that can be exported from it.
    pub fn sources(self) -> impl IntoView {
        let sources = move || {
            let shown = self.0.get()?;
            let (figures, tables, provenance) =
                (shown.report.figures(), shown.report.tables(), shown.report.provenance.clone());
            let whole = move || (format!("{}.json", shown.report.request.name()), shown.report.to_json());
            Some(sources_view(figures, tables, provenance, whole))
        };
        view! { <Fold summary="Settings, data and every export">{sources}</Fold> }
    }

    /// The meshes that took no part, if any.
    pub fn skipped(self) -> impl IntoView {
        move || self.read(|report| skipped_view(report.skipped.clone()))
    }
}

pub fn measure_choice(measure: RwSignal<Measure>) -> impl IntoView {
    let options = vec![(Measure::Recall, "Recall".to_owned()), (Measure::Precision, "Precision".to_owned())];
    view! { <Choice label="Show" options value=measure set=move |chosen| measure.set(chosen) /> }
}
