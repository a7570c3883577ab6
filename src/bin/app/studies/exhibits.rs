//! Any study's tables and figures, each with its exports.

use super::browser::rasterise;
use crate::download::save;
use crate::lane::Lane;
use crate::sharing::change;
use crate::widgets::later;
use crate::worker::Worker;
use leptos::ev;
use leptos::html::Div;
use leptos::prelude::*;
use vantage::formats::Skipped;
use vantage::protocol::EncodeFigure;
use vantage::study::Provenance;
use vantage::study::figure::{Figure, PRINT_SCALE, PRINT_WIDTH};
use vantage::study::table::{Table, Value};

fn export_button<F: Fn() + 'static>(format: &'static str, title: &str, export: F) -> impl IntoView + use<F> {
    view! { <button class="link export" aria-label=format!("{format} of: {title}") on:click=move |_| export()>{format}</button> }
}

/// A table's caption, with buttons for CSV, JSON and LaTeX.
fn table_caption(table: Table, provenance: Provenance) -> impl IntoView {
    type Write = fn(&Table, &Provenance) -> String;
    let formats: [(_, _, Write); 3] =
        [("CSV", "csv", Table::to_csv), ("JSON", "json", Table::to_json), ("LaTeX", "tex", Table::to_latex)];
    let (title, stored) = (table.title.clone(), StoredValue::new((table, provenance)));
    let buttons = formats.map(|(format, extension, write)| {
        export_button(format, &title, move || {
            let (table, provenance) = &*stored.read_value();
            save(&format!("{}.{extension}", table.name), write(table, provenance).as_bytes());
        })
    });
    view! { <div class="caption"><p>{title} "."</p><span>{buttons}</span></div> }
}

/// A figure's caption, with buttons for SVG and PNG at print size.
fn figure_caption(figure: Figure, provenance: Provenance) -> impl IntoView {
    let (title, stored, lane) = (figure.title.clone(), StoredValue::new((figure, provenance)), Lane::new());
    let worker: Worker = expect_context();
    let drawn = move || {
        stored.with_value(|(figure, from)| (figure.name.clone(), figure.to_svg(PRINT_WIDTH, from), from.clone()))
    };
    let vector = export_button("SVG", &title, move || {
        let (name, svg, _) = drawn();
        save(&format!("{name}.svg"), svg.as_bytes());
    });
    let raster = export_button("PNG", &title, move || {
        let (name, svg, provenance) = drawn();
        lane.run_as("Exporting the figure", async move {
            let (width, pixels) = rasterise(&svg, PRINT_SCALE).await?;
            save(&format!("{name}.png"), &worker.call_with(EncodeFigure { width, provenance }, &[pixels]).await?);
            Ok(())
        });
    });
    view! { <div class="caption"><p>{title} "."</p><span>{vector}{raster}</span></div> }
}

/// A figure laid out for the width that it is given.
#[component]
pub fn Drawing(figure: Memo<Option<(Figure, Provenance)>>) -> impl IntoView {
    let (frame, svg) = (NodeRef::<Div>::new(), RwSignal::new(String::new()));
    // The library escapes all text in an SVG.
    let draw = move || {
        let width = Some(frame.try_get_untracked()??.client_width()).filter(|&width| width > 0)?;
        let drawn = |(figure, provenance): &(Figure, Provenance)| figure.to_svg(width.into(), provenance);
        Some(change(svg, figure.read_untracked().as_ref().map(drawn).unwrap_or_default()))
    };
    Effect::new(move || {
        figure.with(|_| later(move || _ = draw()));
    });
    let listener = window_event_listener(ev::resize, move |_| later(move || _ = draw()));
    on_cleanup(move || listener.remove());
    view! { <div class="drawing" node_ref=frame inner_html=svg></div> }
}

/// The same with its caption and exports.
#[component]
pub fn FigureView(figure: impl Fn() -> Option<(Figure, Provenance)> + Send + Sync + 'static) -> impl IntoView {
    let figure = Memo::new(move |_| figure());
    view! {
        <figure class="exhibit" data-name=move || figure.read().as_ref().map(|(figure, _)| figure.name.clone())>
            <Drawing figure />
            {move || figure.get().map(|(figure, provenance)| figure_caption(figure, provenance))}
        </figure>
    }
}

/// A table, with each interval under its value.
pub fn table_view(table: Table, provenance: Provenance) -> impl IntoView {
    let cell = |value: &Value| match value.parts(table.decimals) {
        (text, _) if matches!(value, Value::Text(_)) => view! { <th scope="row">{text}</th> }.into_any(),
        (text, range) => {
            let quoted = matches!(value, Value::Number(_));
            view! { <td class:plain=quoted>{text}{range.map(|range| view! { <small>{range}</small> })}</td> }.into_any()
        }
    };
    let heading = |(column, name): (usize, &String)| view! { <th scope="col" class:name=table.is_text(column)>{name.clone()}</th> };
    let headings = table.columns.iter().enumerate().map(heading).collect_view();
    let rows = table.rows.iter().map(|row| view! { <tr>{row.iter().map(cell).collect_view()}</tr> }).collect_view();
    view! {
        <figure class="exhibit" data-name=table.name.clone()>
            <div class="numbers" tabindex="0" role="group" aria-label=table.title.clone()>
                <table><thead><tr>{headings}</tr></thead><tbody>{rows}</tbody></table>
            </div>
            {table_caption(table.clone(), provenance)}
        </figure>
    }
}

/// A fold whose contents are made only while it is open.
#[component]
pub fn Fold(#[prop(into)] summary: TextProp, children: ChildrenFn) -> impl IntoView {
    let open = RwSignal::new(false);
    view! {
        <details on:toggle=move |event| open.set(event_target::<web_sys::Element>(&event).has_attribute("open"))>
            <summary>{move || summary.get()}</summary>
            {move || open.get().then(|| children())}
        </details>
    }
}

/// The version, the data and the command behind a result, and all its exports. `whole` gives a name and the report's JSON.
pub fn sources_view(
    figures: Vec<Figure>,
    tables: Vec<Table>,
    provenance: Provenance,
    whole: impl Fn() -> (String, String) + 'static,
) -> impl IntoView {
    let figures = figures.into_iter().map(|figure| figure_caption(figure, provenance.clone())).collect_view();
    let tables = tables.into_iter().map(|table| table_caption(table, provenance.clone())).collect_view();
    let report = export_button("JSON", "The whole report", move || {
        let (name, json) = whole();
        save(&name, json.as_bytes());
    });
    let Provenance { software, command, data } = provenance;
    view! {
        <div class="provenance"><p class="note">{software} ", on " {data} "."</p><code>{command}</code></div>
        <div class="exports">{figures}{tables}<div class="caption"><p>"The whole report."</p><span>{report}</span></div></div>
    }
}

pub fn findings_view(findings: impl IntoIterator<Item = String>) -> impl IntoView {
    findings.into_iter().map(|finding| view! { <p class="finding">{finding}</p> }).collect_view()
}

/// Says whose result this is.
pub fn badge(yours: bool) -> impl IntoView {
    view! { <span class="badge" class:yours=yours>{if yours { "Your run" } else { "Shipped result" }}</span> }
}

/// The meshes that took no part, if any.
pub fn skipped_view(skipped: Vec<Skipped>) -> Option<impl IntoView> {
    let summary = match skipped.len() {
        0 => return None,
        1 => "1 mesh was skipped".to_owned(),
        count => format!("{count} meshes were skipped"),
    };
    let reasons = skipped.into_iter().map(|skipped| view! { <li>{skipped.reason}</li> }).collect_view();
    Some(
        view! { <details class="card skipped" data-testid="skipped"><summary>{summary}</summary><ul>{reasons}</ul></details> },
    )
}
