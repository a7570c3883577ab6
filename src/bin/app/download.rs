//! Fetching the site's own files, and saving the person's.

use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use std::time::Duration;
use vantage::protocol::Failure;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, HtmlAnchorElement, ReadableStreamDefaultReader, ReadableStreamReadResult, Response, Url};

/// Fetches a file of the site, and reports the bytes so far. They stay outside this thread's wasm memory.
pub async fn fetch(address: &str, progress: impl Fn(usize)) -> Result<Blob, Failure> {
    stream(address, progress).await.map_err(|_| {
        let name = address.split('?').next().unwrap_or_default();
        Failure::Message(format!("{name} could not be downloaded. Check the connection and try again."))
    })
}

async fn stream(address: &str, progress: impl Fn(usize)) -> Result<Blob, JsValue> {
    let response: Response = JsFuture::from(window().fetch_with_str(address)).await?.unchecked_into();
    let body = response.body().filter(|_| response.ok()).ok_or(JsValue::NULL)?;
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    let (chunks, mut received) = (Array::new(), 0);
    loop {
        let result: ReadableStreamReadResult = JsFuture::from(reader.read()).await?.unchecked_into();
        let Ok(chunk) = result.get_value().dyn_into::<Uint8Array>() else { break };
        received += chunk.length() as usize;
        chunks.push(&chunk);
        progress(received);
    }
    Blob::new_with_u8_array_sequence(&chunks)
}

/// A copy of some bytes outside this thread's wasm memory.
/// Reads a small file on this thread.
pub async fn bytes_of(file: &Blob) -> Result<Vec<u8>, Failure> {
    let gone = |_| Failure::Message("The file has changed or moved since it was chosen. Open it again.".into());
    Ok(Uint8Array::new(&JsFuture::from(file.array_buffer()).await.map_err(gone)?).to_vec())
}

pub fn blob_of(bytes: &[u8]) -> Blob {
    Blob::new_with_u8_array_sequence(&Array::of1(&Uint8Array::from(bytes))).expect("bytes make a blob")
}

/// Offers some bytes to the person as a file.
pub fn save(name: &str, bytes: &[u8]) {
    let offer = || -> Result<(), JsValue> {
        let address = Url::create_object_url_with_blob(&blob_of(bytes))?;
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
