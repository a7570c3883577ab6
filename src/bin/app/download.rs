//! Fetching the site's own files, which `www/files.js` checks and keeps, and saving the person's.

use futures::channel::mpsc;
use futures::future::try_join;
use futures::{FutureExt, StreamExt, select_biased};
use js_sys::{Array, Error, Uint8Array};
use leptos::prelude::*;
use std::pin::pin;
use std::time::Duration;
use vantage::protocol::{Failure, Program};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, File, HtmlAnchorElement, Url};

#[wasm_bindgen(js_namespace = site)]
extern "C" {
    #[wasm_bindgen(catch)]
    async fn file(path: &str, on_progress: &JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn packed(path: &str) -> Result<JsValue, JsValue>;
    /// The bytes that it takes to download a file of the site, which is compressed.
    pub fn size(path: &str) -> usize;
    /// Whether a message tells of a download that failed.
    #[wasm_bindgen(js_name = isFailure)]
    pub fn is_failure(message: &str) -> bool;
    /// A worker that runs one of the programs in `src/bin/worker`.
    #[wasm_bindgen(catch, js_name = startWorker)]
    pub fn start_worker(program: &str) -> Result<web_sys::Worker, JsValue>;
}

/// Whether the page holds all its files, as `vantage.html` and a supplement do.
pub fn is_single_file() -> bool {
    document().document_element().is_some_and(|root| root.has_attribute("data-whole"))
}

/// What one of the site's scripts threw. Their messages are written for the person.
pub fn failure(error: JsValue) -> Failure {
    Failure::Message(error.unchecked_into::<Error>().message().into())
}

/// Waits for a download that is handed a function, which it calls with the bytes so far.
pub async fn with_progress<T>(download: impl AsyncFnOnce(&JsValue) -> T, progress: impl Fn(usize)) -> T {
    // The script may outlive this future, so it gets a channel's end and not the borrowed `progress`.
    let (sender, mut counts) = mpsc::unbounded();
    let report = Closure::<dyn Fn(usize)>::new(move |bytes| drop(sender.unbounded_send(bytes))).into_js_value();
    let mut download = pin!(download(&report).fuse());
    loop {
        select_biased! {
            result = download => return result,
            bytes = counts.select_next_some() => progress(bytes),
        }
    }
}

/// Fetches a file of the site, and reports the bytes so far out of its [`size`]. They stay outside this thread's wasm
/// memory.
pub async fn fetch(path: &str, progress: impl Fn(usize)) -> Result<Blob, Failure> {
    with_progress(async |report| file(path, report).await, progress).await.map(JsCast::unchecked_into).map_err(failure)
}

/// Downloads a worker's program, so that it can start without a network.
pub async fn fetch_program(program: Program) -> Result<(), Failure> {
    try_join(packed(&format!("{program}.js")), packed(&format!("{program}_bg.wasm"))).await.map(drop).map_err(failure)
}

/// Reads a small file on this thread.
pub async fn bytes_of(file: &Blob) -> Result<Vec<u8>, Failure> {
    let gone = |_| Failure::Message("The file has changed or moved since it was chosen. Open it again.".into());
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(gone)?).to_vec())
}

/// A copy of some bytes outside this thread's wasm memory.
pub fn blob_of(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).expect("bytes make a blob")
}

/// Some bytes under a name.
pub fn file_of(name: &str, bytes: &Blob) -> File {
    File::new_with_blob_sequence(&Array::of1(bytes), name).expect("a blob makes a file")
}

/// Offers some bytes to the person as a file.
pub fn save(name: &str, bytes: &[u8]) {
    save_blob(name, &blob_of(bytes));
}

/// The same, for bytes that are outside wasm memory already.
pub fn save_blob(name: &str, blob: &Blob) {
    let offer = || -> Result<(), JsValue> {
        let address = Url::create_object_url_with_blob(blob)?;
        let link: HtmlAnchorElement = document().create_element("a")?.unchecked_into();
        link.set_href(&address);
        link.set_download(name);
        link.click();
        // The browser reads the address after this function has returned.
        set_timeout(move || drop(Url::revoke_object_url(&address)), Duration::from_secs(60));
        Ok(())
    };
    offer().expect("every browser can save a file");
}
