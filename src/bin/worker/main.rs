//! The worker for everything but the lessons.

mod exchange;

use vantage::protocol::FullRequest;
use wasm_bindgen::prelude::*;

/// Answers a [`FullRequest`].
#[wasm_bindgen]
pub fn answer(request: JsValue, files: Vec<exchange::Attachment>) -> JsValue {
    exchange::answer::<FullRequest>(request, files)
}

fn main() {}
