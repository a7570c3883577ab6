//! A modal dialog, and text in one that is there to be copied.

use super::Icon;
use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::prelude::*;

/// The browser keeps the focus inside, closes it on Escape, and gives the focus back. Its children exist while it is open.
#[component]
pub fn Dialog(title: &'static str, open: RwSignal<bool>, children: ChildrenFn) -> impl IntoView {
    let element = NodeRef::<html::Dialog>::new();
    Effect::new(move || match element.get() {
        Some(dialog) if open.get() => drop(dialog.show_modal()),
        Some(dialog) => dialog.close(),
        None => {}
    });
    view! {
        <dialog class="card" aria-label=title node_ref=element on:close=move |_| open.set(false)>
            <div class="row apart">
                <h2>{title}</h2>
                <button class="quiet square" aria-label="Close" on:click=move |_| open.set(false)>{Icon::Close.view()}</button>
            </div>
            {move || open.get().then(|| children())}
        </dialog>
    }
}

#[wasm_bindgen(js_namespace = ["navigator", "clipboard"])]
extern "C" {
    // An insecure page has no clipboard, and a frame may be refused it.
    #[wasm_bindgen(js_name = writeText, catch)]
    async fn write_clipboard(text: &str) -> Result<JsValue, JsValue>;
}

#[component]
pub fn CopyField(label: &'static str, #[prop(into)] text: Signal<String>) -> impl IntoView {
    let outcome = RwSignal::new("");
    let copy = move |_| {
        spawn_local(async move {
            let copied = write_clipboard(&text.get_untracked()).await.is_ok();
            outcome.try_set(if copied { "Copied" } else { "Select the text and copy it" });
        });
    };
    view! {
        <div class="copy-field" role="group" aria-label=label>
            <div class="row"><h3 class="grow">{label}</h3><span class="note" role="status">{outcome}</span><button on:click=copy>"Copy"</button></div>
            <pre>{text}</pre>
        </div>
    }
}
