//! Our own study as an article: the learned model, its confidence, and choosing the next view.

use super::exhibits::{FigureView, Fold, sources_view, table_view};
use crate::download::{bytes_of, fetch};
use crate::lane::Lane;
use crate::sharing::Part;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::project::Panel;
use vantage::study::recognition::Report;

#[component]
pub fn RecognitionArticle() -> impl IntoView {
    let (report, lane) = (RwSignal::new(None::<Arc<Report>>), Lane::new());
    let load = move || {
        lane.run(async move {
            let file = fetch(&format!("static/{}", Report::SHIPPED), drop).await?;
            report.try_set(Some(Arc::new(Report::from_json(&bytes_of(&file).await?)?)));
            Ok(())
        });
    };
    load();
    let table = move |name: &'static str| {
        move || {
            let report = report.get()?;
            let table = report.tables.iter().find(|table| table.name.ends_with(name))?;
            Some(table_view(table.clone(), report.provenance.clone()))
        }
    };
    let figure = move |name: &'static str| {
        let figure = move || {
            let report = report.get()?;
            Some((report.figures().into_iter().find(|figure| figure.name.ends_with(name))?, report.provenance.clone()))
        };
        view! { <FigureView figure /> }
    };
    let sources = move || {
        let report = report.get()?;
        let (figures, tables, provenance) = (report.figures(), report.tables.clone(), report.provenance.clone());
        Some(sources_view(figures, tables, provenance, move || ("recognition.json".to_owned(), report.to_json())))
    };
    view! {
        <div class="intro">
            <h1>"Can it recognise anyone's object?"</h1>
            <p>"The learned model beside the paper's, on meshes that neither has seen."</p>
        </div>
        <Show when=move || report.read().is_none() && !lane.is_busy()><button on:click=move |_| load()>"Load the results"</button></Show>
        <Part panel=Panel::Policies>
            <section class="card chapter">
                <header><h2>"Which views should it take?"</h2><p>"The active policy goes where a view is expected to tell most about the class. OLIVE's goodness looks only for rich views."</p></header>
                {figure("views")}{table("policies")}
                <Fold summary="Every accuracy">{table("accuracy")}</Fold>
            </section>
        </Part>
        <Part panel=Panel::Confidence>
            <section class="card chapter">
                <header><h2>"Does 90% mean nine times in ten?"</h2><p>"Bayes is calibrated on held-out training objects. On the dashed line, confidence can be taken at its word."</p></header>
                {figure("reliability")}{table("confidence")}
            </section>
        </Part>
        <Part panel=Panel::Conditions>
            <section class="card chapter">
                <header><h2>"What if the object comes any way round?"</h2><p>"Noise, free viewpoints, no stated up axis, and other people's meshes. The other authors' pieces are from Sweet Home 3D, model-labelled from their catalogue names."</p></header>
                {table("conditions")}
            </section>
        </Part>
        <Part panel=Panel::Unknown>
            <section class="card chapter">
                <header><h2>"Does it know what it does not know?"</h2><p>"Furniture should be named, and parts should not. models_cad holds the T-LESS parts, which it was never trained on."</p></header>
                {table("unknown")}
            </section>
        </Part>
        <Part panel=Panel::ModelSources>
            <section class="card chapter">
                <header><h2>"Run it again"</h2><p>"This study runs on the command line, from the meshes."</p></header>
                {sources}
            </section>
        </Part>
    }
}
