//! The small worker of the first load.

mod exchange;

use vantage::protocol::StarterRequest;
use wasm_bindgen::prelude::*;

/// Answers a [`StarterRequest`].
#[wasm_bindgen]
pub fn answer(request: JsValue, files: Vec<exchange::Attachment>) -> JsValue {
    exchange::answer::<StarterRequest>(request, files)
}

fn main() {}
