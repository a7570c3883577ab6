//! The built-in objects, a tap away.

use super::Subject;
use crate::widgets::{Bitmap, Picture};
use leptos::prelude::*;
use strum::VariantArray;
use vantage::protocol::Thumbnail;
use vantage::shapes::Shape;

impl Subject {
    pub fn render_thumbnails(self) {
        self.drawing.run(async move {
            for &shape in Shape::VARIANTS {
                let bitmap = Bitmap::colour(&self.worker.call(Thumbnail(shape)).await?);
                self.thumbnails.write().insert(shape, bitmap);
            }
            Ok(())
        });
    }
}

#[component]
pub fn Gallery() -> impl IntoView {
    let subject: Subject = expect_context();
    let item = move |&shape: &Shape| {
        let bitmap = Memo::new(move |_| subject.thumbnails.read().get(&shape).cloned());
        let pressed = move || (subject.shape() == Some(shape)).to_string();
        view! {
            <button data-shape=shape.to_string() aria-pressed=pressed on:click=move |_| { subject.pick_shape(shape); }>
                <Picture bitmap=bitmap />
                <span>{shape.label()}</span>
            </button>
        }
    };
    view! { <div class="gallery" role="group" aria-label="Built-in objects">{Shape::VARIANTS.iter().map(item).collect_view()}</div> }
}
