//! The files that links name. They are stored by their content, so two tabs never write over each other.

use crate::download::{blob_of, file_of};
use crate::lane::Lane;
use crate::storage;
use crate::worker::Worker;
use js_sys::Date;
use leptos::prelude::*;
use std::collections::HashMap;
use vantage::project::FileMark;
use vantage::protocol::{Checksum, Failure};
use web_sys::{Blob, File};

const FILES: &str = "files/";
/// When each file was last in use, and its size.
const USES: &str = "file uses/";
/// Of the files that no tab has open, the latest stay up to these limits.
const MOST_BYTES: u64 = 600_000_000;
const MOST_FILES: usize = 200;

#[derive(Clone, Copy)]
pub struct Vault {
    /// Handles to what this tab has met, by [`FileMark::content`].
    held: StoredValue<HashMap<String, Blob>, LocalStorage>,
    worker: Worker,
}

impl Vault {
    pub fn new() -> Self {
        Self { held: StoredValue::new_local(HashMap::new()), worker: expect_context() }
    }

    /// Takes a file whose mark is known.
    pub fn hold(self, mark: &FileMark, file: Blob) {
        self.held.write_value().insert(mark.content(), file);
    }

    /// Takes a file, which the worker reads through for its mark.
    pub async fn add(self, name: String, file: &Blob) -> Result<FileMark, Failure> {
        let checksum = self.worker.call_with(Checksum, std::slice::from_ref(file)).await?;
        let mark = FileMark { name, size: file.size() as u64, checksum };
        self.hold(&mark, file.clone());
        Ok(mark)
    }

    pub async fn add_all(self, files: &[File]) -> Result<Vec<FileMark>, Failure> {
        let mut marks = Vec::new();
        for file in files {
            marks.push(self.add(file.name(), file).await?);
        }
        Ok(marks)
    }

    pub fn add_bytes(self, name: &str, bytes: &[u8]) -> FileMark {
        let mark = FileMark::of(name, bytes);
        self.hold(&mark, blob_of(bytes));
        mark
    }

    /// The marks of some files, which follow them after a moment.
    pub fn marks_of(self, files: impl Fn() -> Vec<File> + 'static) -> RwSignal<Vec<FileMark>> {
        let (marks, lane) = (RwSignal::default(), Lane::new());
        Effect::new(move || {
            let files = files();
            lane.run(async move {
                super::change(marks, self.add_all(&files).await?);
                Ok(())
            });
        });
        marks
    }

    /// A file that this tab holds, under the mark's name.
    pub fn get(self, mark: &FileMark) -> Option<File> {
        Some(file_of(&mark.name, self.held.read_value().get(&mark.content())?))
    }

    /// Those of the files that this tab holds.
    pub fn get_all<'a>(self, marks: impl IntoIterator<Item = &'a FileMark>) -> Vec<File> {
        marks.into_iter().filter_map(|mark| self.get(mark)).collect()
    }

    /// A file that this tab holds, or that any tab has stored.
    pub async fn recall(self, mark: &FileMark) -> Option<File> {
        if self.get(mark).is_none() {
            self.take_stored(mark).await;
        }
        self.get(mark)
    }

    /// The same for files that some work cannot do without.
    pub async fn require(self, marks: &[FileMark]) -> Result<Vec<File>, Failure> {
        let mut files = Vec::new();
        for mark in marks {
            let absent = || Failure::Message(format!("This tab does not have {}. Choose it again.", mark.name));
            files.push(self.recall(mark).await.ok_or_else(absent)?);
        }
        Ok(files)
    }

    async fn take_stored(self, mark: &FileMark) {
        if let Some(stored) = storage::load_blob(&format!("{FILES}{}", mark.content())).await {
            self.hold(mark, stored);
        }
    }

    /// Stores the files that this tab is using, and keeps other tabs from clearing them away.
    pub(super) async fn keep(self, marks: &[FileMark]) {
        let contents: Vec<String> = marks.iter().map(FileMark::content).collect();
        storage::claim(&contents).await;
        let stored = storage::keys(FILES).await;
        for (mark, content) in marks.iter().zip(&contents) {
            let (key, Some(file)) = (format!("{FILES}{content}"), self.get(mark)) else { continue };
            let latest_use = postcard::to_stdvec(&(Date::now() as u64, mark.size)).expect("numbers serialise");
            storage::store(&format!("{USES}{content}"), &latest_use).await;
            if !stored.contains(&key) && storage::store_blob(&key, &file).await {
                // The browser's copy stays readable when the original is edited or moved.
                self.take_stored(mark).await;
            }
        }
        if !marks.is_empty() {
            clear_out(MOST_BYTES).await;
        }
    }

    /// Lets go of a file that a newer one has replaced. It stays stored if another tab has it open.
    pub async fn discard(self, mark: &FileMark) {
        self.held.write_value().remove(&mark.content());
        if !storage::claimed().await.contains(&mark.content()) {
            remove(&mark.content()).await;
        }
    }

    /// Removes every stored file that no tab has open.
    pub(super) async fn forget_unused(self) {
        clear_out(0).await;
    }
}

async fn remove(content: &str) {
    storage::remove(&format!("{FILES}{content}")).await;
    storage::remove(&format!("{USES}{content}")).await;
}

/// Of the files that no tab has open, keeps the latest that fit into so many bytes.
async fn clear_out(room: u64) {
    let (claimed, mut idle) = (storage::claimed().await, Vec::new());
    for key in storage::keys(USES).await {
        let content = key[USES.len()..].to_owned();
        if !claimed.contains(&content) {
            let latest_use = storage::load(&key).await.and_then(|bytes| postcard::from_bytes(&bytes).ok());
            idle.push((latest_use.unwrap_or((0_u64, room)), content));
        }
    }
    idle.sort();
    let mut bytes = 0;
    for (rank, ((_, size), content)) in idle.into_iter().rev().enumerate() {
        bytes += size;
        if bytes >= room || rank >= MOST_FILES {
            remove(&content).await;
        }
    }
}
