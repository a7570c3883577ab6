//! The object on show, which the pages share.

mod files;
mod gallery;
mod measures;
mod panel;

pub use files::{DropTarget, OpenButton, SizeWarning, chosen_files};
pub use gallery::Gallery;
pub use panel::{ObjectName, ObjectPanel};

use crate::device;
use crate::lane::Lane;
use crate::shell::Alert;
use crate::widgets::Bitmap;
use crate::worker::Worker;
use leptos::prelude::*;
use std::collections::HashMap;
use std::sync::Arc;
use vantage::geometry::UpAxis;
use vantage::protocol::{ObjectId, Open, Opened, Recipe, Source};
use vantage::shapes::Shape;
use web_sys::{Blob, File};

/// An object and where it came from.
pub struct Shown {
    pub opened: Opened,
    pub recipe: Recipe,
    /// Rises when the person picks another object, and stays when they reshape or turn this one.
    pub pick: u32,
}

#[derive(Clone, Copy)]
pub struct Subject {
    pub shown: RwSignal<Option<Arc<Shown>>>,
    pub id: Memo<Option<ObjectId>>,
    pub pick: Memo<Option<u32>>,
    files: StoredValue<Vec<Blob>, LocalStorage>,
    /// Files that may be too large for this device.
    oversized: RwSignal<Vec<File>, LocalStorage>,
    thumbnails: RwSignal<HashMap<Shape, Bitmap>>,
    lane: Lane,
    picks: StoredValue<u32>,
    worker: Worker,
    alert: Alert,
}

impl Subject {
    pub fn new() -> Self {
        let shown = RwSignal::new(None::<Arc<Shown>>);
        let subject = Self {
            shown,
            id: Memo::new(move |_| Some(shown.get()?.opened.id)),
            pick: Memo::new(move |_| Some(shown.get()?.pick)),
            files: StoredValue::new_local(Vec::new()),
            oversized: RwSignal::new_local(Vec::new()),
            thumbnails: RwSignal::default(),
            lane: Lane::new(),
            picks: StoredValue::new(0),
            worker: expect_context(),
            alert: expect_context(),
        };
        subject.pick_shape(Shape::Chair);
        gallery::render_thumbnails(subject);
        subject
    }

    /// The built-in object on show, if it is one. Reactive.
    pub fn shape(self) -> Option<Shape> {
        match self.shown.get()?.recipe.source {
            Source::BuiltIn(shape, _) => Some(shape),
            Source::Files(_) => None,
        }
    }

    /// Reactive.
    pub fn is_opening(self) -> bool {
        self.lane.is_busy()
    }

    /// What a worker needs to make the object on show again.
    pub fn recipe(self) -> Option<(Recipe, Vec<Blob>)> {
        Some((self.shown.get_untracked()?.recipe.clone(), self.files.get_value()))
    }

    /// Returns the [`Shown::pick`] that the shape will have.
    pub fn pick_shape(self, shape: Shape) -> u32 {
        let pick = self.next_pick();
        self.open(Source::BuiltIn(shape, shape.defaults()), Vec::new(), None, pick);
        pick
    }

    /// Opens a mesh, with any files that it refers to. On a small device a large one waits for the person's consent.
    pub fn pick_files(self, files: Vec<File>) {
        if device::is_too_large(files.iter().map(|file| file.size()).sum()) {
            self.oversized.set(files);
        } else {
            self.open_files(files);
        }
    }

    fn open_files(self, files: Vec<File>) {
        if !files.is_empty() {
            let source = Source::Files(files.iter().map(File::name).collect());
            self.open(source, files.into_iter().map(Into::into).collect(), None, self.next_pick());
        }
    }

    /// Makes the object on show again, from other slider values or with another axis up.
    fn remake(self, source: Option<Source>, up: Option<UpAxis>) {
        if let Some(shown) = self.shown.get_untracked() {
            self.open(source.unwrap_or_else(|| shown.recipe.source.clone()), self.files.get_value(), up, shown.pick);
        }
    }

    fn next_pick(self) -> u32 {
        self.oversized.set(Vec::new());
        self.picks.update_value(|picks| *picks += 1);
        self.picks.get_value()
    }

    /// A failure leaves the object on show in place.
    fn open(self, source: Source, files: Vec<Blob>, up: Option<UpAxis>, pick: u32) {
        self.alert.clear();
        self.lane.run(async move {
            let recipe = Recipe { source, up };
            let call = Open { id: ObjectId::fresh(), recipe: recipe.clone(), keep: self.id.get_untracked() };
            let opened = self.worker.call_with(call, &files).await?;
            // Shapes in the middle of a slider's drag are worth showing. An object that was passed over is not,
            // unless there is nothing else to fall back on.
            if !self.lane.is_superseded() || self.pick.get_untracked().is_none_or(|shown| shown == pick) {
                self.files.set_value(files);
                self.shown.set(Some(Arc::new(Shown { opened, recipe, pick })));
            }
            Ok(())
        });
    }
}
