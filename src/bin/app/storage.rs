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
}

const FULL: &str = "This browser's storage is full, so your latest work will not survive a reload. Free some space, \
                    or save your work as a file.";
const BLOCKED: &str = "This browser is blocking storage, so your work will not survive a reload. Allow this site to \
                       store data, or save your work as a file.";

thread_local! {
    /// Why the browser first refused a write.
    static TROUBLE: ArcRwSignal<Option<&'static str>> = ArcRwSignal::default();
}

/// The bytes that [`store`] kept.
pub async fn load(key: &str) -> Option<Vec<u8>> {
    Some(js_load(key).await.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// The Blob or File that [`store_blob`] kept. It is not read into memory.
#[allow(dead_code, reason = "the object's files are about to use it")]
pub async fn load_blob(key: &str) -> Option<Blob> {
    js_load(key).await.ok()?.dyn_into().ok()
}

/// Returns whether the browser took the bytes.
pub async fn store(key: &str, bytes: &[u8]) -> bool {
    write(key, Uint8Array::from(bytes).into()).await
}

/// Returns whether the browser took the Blob. A File keeps its name.
#[allow(dead_code, reason = "the object's files are about to use it")]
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
    let found = js_keys(prefix).await.map(Array::unchecked_from_js).unwrap_or_default();
    found.iter().filter_map(|key| key.as_string()).collect()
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
