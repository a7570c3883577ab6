//! The ways to give files to a study.

use super::browser::path_of;
use crate::sharing::{Embedding, Session};
use crate::subject::chosen_files;
use crate::widgets::{Choice, Icon};
use leptos::prelude::*;
use vantage::geometry::UpAxis;
use vantage::project::{Control, is_project_name};
use web_sys::{DataTransfer, DragEvent, File};

/// A button that chooses a file or, without `accept`, a folder.
#[component]
pub fn GiveButton(
    label: &'static str,
    id: &'static str,
    accept: Option<&'static str>,
    give: impl Fn(Vec<(String, File)>) + 'static,
) -> impl IntoView {
    let choose = move |event| {
        let files: Vec<_> = chosen_files(&event).into_iter().map(|file| (path_of(&file), file)).collect();
        if !files.is_empty() {
            give(files);
        }
    };
    let input = view! { <input class="hidden" type="file" accept=accept data-testid=id on:change=choose /> };
    view! { <label class="button">{Icon::Open.view()} {label} {input.attr("webkitdirectory", accept.is_none())}</label> }
}

/// A study's article, which takes whatever is dropped on it.
#[component]
pub fn Article(hint: &'static str, give: impl Fn(DataTransfer) + 'static, children: Children) -> impl IntoView {
    let (over, session, embedding): (_, Session, Embedding) =
        (RwSignal::new(false), expect_context(), expect_context());
    let hover = move |event: DragEvent| {
        event.prevent_default();
        over.set(true);
    };
    let drop = move |event: DragEvent| {
        event.prevent_default();
        over.set(false);
        let Some((first, data)) = event.data_transfer().and_then(|data| Some((data.files()?.get(0)?, data))) else {
            return;
        };
        if is_project_name(&first.name()) {
            session.take_files(vec![first]);
        } else if embedding.allows(Control::Open) {
            give(data);
        }
    };
    view! {
        <article class="study" on:dragover=hover on:dragleave=move |_| over.set(false) on:drop=drop>
            {children()}
            <div class="drop-veil" class:active=over aria-hidden="true">
                <p>"Drop a collection" <small>{hint} " It stays on your machine."</small></p>
            </div>
        </article>
    }
}

/// The axis that points up in a collection's files.
#[component]
pub fn UpChoice(up: RwSignal<Option<UpAxis>>) -> impl IntoView {
    let named = [UpAxis::X, UpAxis::Y, UpAxis::Z].map(|axis| (Some(axis), axis.to_string().to_uppercase()));
    let options = [(None, "As the format says".to_owned())].into_iter().chain(named).collect();
    view! { <Choice label="Up axis" options value=up set=move |axis| up.set(axis) /> }
}
