//! The two ways to bring a file: the button, and a drop anywhere on the page.

use super::Subject;
use crate::download::file_of;
use crate::lane::Lane;
use crate::sharing::Session;
use crate::studies::{self, path_of};
use crate::widgets::Icon;
use leptos::ev;
use leptos::prelude::*;
use vantage::protocol::Failure;
use web_sys::{DragEvent, Event, File, HtmlInputElement};

/// Takes the files from an input's change event, and empties it so that the same file can be chosen again.
pub fn chosen_files(event: &Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let files = input.files().iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    input.set_value("");
    files
}

/// The file under its path from the chosen folder, which tells a scene's depth from its colour.
fn at_path((path, file): (String, File)) -> File {
    if path == file.name() { file } else { file_of(&path, &file) }
}

/// Claims a drop, for its files and those in its folders.
pub fn dropped_files(event: &DragEvent) -> impl Future<Output = Result<Vec<File>, Failure>> + use<> {
    event.prevent_default();
    let listing = event.data_transfer().map(|data| studies::dropped_files(&data));
    async move { Ok(listing.ok_or(Failure::Superseded)?.await?.into_iter().map(at_path).collect()) }
}

#[component]
pub fn OpenButton() -> impl IntoView {
    let (session, subject): (Session, Subject) = (expect_context(), expect_context());
    let take_folder = move |event| {
        session.take_files(chosen_files(&event).into_iter().map(|file| at_path((path_of(&file), file))).collect())
    };
    let folder = view! { <input class="hidden" type="file" aria-label="Open a folder" data-testid="open-frames" on:click=move |_| subject.expect_files() on:change=take_folder /> };
    view! {
        <label class="button quiet square open-folder" title="Open a folder: a BOP scene, other depth frames, or a mesh with its textures">
            {Icon::Folder.view()} {folder.attr("webkitdirectory", true)}
        </label>
        <label class="button" title="A mesh (OFF, OBJ, STL, PLY, glTF, GLB) with its textures, depth frames (PNG, NPY, PCD) with their camera file, a zip of either, or a saved project. You can also drop it on the page.">
            {Icon::Open.view()} "Open a file"
            <input class="hidden" type="file" multiple data-testid="open-file" on:click=move |_| subject.expect_files() on:change=move |event| session.take_files(chosen_files(&event)) />
        </label>
    }
}

/// Opens whatever is dropped, unless a component nearer the pointer has claimed it with `prevent_default`.
#[component]
pub fn DropTarget() -> impl IntoView {
    let (session, subject): (Session, Subject) = (expect_context(), expect_context());
    let (over, listing) = (RwSignal::new(false), Lane::new());
    let carries_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragenter, move |_| subject.expect_files());
    window_event_listener(ev::dragover, move |event| {
        over.set(carries_files(&event) && !event.default_prevented());
        event.prevent_default();
    });
    window_event_listener(ev::dragleave, move |_| over.set(false));
    window_event_listener(ev::drop, move |event| {
        over.set(false);
        if !event.default_prevented() {
            let dropped = dropped_files(&event);
            listing.run(async move {
                session.take_files(dropped.await?);
                Ok(())
            });
        }
    });
    view! {
        <div class="drop-veil" class:active=over aria-hidden="true">
            <p>"Drop a mesh or a capture" <small>"OFF, OBJ, STL, PLY, glTF or GLB; depth as PNG, NPY or PCD; a folder or a zip. It stays on your machine."</small></p>
        </div>
    }
}
