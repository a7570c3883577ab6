//! What `www/workers.js` runs in a Web Worker: `[request, ...files]` in, one reply out.

use js_sys::{Array, Uint8Array};
use std::cell::RefCell;
use std::io;
use std::ops::Range;
use vantage::protocol::{Attachments, Engine, Request};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, FileReaderSync};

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

thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());

/// Does what a message asks, and returns its `Result<Reply, Failure>`.
#[wasm_bindgen]
pub fn answer(message: &Array) -> JsValue {
    let request: Request = serde_wasm_bindgen::from_value(message.get(0)).expect("the page is of the same build");
    let files = Blobs(message.iter().skip(1).map(JsCast::unchecked_into).collect());
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    ENGINE.with_borrow_mut(|engine| request.answer(engine, &files, &serializer)).expect("every reply serialises")
}

fn main() {
    console_error_panic_hook::set_once();
}
