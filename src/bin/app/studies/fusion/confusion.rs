//! The confusion matrix, the objects behind a cell, and the way from one of them to Recognise.

use super::FusionStudy;
use super::parts::Results;
use crate::download::{blob_of, file_of};
use crate::lane::Lane;
use crate::shell::Route;
use crate::subject::Subject;
use crate::widgets::{Choice, class_name};
use crate::worker::Worker;
use leptos::prelude::*;
use std::collections::HashMap;
use vantage::formats::Member;
use vantage::fusion::Scheme;
use vantage::protocol::Extract;
use vantage::study::fusion::{MAX_VIEWS, Report};
use web_sys::{Element, MouseEvent};

/// How many objects of a cell are listed.
const LISTED: usize = 300;

/// The true class and the given one of the tile under a click.
fn tile_under(event: &MouseEvent) -> Option<[usize; 2]> {
    let place = event_target::<Element>(event).closest("[data-tile]").ok()??.get_attribute("data-tile")?;
    let (row, column) = place.split_once(' ')?;
    Some([row.parse().ok()?, column.parse().ok()?])
}

#[component]
pub fn Confusion(results: Results) -> impl IntoView {
    let FusionStudy { matrix, .. } = expect_context();
    let (scheme, views) = (Memo::new(move |_| matrix.get().scheme), Memo::new(move |_| matrix.get().views));
    let pick = move |cell: Option<[usize; 2]>| matrix.update(|matrix| matrix.cell = cell.or(matrix.cell));
    // Every entry of the matrix: the mistakes, commonest first, and then the diagonal.
    let entries = Memo::new(move |_| {
        let counts = results.read(|report| report.confusion(report.subject().cell(scheme.get(), views.get())));
        let mut entries = Vec::from_iter(counts.unwrap_or_default());
        entries.sort_by_key(|&([class, given], verdicts)| (class == given, std::cmp::Reverse(verdicts)));
        entries
    });
    let entry = Memo::new(move |_| {
        let entries = entries.read();
        entries.iter().find(|entry| Some(entry.0) == matrix.get().cell).or(entries.first()).map(|entry| entry.0)
    });
    let option = move |report: &Report, place: usize, ([class, given], verdicts): ([usize; 2], u32)| {
        let [name, other] = [class, given].map(|class| class_name(&report.classes[class]));
        let text = if class == given { format!("{name}, recognised") } else { format!("{name} taken for {other}") };
        view! { <option value=place prop:selected=move || entry.get() == Some([class, given])>{format!("{text} ({verdicts})")}</option> }
    };
    let options = move || {
        results.read(|report| {
            entries.get().into_iter().enumerate().map(|(place, it)| option(report, place, it)).collect_view()
        })
    };
    let choose = move |event| pick(event_target_value(&event).parse().ok().map(|place: usize| entries.read()[place].0));
    let outline = move || {
        entry.get().map(|[row, column]| format!("[data-tile='{row} {column}'] rect {{ stroke: var(--picked); }}"))
    };
    let schemes = Scheme::PAPER.map(|it| (it, it.label().to_owned()));
    view! {
        <div class="row">
            <Choice label="Scheme" options=schemes.into() value=scheme set=move |chosen| matrix.write().scheme = chosen />
            <Choice label="Views" options=(1..=MAX_VIEWS).map(|count| (count, count.to_string())).collect() value=views set=move |count| matrix.write().views = count />
        </div>
        <div class="beside">
            <div class="matrix" on:click=move |event| pick(tile_under(&event))>
                <style>{outline}</style>
                {results.figure(move |report| report.confusion_figure(report.subject().cell(scheme.get(), views.get())))}
            </div>
            <div class="stack">
                <select aria-label="Cell of the matrix" on:change=choose>{options}</select>
                {move || {
                    let (shown, entry) = (results.0.get()?, entry.get()?);
                    let cell = shown.report.subject().cell(scheme.get(), views.get());
                    Some(objects(&shown.report.confused(cell, entry), shown.report.request.settings.runs))
                }}
            </div>
        </div>
    }
}

/// A list of objects and their runs. Those whose meshes are at hand open on the Recognise page.
fn objects(objects: &[(&str, u32)], runs: u32) -> impl IntoView + use<> {
    let (state, subject, worker, lane): (FusionStudy, Subject, Worker, _) =
        (expect_context(), expect_context(), expect_context(), Lane::new());
    let open = move |member: Member| {
        let Some(meshes) = state.meshes.get_untracked() else { return };
        lane.run_as("Fetching the mesh", async move {
            let call = Extract(meshes.given.layout.clone(), member);
            let files = worker.call_with(call, std::slice::from_ref(&meshes.given.blob)).await?;
            let file = |(path, bytes): (String, serde_bytes::ByteBuf)| {
                let name = path.rsplit(['/', '\\']).next().unwrap_or_default();
                file_of(name, &blob_of(&bytes))
            };
            subject.pick_files(files.into_iter().map(file).collect());
            drop(location().set_hash(&Route::Recognise.address().to_string()));
            Ok(())
        });
    };
    let meshes = state.meshes.get();
    let members = meshes.iter().flat_map(|meshes| &meshes.members);
    let at_hand: HashMap<String, &Member> = members.map(|member| (member.label.to_string(), member)).collect();
    let item = |&(id, count): &(&str, u32)| {
        let name = id.rsplit('/').next().unwrap_or_default().to_owned();
        let name = match at_hand.get(id).map(|&member| member.clone()) {
            Some(member) => {
                view! { <button class="link" on:click=move |_| open(member.clone())>{name}</button> }.into_any()
            }
            None => view! { <span>{name}</span> }.into_any(),
        };
        view! { <li title=id.to_owned()>{name}<span class="number">{format!("{count}/{runs}")}</span></li> }
    };
    let hint = if objects.iter().any(|object| at_hand.contains_key(object.0)) {
        "Open one to see it on the Recognise page."
    } else {
        "Give this page their meshes, and each opens on the Recognise page."
    };
    let cut = if objects.len() > LISTED { format!(" The first {LISTED} are listed.") } else { String::new() };
    let plural = if objects.len() == 1 { "" } else { "s" };
    view! {
        <p class="note">{format!("{} object{plural}, with the runs in which this happened.{cut} {hint}", objects.len())}</p>
        <ol class="objects" data-testid="confused" tabindex="0">{objects.iter().take(LISTED).map(item).collect_view()}</ol>
    }
}
