//! The lessons' worker.

mod exchange;

use vantage::protocol::LessonRequest;
use wasm_bindgen::prelude::*;

/// Answers a [`LessonRequest`].
#[wasm_bindgen]
pub fn answer(request: JsValue, files: Vec<exchange::Attachment>) -> JsValue {
    exchange::answer::<LessonRequest>(request, files)
}

fn main() {}
