//! The services of `www/studies.js`: dropped folders, and drawing an SVG.

use js_sys::{Array, Promise};
use vantage::protocol::Failure;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, DataTransfer, File};

#[wasm_bindgen(js_namespace = studyServices)]
extern "C" {
    #[wasm_bindgen(js_name = droppedFiles)]
    fn js_dropped_files(data: &DataTransfer) -> Promise;
    #[wasm_bindgen(js_name = rasterise)]
    fn js_rasterise(svg: &str, scale: u32) -> Promise;
    /// A chosen file's path, from the folder that was chosen.
    #[wasm_bindgen(js_name = pathOf)]
    pub fn path_of(file: &File) -> String;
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

/// An SVG's width in pixels, and those pixels as RGBA.
pub async fn rasterise(svg: &str, scale: u32) -> Result<(u32, Blob), Failure> {
    let too_large = |_| Failure::Message("This figure is too large for a PNG. Export it as SVG.".into());
    let drawn: Array = JsFuture::from(js_rasterise(svg, scale)).await.map_err(too_large)?.unchecked_into();
    Ok((drawn.get(0).unchecked_into_f64() as u32, drawn.get(1).unchecked_into()))
}
