//! "Save for offline", over `www/offline.js`.

use crate::download::{failure, is_single_file, with_progress};
use crate::widgets::{Dialog, Progress, megabytes};
use leptos::prelude::*;
use leptos::task::spawn_local;
use vantage::protocol::Failure;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = ["site", "offline"])]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn sizes() -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn keep(everything: bool, on_progress: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = stopSaving)]
    fn stop_saving();
}

/// Sizes are in bytes.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    Asking,
    Unavailable,
    Offered { whole: usize, missing: usize },
    Saving { missing: usize },
    Saved { whole: usize },
}

async fn current_step() -> Step {
    match sizes().await.ok().and_then(|sizes| serde_wasm_bindgen::from_value(sizes).ok()) {
        Some((whole, 0)) if keep(true, &JsValue::UNDEFINED).await.is_ok() => Step::Saved { whole },
        Some((whole, missing)) => Step::Offered { whole, missing },
        None => Step::Unavailable,
    }
}

#[component]
pub fn OfflineButton() -> impl IntoView {
    let (open, step) = (RwSignal::new(false), RwSignal::new(Step::Asking));
    let (received, fault) = (RwSignal::new(0), RwSignal::new(None));
    let refresh = move || spawn_local(async move { step.set(current_step().await) });
    let show = move |_| {
        open.set(true);
        if !matches!(step.get_untracked(), Step::Saving { .. }) {
            refresh();
        }
    };
    let save = move |missing| {
        step.set(Step::Saving { missing });
        received.set(0);
        fault.set(None);
        spawn_local(async move {
            let saving = with_progress(async |report| keep(true, report).await, |bytes| received.set(bytes));
            if let Err(Failure::Message(message)) = saving.await.map_err(failure) {
                fault.set(Some(message));
            }
            refresh();
        });
    };
    let status = move || match step.get() {
        Step::Asking | Step::Saving { .. } => String::new(),
        Step::Unavailable => {
            "This browser keeps no offline copy here. It needs an https address and permission to store data.".into()
        }
        Step::Offered { whole, missing } => {
            format!(
                "What you have used already works offline. The rest is {}, of {} in all.",
                megabytes(missing),
                megabytes(whole)
            )
        }
        Step::Saved { whole } => {
            format!("Saved. All of Vantage ({}) now opens at this address without a network.", megabytes(whole))
        }
    };
    let action = move || {
        match step.get() {
        Step::Offered { missing, .. } => {
            Some(view! { <div><button class="primary" on:click=move |_| save(missing)>"Download " {megabytes(missing)}</button></div> }.into_any())
        }
        Step::Saving { missing } => {
            let label = Signal::derive(move || format!("Saving: {} of {}", megabytes(received.get()), megabytes(missing)));
            let fraction = Signal::derive(move || received.get() as f32 / missing as f32);
            Some(view! { <div class="row"><div class="grow"><Progress label fraction /></div><button on:click=|_| stop_saving()>"Cancel"</button></div> }.into_any())
        }
        _ => None,
    }
    };
    (!is_single_file()).then(|| {
        view! {
            <button on:click=show>"Save for offline"</button>
            <Dialog title="Save for offline" open>
                <p role="status">{status}</p>
                {move || fault.get().map(|message| view! { <p class="fault" role="alert">{message}</p> })}
                {action}
                <p class="note">
                    "Or take " <a href="vantage.html" download>"Vantage as one file"</a>
                    ", which opens with a double-click and can be passed on."
                </p>
            </Dialog>
        }
    })
}
