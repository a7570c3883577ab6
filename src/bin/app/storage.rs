//! Keeping bytes and Blobs in the browser, by key. A key starts with its owner's shelf, such as `fusion/`.
//!
//! All tabs share the store. Nothing here fails: a browser that blocks storage has nothing stored, and the first write
//! that it refuses is reported by [`StorageNotice`].

use crate::widgets::Notice;
use js_sys::{Array, Error, Uint8Array};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

#[wasm_bindgen(js_namespace = storageServices)]
extern "C" {
    #[wasm_bindgen(js_name = load, catch)]
    async fn js_load(key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = store, catch)]
    async fn js_store(key: &str, value: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = remove, catch)]
    async fn js_remove(key: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = keys, catch)]
    async fn js_keys(prefix: &str) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = claim, catch)]
    async fn js_claim(names: Vec<String>) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(js_name = claimed, catch)]
    async fn js_claimed() -> Result<JsValue, JsValue>;
    /// From now on this page finds the store empty, and what it writes goes nowhere.
    pub fn seal();
}

const FULL: &str = "This browser's storage is full, so your latest files and results will not survive a reload. \
                    Free some space, or save a project file under Share.";
const BLOCKED: &str = "This browser is blocking storage, so your files, results and progress will not survive a reload. \
                       Allow this site to store data, or save a project file under Share.";

thread_local! {
    /// Why the browser first refused a write.
    static TROUBLE: ArcRwSignal<Option<&'static str>> = ArcRwSignal::default();
}

/// The bytes that [`store`] kept.
pub async fn load(key: &str) -> Option<Vec<u8>> {
    Some(js_load(key).await.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// The Blob or File that [`store_blob`] kept. It is not read into memory.
pub async fn load_blob(key: &str) -> Option<Blob> {
    js_load(key).await.ok()?.dyn_into().ok()
}

/// Returns whether the browser took the bytes.
pub async fn store(key: &str, bytes: &[u8]) -> bool {
    write(key, Uint8Array::from(bytes).into()).await
}

/// Returns whether the browser took the Blob. A File keeps its name.
pub async fn store_blob(key: &str, blob: &Blob) -> bool {
    write(key, blob.into()).await
}

async fn write(key: &str, value: JsValue) -> bool {
    let Err(error) = js_store(key, value).await else { return true };
    let is_full = error.dyn_ref::<Error>().is_some_and(|error| error.name() == "QuotaExceededError");
    TROUBLE.with(|trouble| {
        if trouble.read_untracked().is_none() {
            trouble.set(Some(if is_full { FULL } else { BLOCKED }));
        }
    });
    false
}

pub async fn remove(key: &str) {
    drop(js_remove(key).await);
}

/// The keys that start with `prefix`, in order.
pub async fn keys(prefix: &str) -> Vec<String> {
    strings(js_keys(prefix).await)
}

/// Tells all tabs what this one is using, until it claims other things or ends.
pub async fn claim(names: &[String]) {
    drop(js_claim(names.to_vec()).await);
}

/// What the tabs that are alive have claimed.
pub async fn claimed() -> Vec<String> {
    strings(js_claimed().await)
}

fn strings(list: Result<JsValue, JsValue>) -> Vec<String> {
    let list = list.ok().and_then(|list| list.dyn_into::<Array>().ok()).unwrap_or_default();
    list.iter().filter_map(|item| item.as_string()).collect()
}

/// Removes every key that starts with `shelf` and with none of `prefixes`.
pub async fn keep_only(shelf: &str, prefixes: &[String]) {
    for key in keys(shelf).await {
        if !prefixes.iter().any(|prefix| key.starts_with(prefix)) {
            remove(&key).await;
        }
    }
}

/// Says once that storage is full or blocked.
#[component]
pub fn StorageNotice() -> impl IntoView {
    let (trouble, dismissed) = (TROUBLE.with(Clone::clone), RwSignal::new(false));
    move || {
        let message = trouble.get().filter(|_| !dismissed.get())?;
        Some(view! { <Notice dismiss=move || dismissed.set(true)><p role="alert">{message}</p></Notice> })
    }
}
