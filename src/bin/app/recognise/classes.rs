//! Teaching one's own classes.

use super::Recognise;
use super::shelf::{Kept, OwnClasses};
use crate::lane::Lane;
use crate::sharing::Embedding;
use crate::subject::{Subject, chosen_files};
use crate::widgets::{Choice, Icon, class_colour};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::geometry::Unit;
use web_sys::{Event, HtmlInputElement};

#[component]
pub fn ClassesPanel() -> impl IntoView {
    let state: Recognise = expect_context();
    let (own, lane) = (state.models.own, Lane::new());
    let classes = Memo::new(move |_| own.classes());
    let units = Unit::VARIANTS.iter().map(|&unit| (Some(unit), unit.to_string()));
    let sizes = [(None, "Ignore it".to_owned())].into_iter().chain(units).collect();
    let is_guest = expect_context::<Embedding>().is_guest();
    let keeping = if is_guest {
        "Export them before you leave, since this copy stores nothing."
    } else {
        "They stay in this browser."
    };
    let busy = move || {
        (own.waiting.get() > 0).then(|| {
            view! {
                <span role="status">{move || format!("Examining meshes: {} to go", own.waiting.get())}</span>
                <button on:click=move |_| own.cancel()>"Cancel"</button>
            }
        })
    };
    view! {
        <section class="card own-classes" data-testid="own-classes">
            <header><h2>"Teach it your classes"</h2><p>"Drop a few meshes on each class. They may lie any way round. " {keeping}</p></header>
            <ul>
                <For each=move || classes.get() key=String::clone let:class><TaughtClass own class classes /></For>
                <NewClass own classes />
            </ul>
            <div class="row apart">
                <Choice label="Size, by the files' unit" options=sizes value=own.kept_size set=move |unit| own.keep_size(unit) />
                <div class="row">
                    {busy}
                    <Show when=move || !own.removed.read().is_empty()><button on:click=move |_| own.undo()>"Undo the removal"</button></Show>
                    <label class="button">"Import…"<input class="hidden" type="file" data-testid="import-classes"
                        on:change=move |event| chosen_files(&event).into_iter().for_each(|file| state.open_library(file)) /></label>
                    <button class="export" disabled=move || classes.read().is_empty() on:click=move |_| lane.run_as("Exporting your classes", own.export())>"Export"</button>
                </div>
            </div>
            <p class="note">"Name a unit to tell apart parts that differ only in size. " <code>"vantage classify --library"</code> " reads the exported file."</p>
        </section>
    }
}

/// The three ways to add meshes to the class that `class` names.
fn sources(own: OwnClasses, class: impl Fn() -> String + Copy + 'static) -> impl IntoView {
    let subject: Subject = expect_context();
    view! {
        <div class="row">
            <label class="button">{Icon::Plus.view()} "Meshes…"
                <input class="hidden" type="file" multiple data-testid="teach-files" on:change=move |event| own.teach_files(class(), chosen_files(&event)) />
            </label>
            <button on:click=move |_| own.teach_shown(class(), subject)>{Icon::Plus.view()} "The object on show"</button>
        </div>
    }
}

#[component]
fn TaughtClass(own: OwnClasses, class: String, classes: Memo<Vec<String>>) -> impl IntoView {
    let class = StoredValue::new(class);
    // Meshes that are still waiting would bring the old name back.
    let is_busy = move || own.waiting.get() > 0;
    let colour = move || classes.read().iter().position(|other| *other == class.get_value()).map(class_colour);
    let members =
        move || own.specimens.get().into_iter().filter(|kept| kept.class == class.get_value()).collect::<Vec<_>>();
    let rename = move |event: Event| match event_target_value(&event).trim() {
        "" => event_target::<HtmlInputElement>(&event).set_value(&class.get_value()),
        name => own.rename(&class.get_value(), name),
    };
    let member = move |kept: Kept| {
        let key = kept.key();
        view! {
            <li><span>{kept.name.clone()}</span>
                <button class="quiet square" aria-label=format!("Remove {}", kept.name) on:click=move |_| own.remove(|kept| kept.key() == key)>{Icon::Close.view()}</button>
            </li>
        }
    };
    view! {
        <li class="own-class" data-testid="own-class" style=("--class", colour) on:dragover=|event| event.prevent_default() on:drop=move |event| own.teach_dropped(class.get_value(), &event)>
            <div class="name">
                <input type="text" aria-label="The class's name" disabled=is_busy maxlength="80" prop:value=class.get_value() on:change=rename />
                <button class="quiet square" disabled=is_busy aria-label=format!("Remove the class {}", class.get_value()) on:click=move |_| { let class = class.get_value(); own.remove(|kept| kept.class == class) }>{Icon::Close.view()}</button>
            </div>
            <ul>{move || members().into_iter().map(member).collect_view()}</ul>
            {sources(own, move || class.get_value())}
        </li>
    }
}

#[component]
fn NewClass(own: OwnClasses, classes: Memo<Vec<String>>) -> impl IntoView {
    let typed = RwSignal::new(String::new());
    // Counts the names handed out, so that two quick drops make two classes.
    let issued = RwSignal::new(0);
    let unused = move || {
        let names = (classes.read().len().max(issued.get()) + 1..).map(|number| format!("class {number}"));
        names.into_iter().find(|name| !classes.read().contains(name)).unwrap_or_default()
    };
    let name = move || {
        let name = std::mem::take(&mut *typed.write()).trim().to_owned();
        if !name.is_empty() {
            return name;
        }
        let name = untrack(unused);
        issued.set(issued.get_untracked().max(classes.read_untracked().len()) + 1);
        name
    };
    view! {
        <li class="own-class new" data-testid="new-class" on:dragover=|event| event.prevent_default() on:drop=move |event| own.teach_dropped(name(), &event)>
            <div class="name"><input type="text" aria-label="A new class's name" maxlength="80" placeholder=unused bind:value=typed /></div>
            <p class="note">"Name a new class, then drop its meshes here."</p>
            {sources(own, name)}
        </li>
    }
}
