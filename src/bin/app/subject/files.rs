//! The two ways to bring a file: the button, and a drop anywhere on the page.

use crate::sharing::Session;
use crate::widgets::Icon;
use leptos::ev;
use leptos::prelude::*;
use web_sys::{DragEvent, Event, File, FileList, HtmlInputElement};

fn listed(files: Option<FileList>) -> Vec<File> {
    files.map_or_else(Vec::new, |list| (0..list.length()).filter_map(|index| list.get(index)).collect())
}

/// Takes the files from an input's change event, and empties it so that the same file can be chosen again.
pub fn chosen_files(event: &Event) -> Vec<File> {
    let input: HtmlInputElement = event_target(event);
    let files = listed(input.files());
    input.set_value("");
    files
}

pub fn dropped_files(event: &DragEvent) -> Vec<File> {
    listed(event.data_transfer().and_then(|data| data.files()))
}

#[component]
pub fn OpenButton() -> impl IntoView {
    let session: Session = expect_context();
    view! {
        <label class="button" title="OFF, OBJ, STL, PLY, glTF or GLB, with its materials and textures or as a zip; or a saved project. You can also drop it on the page.">
            {Icon::Open.view()} "Open a mesh"
            <input class="hidden" type="file" multiple data-testid="open-file" on:change=move |event| session.take_files(chosen_files(&event)) />
        </label>
    }
}

/// Opens whatever is dropped, unless a component nearer the pointer has claimed it with `prevent_default`.
#[component]
pub fn DropTarget() -> impl IntoView {
    let session: Session = expect_context();
    let over = RwSignal::new(false);
    let carries_files =
        |event: &DragEvent| event.data_transfer().is_some_and(|data| data.types().includes(&"Files".into(), 0));
    window_event_listener(ev::dragover, move |event| {
        over.set(carries_files(&event) && !event.default_prevented());
        event.prevent_default();
    });
    window_event_listener(ev::dragleave, move |_| over.set(false));
    window_event_listener(ev::drop, move |event| {
        over.set(false);
        if !event.default_prevented() {
            event.prevent_default();
            session.take_files(dropped_files(&event));
        }
    });
    view! {
        <div class="drop-veil" class:active=over aria-hidden="true">
            <p>"Drop a mesh" <small>"OFF, OBJ, STL, PLY, glTF or GLB, with its textures or as a zip. It stays on your machine."</small></p>
        </div>
    }
}
