//! The Learn page. The worker writes its HTML and `www/learn.js` shows it; this passes their messages on, and does
//! the fetching, storing and saving that they ask for.

use crate::download::{fetch, save};
use crate::navigation::Navigation;
use crate::shell::Alert;
use crate::storage;
use crate::waits::Waits;
use crate::worker::Worker;
use futures::future::try_join_all;
use js_sys::Promise;
use leptos::html::Div;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::cell::RefCell;
use vantage::lessons::{Action, Reaction};
use vantage::protocol::{Bytes, Failure, Learn, SupplyLessons};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;
use web_sys::{Blob, HtmlDivElement};

const PROGRESS: &str = "lessons/progress";
const PUT_ASIDE: &str = "lessons/unreadable-progress";

#[wasm_bindgen(js_namespace = learnServices)]
extern "C" {
    /// Returns the function that opens an address.
    fn mount(root: &HtmlDivElement, react: JsValue) -> js_sys::Function;
    #[wasm_bindgen(js_name = useFont)]
    fn use_font(font: &Blob);
}

thread_local! {
    /// Progress that the browser has refused to store, which then lasts as long as the tab.
    static UNSTORED: RefCell<Option<Vec<u8>>> = RefCell::default();
}

async fn react(worker: Worker, alert: Alert, action: Action, files: Vec<Blob>) -> Result<Reaction, Failure> {
    loop {
        // Reading it every time lets several tabs work side by side.
        let kept = UNSTORED.with_borrow(Clone::clone).or(storage::load(PROGRESS).await);
        let call = Learn { action: action.clone(), progress: kept.clone().map(Bytes::from) };
        let mut reaction = worker.call_with(call, &files).await?;
        if !reaction.missing.is_empty() {
            let fetched = try_join_all(reaction.missing.iter().map(|path| fetch(path, |_| ()))).await?;
            worker.call_with(SupplyLessons(reaction.missing), &fetched).await?;
            continue;
        }
        if reaction.unreadable {
            storage::store(PUT_ASIDE, &kept.unwrap_or_default()).await;
            alert.show("Your saved progress is damaged, or from a newer Vantage. A hand-in can bring it back.".into());
        }
        if let Some(progress) = reaction.progress.take() {
            let stored = storage::store(PROGRESS, progress.as_bytes()).await;
            UNSTORED.set((!stored).then(|| progress.into_bytes()));
        }
        if let Some((name, bytes)) = reaction.download.take() {
            save(&name, &bytes);
        }
        return Ok(reaction);
    }
}

#[component]
pub fn LearnPage() -> impl IntoView {
    let (worker, alert, navigation): (Worker, Alert, Navigation) =
        (Worker::start(), expect_context(), expect_context());
    let waits: Waits = expect_context();
    let on_action = move |action: JsValue, files: Vec<Blob>| {
        future_to_promise(async move {
            let reaction = react(worker, alert, serde_wasm_bindgen::from_value(action)?, files);
            match waits.watch("Working on the lesson", reaction).await {
                Ok(reaction) => Ok(serde_wasm_bindgen::to_value(&reaction)?),
                Err(failure) => {
                    if let Failure::Message(message) = failure {
                        alert.show(message);
                    }
                    Ok(JsValue::NULL)
                }
            }
        })
    };
    spawn_local(async {
        // Without it, equations are set in whatever font the browser has.
        if let Ok(font) = fetch("lessons/math.woff2", |_| ()).await {
            use_font(&font);
        }
    });

    let (root, address) = (NodeRef::<Div>::new(), Memo::new(move |_| navigation.address().to_string()));
    Effect::new(move |open: Option<Option<js_sys::Function>>| {
        let (address, root) = (address.get(), root.get()?);
        let mounted = || mount(&root, Closure::<dyn Fn(JsValue, Vec<Blob>) -> Promise>::new(on_action).into_js_value());
        let open = open.flatten().unwrap_or_else(mounted);
        drop(open.call1(&JsValue::NULL, &address.into()));
        Some(open)
    });
    view! { <div class="learn" node_ref=root></div> }
}
