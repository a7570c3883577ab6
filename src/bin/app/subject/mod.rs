//! The object on show, which the pages share.

mod files;
mod gallery;
mod measures;
mod panel;

pub use files::{DropTarget, OpenButton, chosen_files, dropped_files};
pub use gallery::Gallery;
pub use panel::{ObjectName, ObjectPanel};

use crate::capture::ShownCapture;
use crate::lane::Lane;
use crate::sharing::{Embedding, Vault};
use crate::shell::Alert;
use crate::waits::Waits;
use crate::widgets::Bitmap;
use crate::worker::Worker;
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::collections::HashMap;
use std::sync::Arc;
use vantage::formats::{Calibration, Pick};
use vantage::geometry::UpAxis;
use vantage::project::{Control, FileMark, ObjectState, Origin};
use vantage::protocol::{Failure, LoadReaders, ObjectId, Open, Opened, Recipe, Source};
use vantage::shapes::Shape;
use web_sys::{Blob, File};

/// An object and where it came from.
pub struct Shown {
    pub opened: Opened,
    pub recipe: Recipe,
    /// Its files, as a link names them.
    marks: Vec<FileMark>,
    /// Rises when the person picks another object, and stays when they reshape or turn this one.
    pub pick: u32,
}

#[derive(Clone, Copy)]
pub struct Subject {
    pub shown: RwSignal<Option<Arc<Shown>>>,
    pub id: Memo<Option<ObjectId>>,
    pub pick: Memo<Option<u32>>,
    files: StoredValue<Vec<Blob>, LocalStorage>,
    thumbnails: RwSignal<HashMap<Shape, Bitmap>>,
    lane: Lane,
    drawing: Lane,
    vault: Vault,
    picks: StoredValue<u32>,
    worker: Worker,
    alert: Alert,
    waits: Waits,
}

impl Subject {
    pub fn new() -> Self {
        let shown = RwSignal::new(None::<Arc<Shown>>);
        let subject = Self {
            shown,
            id: Memo::new(move |_| Some(shown.get()?.opened.id)),
            pick: Memo::new(move |_| Some(shown.get()?.pick)),
            files: StoredValue::new_local(Vec::new()),
            thumbnails: RwSignal::default(),
            lane: Lane::new(),
            drawing: Lane::new(),
            vault: expect_context(),
            picks: StoredValue::new(0),
            worker: expect_context(),
            alert: expect_context(),
            waits: expect_context(),
        };
        if expect_context::<Embedding>().allows(Control::Gallery) {
            subject.render_thumbnails();
        }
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
        let shown = self.shown.get_untracked()?;
        Some((Recipe { up: Some(shown.opened.up), ..shown.recipe.clone() }, self.files.get_value()))
    }

    /// Returns the [`Shown::pick`] that the shape will have.
    pub fn pick_shape(self, shape: Shape) -> u32 {
        let pick = self.next_pick();
        self.open(Source::BuiltIn(shape, shape.defaults()), Vec::new(), None, pick);
        pick
    }

    /// Gets ready while the person chooses or drags a file. If that fails, opening the file says so.
    fn expect_files(self) {
        spawn_local(async move { drop(self.worker.call(LoadReaders).await) });
    }

    /// Opens a mesh with any files that it refers to, or a capture.
    pub fn pick_files(self, files: Vec<File>) {
        if !files.is_empty() {
            let source = Source::Files(files.iter().map(File::name).collect());
            self.open(source, files.into_iter().map(Into::into).collect(), None, self.next_pick());
        }
    }

    /// The capture on show, if it is one. Reactive.
    pub fn capture(self) -> Option<ShownCapture> {
        ShownCapture::of(self.shown.get()?)
    }

    /// Opens the capture on show again, for another object or with other facts about its sensor.
    pub fn repick(self, calibration: Calibration, pick: Pick) {
        if let Some((recipe, files)) = self.recipe() {
            let (recipe, number) = (Recipe { up: None, calibration, pick, ..recipe }, self.next_pick());
            self.alert.clear();
            self.lane.run(self.show(recipe, files, number));
        }
    }

    /// Makes the object on show again, from other slider values or with another axis up.
    fn remake(self, source: Option<Source>, up: Option<UpAxis>) {
        if let Some(shown) = self.shown.get_untracked() {
            self.open(source.unwrap_or_else(|| shown.recipe.source.clone()), self.files.get_value(), up, shown.pick);
        }
    }

    /// The object on show, as a link states it. Reactive.
    pub fn state(self) -> Option<ObjectState> {
        let shown = self.shown.get()?;
        let origin = match &shown.recipe.source {
            Source::BuiltIn(shape, values) => Origin::BuiltIn(*shape, values.clone()),
            Source::Files(_) => Origin::Files(shown.marks.clone()),
        };
        let Recipe { up, calibration, pick, .. } = shown.recipe;
        Some(ObjectState { origin, up, calibration, pick })
    }

    /// Shows an object whose files the vault holds. `then` runs before any effect has seen it, and is told whether it
    /// stands, or has been cancelled or passed over. After a failure it does not run.
    pub fn restore(self, object: ObjectState, then: impl FnOnce(bool) + 'static) {
        if untrack(|| !self.is_opening() && self.state().as_ref() == Some(&object)) {
            return untrack(|| then(true));
        }
        let files = self.vault.get_all(object.files());
        let source = match object.origin {
            Origin::BuiltIn(shape, values) => Source::BuiltIn(shape, values),
            Origin::Files(_) => Source::Files(files.iter().map(File::name).collect()),
        };
        let recipe = Recipe { source, up: object.up, calibration: object.calibration, pick: object.pick };
        let pick = self.next_pick();
        self.lane.run(async move {
            let shown = self.show(recipe, files.into_iter().map(Into::into).collect(), pick).await;
            if let Err(failure @ Failure::Message(_)) = shown {
                return Err(failure);
            }
            untrack(|| then(shown.is_ok() && self.last_pick() == pick));
            Ok(())
        });
    }

    /// The latest [`Shown::pick`] that has been given out.
    pub fn last_pick(self) -> u32 {
        self.picks.get_value()
    }

    fn next_pick(self) -> u32 {
        self.picks.update_value(|picks| *picks += 1);
        self.picks.get_value()
    }

    /// A failure leaves the object on show in place.
    fn open(self, source: Source, files: Vec<Blob>, up: Option<UpAxis>, pick: u32) {
        self.alert.clear();
        self.lane.run(self.show(Recipe::new(source, up), files, pick));
    }

    async fn show(self, recipe: Recipe, files: Vec<Blob>, pick: u32) -> Result<(), Failure> {
        self.waits.watch("Opening the object", self.make(recipe, files, pick)).await
    }

    async fn make(self, mut recipe: Recipe, mut files: Vec<Blob>, pick: u32) -> Result<(), Failure> {
        let call = Open { id: ObjectId::fresh(), recipe: recipe.clone(), keep: self.id.get_untracked() };
        let opened = self.worker.call_with(call, &files).await?;
        // A scene's folder may hold thousands of files that are not worth keeping.
        if let (Some(capture), Source::Files(names)) = (&opened.capture, &mut recipe.source) {
            (*names, files) = names.drain(..).zip(files).filter(|(name, _)| capture.files.contains(name)).unzip();
        }
        let same = self.shown.get_untracked().filter(|shown| shown.pick == pick);
        let mut marks = same.map(|shown| shown.marks.clone()).unwrap_or_default();
        if let (Source::Files(names), true) = (&recipe.source, marks.is_empty()) {
            for (name, file) in names.iter().zip(&files) {
                marks.push(self.vault.add(name.clone(), file).await?);
            }
        }
        // Shapes in the middle of a slider's drag are worth showing. An object that was passed over is not, unless
        // there is nothing else to fall back on.
        if !self.lane.is_superseded() || self.pick.get_untracked().is_none_or(|shown| shown == pick) {
            self.files.set_value(files);
            self.shown.set(Some(Arc::new(Shown { opened, recipe, marks, pick })));
        }
        Ok(())
    }
}
