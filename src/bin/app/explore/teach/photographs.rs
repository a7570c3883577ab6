//! The person's own photographs as backgrounds. The browser decodes and shrinks them.

use super::Teaching;
use crate::subject::chosen_files;
use leptos::prelude::*;
use vantage::geometry::Rgb;
use vantage::protocol::Failure;
use vantage::sensor::Image;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, File, HtmlCanvasElement, HtmlImageElement, Url};

/// Pixels along a photograph's longer side: a few scenes' worth.
const LONGEST_SIDE: f64 = 512.0;
const MOST_PHOTOGRAPHS: usize = 100;

async fn decode(file: &File) -> Result<Image<Rgb>, JsValue> {
    let (image, address) = (HtmlImageElement::new()?, Url::create_object_url_with_blob(file)?);
    image.set_src(&address);
    let decoded = JsFuture::from(image.decode()).await;
    Url::revoke_object_url(&address)?;
    decoded?;

    let sides = [image.natural_width(), image.natural_height()].map(f64::from);
    let [width, height] = sides.map(|side| (side * LONGEST_SIDE / sides[0].max(sides[1])).ceil());
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(width as u32);
    canvas.set_height(height as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(&image, 0.0, 0.0, width, height)?;
    let pixels = context.get_image_data(0.0, 0.0, width, height)?.data();
    Ok(Image::new(
        width as usize,
        pixels.as_chunks().0.iter().map(|&[red, green, blue, _]| [red, green, blue]).collect(),
    ))
}

pub async fn decode_all(files: &[File]) -> Result<Vec<Image<Rgb>>, Failure> {
    if files.len() == 1 || files.len() > MOST_PHOTOGRAPHS {
        return Err(Failure::Message(format!(
            "Choose from 2 to {MOST_PHOTOGRAPHS} photographs: half are for training, and half for the unseen scenes."
        )));
    }
    let mut photographs = Vec::new();
    for file in files {
        let unreadable =
            |_| Failure::Message(format!("{} is not a picture that this browser reads; use JPEG or PNG.", file.name()));
        photographs.push(decode(file).await.map_err(unreadable)?);
    }
    Ok(photographs)
}

#[component]
pub fn PhotographPicker() -> impl IntoView {
    let state: Teaching = expect_context();
    let choose = move |event| state.use_photographs(chosen_files(&event));
    let count = move || state.photographs.read().len();
    view! {
        <label class="button link">
            {move || if count() == 0 { "Use my photographs as backgrounds".to_owned() } else { format!("Backgrounds: {} photographs", count()) }}
            <input class="hidden" type="file" accept="image/*" multiple data-testid="open-photographs" on:change=choose />
        </label>
        <Show when=move || { count() > 0 }><button class="link" on:click=move |_| state.use_photographs(Vec::new())>"Use generated ones"</button></Show>
    }
}
