//! What the three programs share: a request and its files in, one reply out. `www/workers.js` calls it.

use js_sys::Uint8Array;
use std::cell::RefCell;
use std::io;
use std::ops::Range;
use vantage::protocol::{Answer, Attachments, Engine};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    /// A file that came with a request.
    pub type Attachment;
    #[wasm_bindgen(method, getter)]
    fn size(this: &Attachment) -> f64;
    #[wasm_bindgen(method, catch)]
    fn read(this: &Attachment, start: f64, end: f64) -> Result<JsValue, JsValue>;
}

struct Attached(Vec<Attachment>);

impl Attachments for Attached {
    fn size(&self, file: usize) -> u64 {
        self.0[file].size() as u64
    }

    fn read(&self, file: usize, range: Range<u64>) -> io::Result<Vec<u8>> {
        let gone = |_| io::Error::other("it is a folder, or it has changed or moved since it was chosen");
        Ok(Uint8Array::new(&self.0[file].read(range.start as f64, range.end as f64).map_err(gone)?).to_vec())
    }
}

thread_local!(static ENGINE: RefCell<Engine> = RefCell::default());

/// Does what a message asks, and returns its `Result<Reply, Failure>`.
pub fn answer<R: Answer>(request: JsValue, files: Vec<Attachment>) -> JsValue {
    console_error_panic_hook::set_once();
    let request: R = serde_wasm_bindgen::from_value(request).expect("the page is of the same build");
    let files = Attached(files);
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    ENGINE.with_borrow_mut(|engine| request.answer(engine, &files, &serializer)).expect("every reply serialises")
}
