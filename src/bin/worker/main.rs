//! The Web Worker: `[request, ...files]` in, one reply out, in order.

use js_sys::{Array, Uint8Array};
use std::io;
use std::ops::Range;
use vantage::protocol::{Attachments, Engine, Request};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, DedicatedWorkerGlobalScope, FileReaderSync, MessageEvent};

struct Blobs(Vec<Blob>);

impl Attachments for Blobs {
    fn size(&self, file: usize) -> u64 {
        self.0[file].size() as u64
    }

    fn read(&self, file: usize, range: Range<u64>) -> io::Result<Vec<u8>> {
        let part = self.0[file].slice_with_f64_and_f64(range.start as f64, range.end as f64);
        let buffer = part.and_then(|part| FileReaderSync::new()?.read_as_array_buffer(&part));
        let buffer =
            buffer.map_err(|_| io::Error::other("it is a folder, or it has changed or moved since it was chosen"))?;
        Ok(Uint8Array::new(&buffer).to_vec())
    }
}

fn main() {
    console_error_panic_hook::set_once();
    let scope: DedicatedWorkerGlobalScope = js_sys::global().unchecked_into();
    let mut engine = Engine::default();
    let replies = scope.clone();
    let on_message = Closure::<dyn FnMut(MessageEvent)>::new(move |event: MessageEvent| {
        let message: Array = event.data().unchecked_into();
        let request: Request = serde_wasm_bindgen::from_value(message.shift()).expect("the page is of the same build");
        let files = Blobs(message.iter().map(JsCast::unchecked_into).collect());
        let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
        let reply = request.answer(&mut engine, &files, &serializer).expect("every reply serialises");
        replies.post_message(&reply).expect("a reply is plain data");
    });
    scope.set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    // Messages sent before this point would be lost, so the page waits for it.
    scope.post_message(&JsValue::NULL).expect("null is plain data");
}
