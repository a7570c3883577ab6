//! Files from the button or a drop: a project, what a link has asked for, or a new object.

use super::Session;
use super::session::Question;
use crate::device;
use crate::download::bytes_of;
use leptos::prelude::*;
use std::ops::Range;
use vantage::project::{Contents, Control, FileMark, MAX_HEADER_BYTES, ProjectError, is_project_name};
use vantage::protocol::Failure;
use web_sys::{Blob, File};

fn slice(file: &File, range: Range<u64>) -> Blob {
    file.slice_with_f64_and_f64(range.start as f64, range.end as f64).expect("any range gives a slice")
}

/// Whether a file may be the one that a link names. It could have been renamed, or edited.
fn resembles(file: &File, mark: &FileMark) -> bool {
    file.name().eq_ignore_ascii_case(&mark.name) || file.size() as u64 == mark.size
}

impl Session {
    /// On a small device, large files wait for the person's consent.
    pub fn take_files(self, files: Vec<File>) {
        if device::is_too_large(files.iter().map(|file| file.size()).sum()) {
            self.oversized.set(files);
        } else {
            self.open_files(files);
        }
    }

    pub(super) fn open_files(self, files: Vec<File>) {
        self.oversized.set(Vec::new());
        let missing = match (self.question.get_untracked(), untrack(|| self.pending())) {
            (Some(Question::Missing(missing)), Some(_)) => missing,
            _ => Vec::new(),
        };
        if files.iter().any(|file| missing.iter().any(|mark| resembles(file, mark))) {
            return self.lane.run(self.supply(files, missing));
        }
        if !self.embedding.allows(Control::Open) {
            return;
        }
        if let Some(file) = files.iter().find(|file| is_project_name(&file.name())) {
            self.alert.clear();
            self.lane.run_as("Opening the project", self.read_project(file.clone()));
        } else {
            self.subject.pick_files(files);
        }
    }

    async fn supply(self, files: Vec<File>, missing: Vec<FileMark>) -> Result<(), Failure> {
        let given = self.vault.add_all(&files).await?;
        let Some(mut project) = untrack(|| self.pending()).map(|_| self.project().get_untracked()) else {
            return Ok(());
        };
        let still_missing: Vec<_> = missing.iter().filter(|mark| self.vault.get(mark).is_none()).collect();
        let mut is_of_use = still_missing.len() < missing.len();
        for mark in still_missing {
            if let Some(other) = given.iter().find(|other| other.name.eq_ignore_ascii_case(&mark.name)) {
                let name = &other.name;
                self.warning.set(Some(format!(
                    "This {name} is not the file that the link was made with, so the numbers may differ."
                )));
                project.replace_input(mark, Some(other));
                is_of_use = true;
            }
        }
        if is_of_use {
            self.restore(project, true);
        } else {
            self.subject.pick_files(files);
        }
        Ok(())
    }

    /// A bad file leaves everything in place.
    async fn read_project(self, file: File) -> Result<(), Failure> {
        let fault = |error: ProjectError| Failure::Message(format!("{} {error}", file.name()));
        let start = bytes_of(&slice(&file, 0..MAX_HEADER_BYTES)).await?;
        let Contents { project, damage, files } = Contents::read(&start, file.size() as u64).map_err(fault)?;
        for (mark, place) in files {
            if self.vault.add(mark.name.clone(), &slice(&file, place)).await? != mark {
                return Err(fault(ProjectError::Changed(mark.name)));
            }
        }
        self.warning.set(damage.map(|damage| damage.to_string()));
        self.open(project);
        Ok(())
    }
}
