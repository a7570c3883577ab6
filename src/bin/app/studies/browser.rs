//! The services of `www/studies.js`: the checkpoint's store, dropped folders, and drawing an SVG.

use js_sys::{Array, Promise, Uint8Array};
use vantage::protocol::Failure;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, File, ImageData};

#[wasm_bindgen(js_namespace = studyServices)]
extern "C" {
    #[wasm_bindgen(js_name = load)]
    fn js_load(key: &str) -> Promise;
    #[wasm_bindgen(js_name = store)]
    fn js_store(key: &str, bytes: Uint8Array) -> Promise;
    #[wasm_bindgen(js_name = keepOnly)]
    fn js_keep_only(shelf: &str, prefixes: Vec<String>) -> Promise;
    #[wasm_bindgen(js_name = droppedFiles)]
    fn js_dropped_files(data: &DataTransfer) -> Promise;
    #[wasm_bindgen(js_name = rasterise)]
    fn js_rasterise(svg: &str, scale: u32) -> Promise;
    /// A chosen file's path, from the folder that was chosen.
    #[wasm_bindgen(js_name = pathOf)]
    pub fn path_of(file: &File) -> String;
}

/// What is stored under a key. A browser that blocks storage has nothing.
pub async fn load(key: &str) -> Option<Vec<u8>> {
    Some(JsFuture::from(js_load(key)).await.ok()?.dyn_into::<Uint8Array>().ok()?.to_vec())
}

/// Returns whether the browser took it.
pub async fn store(key: &str, bytes: &[u8]) -> bool {
    JsFuture::from(js_store(key, bytes.into())).await.is_ok()
}

/// Forgets every key that starts with `shelf` and with none of `prefixes`.
pub async fn keep_only(shelf: &str, prefixes: Vec<String>) {
    drop(JsFuture::from(js_keep_only(shelf, prefixes)).await);
}

/// Each dropped file with its path. It must be called while the drop is being handled, and may be awaited later.
pub fn dropped_files(data: &DataTransfer) -> impl Future<Output = Result<Vec<(String, File)>, Failure>> + use<> {
    let listing = JsFuture::from(js_dropped_files(data));
    async move {
        let unreadable = |_| Failure::Message("The dropped folder could not be read. Try it as a zip.".into());
        let pairs: Array = listing.await.map_err(unreadable)?.unchecked_into();
        let pair = |pair: Array| (pair.get(0).as_string().unwrap_or_default(), pair.get(1).unchecked_into());
        Ok(pairs.iter().map(JsCast::unchecked_into).map(pair).collect())
    }
}

pub async fn rasterise(svg: &str, scale: u32) -> Result<ImageData, Failure> {
    let too_large = |_| Failure::Message("This figure is too large for a PNG. Export it as SVG.".into());
    Ok(JsFuture::from(js_rasterise(svg, scale)).await.map_err(too_large)?.unchecked_into())
}
