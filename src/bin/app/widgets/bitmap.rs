//! The library's images, on the screen.

use leptos::html::Canvas;
use leptos::prelude::*;
use std::sync::Arc;
use vantage::descriptor::Bands;
use vantage::geometry::Rgb;
use vantage::paint;
use vantage::sensor::{Frame, Image, Normals};
use wasm_bindgen::{Clamped, JsCast};
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, ImageData};

/// A painting that is cheap to clone.
#[derive(Clone, PartialEq)]
pub struct Bitmap(Arc<Image<[u8; 4]>>);

impl Bitmap {
    pub fn new(pixels: Image<[u8; 4]>) -> Self {
        Self(Arc::new(pixels))
    }

    pub fn colour(frame: &Frame) -> Self {
        Self::new(paint::colour(frame))
    }

    pub fn colour_or_depth(frame: &Frame) -> Self {
        if frame.colour.is_some() { Self::colour(frame) } else { Self::depth(&frame.depth) }
    }

    pub fn photograph(image: &Image<Rgb>) -> Self {
        Self::new(paint::photograph(image))
    }

    pub fn depth(depth: &Image<f32>) -> Self {
        Self::new(paint::depth(depth))
    }

    pub fn normals(depth: &Image<f32>, normals: &Normals) -> Self {
        Self::new(paint::normals(depth, normals))
    }

    pub fn curvature(depth: &Image<f32>, curvature: &Image<f32>) -> Self {
        Self::new(paint::curvature(depth, curvature))
    }

    pub fn mask(depth: &Image<f32>) -> Self {
        Self::new(paint::mask(depth))
    }

    pub fn silhouette(depth: &Image<f32>, outline: &Image<f32>) -> Self {
        Self::new(paint::silhouette(depth, outline))
    }

    pub fn grey(image: &Image<u8>) -> Self {
        Self::new(paint::grey(image))
    }

    pub fn pyramid(pyramids: &[Vec<Bands>; 3]) -> Self {
        Self::new(paint::pyramid(pyramids))
    }

    fn draw(&self, canvas: &HtmlCanvasElement) -> Option<()> {
        let (width, height) = (self.0.width() as u32, self.0.height() as u32);
        canvas.set_width(width);
        canvas.set_height(height);
        let data = ImageData::new_with_u8_clamped_array(Clamped(self.0.pixels().as_flattened()), width).ok()?;
        let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
        context.put_image_data(&data, 0.0, 0.0).ok()
    }
}

/// A bitmap on a canvas. Without a label it counts as decoration.
#[component]
pub fn Picture(
    #[prop(into)] bitmap: Signal<Option<Bitmap>>,
    #[prop(optional)] label: Option<&'static str>,
) -> impl IntoView {
    let canvas = NodeRef::<Canvas>::new();
    Effect::new(move |_| bitmap.get().unwrap_or_else(|| Bitmap::new(Image::blank(1, 1))).draw(&canvas.get()?));
    view! { <canvas class="picture" node_ref=canvas width="1" height="1" role="img" aria-label=label aria-hidden=label.is_none().to_string()></canvas> }
}
