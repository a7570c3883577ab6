//! The person's own classes, kept in the browser.
//!
//! Each specimen has a key of its own that also holds its names, so two tabs never overwrite each other's.

use super::models::Model;
use crate::download::{blob_of, save};
use crate::lane::Lane;
use crate::sharing::{Vault, change};
use crate::shell::Alert;
use crate::storage;
use crate::subject::{Subject, dropped_files};
use crate::worker::Worker;
use futures::FutureExt;
use futures::future::{AbortHandle, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;
use std::sync::Arc;
use vantage::geometry::Unit;
use vantage::observation::Taught;
use vantage::project::FileMark;
use vantage::protocol::{Bytes, Examine, ExportTaught, Failure, LoadTaught, Packed, Recipe, Shelf, Source, Unpack};
use web_sys::{Blob, DragEvent, File};

const SPECIMENS: &str = "taught/1/specimen/";
const FILE_NAME: &str = "my-classes.vlib";
const KEPT_SIZE: &str = "taught/1/size";

#[derive(Clone, PartialEq)]
pub struct Kept {
    pub class: String,
    pub name: String,
    /// Tells two meshes of one name apart, and the same mesh from itself.
    checksum: u32,
    file: Blob,
}

impl Kept {
    pub fn key(&self) -> String {
        format!("{SPECIMENS}{}", serde_json::json!([self.class, self.name, self.checksum]))
    }
}

#[derive(Clone, Copy)]
pub struct OwnClasses {
    pub specimens: RwSignal<Vec<Kept>, LocalStorage>,
    pub kept_size: RwSignal<Option<Unit>>,
    pub model: RwSignal<Option<Model>>,
    /// How many meshes are still to be examined.
    pub waiting: RwSignal<usize>,
    /// What was removed last, for undoing it.
    pub removed: RwSignal<Vec<Kept>, LocalStorage>,
    /// The classes as one file, for a link to name. `None` while they are changing or not in use.
    pub mark: RwSignal<Option<FileMark>>,
    /// Every mark that they have had in this tab.
    versions: StoredValue<Vec<FileMark>>,
    vault: Vault,
    /// Each stops the meshes of one drop.
    batches: StoredValue<Vec<AbortHandle>>,
    worker: Worker,
    alert: Alert,
}

impl OwnClasses {
    pub fn new() -> Self {
        let own = Self {
            specimens: RwSignal::new_local(Vec::new()),
            kept_size: RwSignal::default(),
            model: RwSignal::default(),
            waiting: RwSignal::default(),
            removed: RwSignal::new_local(Vec::new()),
            mark: RwSignal::default(),
            versions: StoredValue::default(),
            vault: expect_context(),
            batches: StoredValue::default(),
            worker: expect_context(),
            alert: expect_context(),
        };
        spawn_local(own.restore());
        own
    }

    /// Keeps the worker's model in step with the specimens, while `wanted`.
    pub fn serve(self, wanted: Signal<bool>) {
        let lane = Lane::new();
        Effect::new(move |_| {
            let (shelf, files) = self.shelf();
            if self.waiting.get() > 0 {
                return;
            }
            if files.is_empty() || !wanted.get() {
                return lane.run(async move {
                    self.model.set(None);
                    Ok(())
                });
            }
            lane.run(async move {
                self.model.set(Some(Arc::new(self.worker.call_with(LoadTaught(shelf), &files).await?)));
                Ok(())
            });
        });
    }

    /// Keeps [`Self::mark`] in step with the specimens, while `wanted`.
    pub fn keep_marked(self, wanted: Signal<bool>) {
        let lane = Lane::new();
        Effect::new(move |_| {
            let is_due = wanted.get() && self.waiting.get() == 0 && !self.shelf().1.is_empty();
            change(self.mark, None);
            lane.run(async move {
                if is_due {
                    let mark = self.marked().await?;
                    change(self.mark, (!lane.is_superseded()).then_some(mark));
                }
                Ok(())
            });
        });
    }

    async fn marked(self) -> Result<FileMark, Failure> {
        let mark = self.vault.add_bytes(FILE_NAME, &self.as_file().await?);
        let before = self.versions.read_value().last().cloned();
        if before.as_ref() != Some(&mark) {
            self.versions.write_value().push(mark.clone());
            if let Some(before) = before {
                self.vault.discard(&before).await;
            }
        }
        Ok(mark)
    }

    /// Whether a file is what these classes have been in this tab. The vault keeps only the latest.
    pub fn were(self, file: &FileMark) -> bool {
        self.versions.read_value().contains(file)
    }

    /// Whether a file is these classes, or what they were earlier in this tab.
    pub async fn are(self, file: &FileMark) -> Result<bool, Failure> {
        if self.specimens.read_untracked().is_empty() {
            self.restore().await;
        }
        Ok(self.were(file) || (!self.specimens.read_untracked().is_empty() && self.marked().await? == *file))
    }

    async fn restore(self) {
        let mut found = Vec::new();
        for key in storage::keys(SPECIMENS).await {
            if let (Ok((class, name, checksum)), Some(file)) =
                (serde_json::from_str(&key[SPECIMENS.len()..]), storage::load_blob(&key).await)
            {
                found.push(Kept { class, name, checksum, file });
            }
        }
        self.kept_size.set(storage::load(KEPT_SIZE).await.and_then(|text| serde_json::from_slice(&text).ok()?));
        self.specimens.update(|specimens| Self::merge(specimens, found));
    }

    /// In the order of their keys, so that a reload gives the same library.
    fn merge(specimens: &mut Vec<Kept>, more: Vec<Kept>) {
        specimens.extend(more);
        specimens.sort_by_cached_key(Kept::key);
        specimens.dedup_by_key(|kept| kept.key());
    }

    /// Reactive.
    fn shelf(self) -> (Shelf, Vec<Blob>) {
        let (classes, files) = self.specimens.get().into_iter().map(|kept| (kept.class, kept.file)).unzip();
        (Shelf { classes, kept_size: self.kept_size.get() }, files)
    }

    /// The classes' names, sorted as the model sorts them. Reactive.
    pub fn classes(self) -> Vec<String> {
        let names: std::collections::BTreeSet<_> = self.specimens.get().into_iter().map(|kept| kept.class).collect();
        names.into_iter().collect()
    }

    /// Each mesh among the files becomes a specimen of a class. One that cannot be read is reported and left out.
    pub fn teach_files(self, class: String, files: Vec<File>) {
        let (mut meshes, mut others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| {
            vantage::formats::is_mesh_name(&file.name()) || vantage::formats::is_zip_name(&file.name())
        });
        // The reader explains what to bring instead.
        if meshes.is_empty() {
            meshes = std::mem::take(&mut others);
        }
        let job = |mesh: File| {
            let companions = others.iter().filter(|_| !vantage::formats::is_zip_name(&mesh.name())).cloned();
            let files: Vec<File> = [mesh.clone()].into_iter().chain(companions).collect();
            let source = Source::Files(files.iter().map(File::name).collect());
            (Recipe::new(source, None), files.into_iter().map(Into::into).collect())
        };
        self.teach(class, meshes.into_iter().map(job).collect());
    }

    pub fn teach_dropped(self, class: String, event: &DragEvent) {
        let dropped = dropped_files(event);
        spawn_local(async move {
            match dropped.await {
                Ok(files) => self.teach_files(class, files),
                Err(Failure::Message(message)) => self.alert.show(message),
                Err(Failure::Superseded) => {}
            }
        });
    }

    pub fn teach_shown(self, class: String, subject: Subject) {
        self.teach(class, subject.recipe().into_iter().collect());
    }

    fn teach(self, class: String, jobs: Vec<(Recipe, Vec<Blob>)>) {
        self.alert.clear();
        let count = self.waiting.get_untracked() + jobs.len();
        if let Err(Failure::Message(message)) = self.check_room(count) {
            return self.alert.show(message);
        }
        self.waiting.set(count);
        let (batch, abort) = abortable(async move {
            let mut problems = Vec::new();
            for (recipe, files) in jobs {
                match self.worker.call_with(Examine(recipe, class.clone()), &files).await {
                    Ok(packed) => self.add(vec![packed]).await,
                    Err(Failure::Message(message)) => {
                        problems.push(message);
                        self.alert.show(problems.join(" "));
                    }
                    Err(Failure::Superseded) => {}
                }
                self.waiting.update(|waiting| *waiting -= 1);
            }
        });
        self.batches.write_value().push(abort);
        spawn_local(batch.map(drop));
    }

    pub fn cancel(self) {
        self.batches.write_value().drain(..).for_each(|batch| batch.abort());
        self.waiting.set(0);
    }

    fn check_room(self, more: usize) -> Result<(), Failure> {
        let full = || Failure::Message(format!("A taught library holds at most {} meshes.", Taught::MAX_SPECIMENS));
        (self.specimens.read_untracked().len() + more <= Taught::MAX_SPECIMENS).then_some(()).ok_or_else(full)
    }

    async fn add(self, packed: Vec<Packed>) {
        let kept =
            |Packed { name, class, file }| Kept { class, name, checksum: crc32fast::hash(&file), file: blob_of(&file) };
        self.put(packed.into_iter().map(kept).collect()).await;
    }

    /// Returns whether the browser stored them all.
    async fn put(self, more: Vec<Kept>) -> bool {
        self.specimens.update(|specimens| Self::merge(specimens, more.clone()));
        let mut stored = true;
        for kept in more {
            stored &= storage::store_blob(&kept.key(), &kept.file).await;
        }
        stored
    }

    fn take_out(self, which: impl Fn(&Kept) -> bool) -> Vec<Kept> {
        self.specimens.write().extract_if(.., |kept| which(kept)).collect()
    }

    pub fn remove(self, which: impl Fn(&Kept) -> bool) {
        let gone = self.take_out(which);
        self.removed.set(gone.clone());
        spawn_local(forget(gone));
    }

    pub fn undo(self) {
        let back = std::mem::take(&mut *self.removed.write());
        spawn_local(async move {
            self.put(back).await;
        });
    }

    /// Taking another class's name joins the two.
    pub fn rename(self, from: &str, to: &str) {
        if from != to {
            let old = self.take_out(|kept| kept.class == from);
            let new = old.iter().map(|kept| Kept { class: to.to_owned(), ..kept.clone() }).collect();
            spawn_local(async move {
                if self.put(new).await {
                    forget(old).await;
                }
            });
        }
    }

    pub fn keep_size(self, unit: Option<Unit>) {
        self.kept_size.set(unit);
        spawn_local(async move {
            storage::store(KEPT_SIZE, serde_json::json!(unit).to_string().as_bytes()).await;
        });
    }

    /// Adds a taught library's specimens to these. Returns false if the file is of another kind.
    pub async fn import(self, file: &Blob) -> Result<bool, Failure> {
        let Some((packed, kept_size)) = self.worker.call_with(Unpack, std::slice::from_ref(file)).await? else {
            return Ok(false);
        };
        self.check_room(packed.len())?;
        if self.specimens.read_untracked().is_empty() {
            self.keep_size(kept_size);
        } else if let Some((theirs, ours)) = kept_size.zip(self.kept_size.get_untracked()).filter(|(a, b)| a != b) {
            return Err(Failure::Message(format!(
                "That library's sizes are in {theirs} and your classes' in {ours}. Choose {theirs}, or ignore size, and import it again."
            )));
        }
        self.add(packed).await;
        Ok(true)
    }

    async fn as_file(self) -> Result<Bytes, Failure> {
        let (shelf, files) = untrack(|| self.shelf());
        self.worker.call_with(ExportTaught(shelf), &files).await
    }

    pub async fn export(self) -> Result<(), Failure> {
        save(FILE_NAME, &self.as_file().await?);
        Ok(())
    }
}

async fn forget(specimens: Vec<Kept>) {
    for kept in specimens {
        storage::remove(&kept.key()).await;
    }
}
