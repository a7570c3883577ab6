//! What a worker remembers between calls.

use super::capture::Recorded;
use super::{Judge, ModelSummary};
use crate::detection::{Network, Trial};
use crate::formats::{FileError, read_if_within_limit};
use crate::geometry::Object;
use crate::planning::{Criterion, Recording, Rig, Simulator};
use crate::recognition::Recogniser;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering};

/// The files that came with a call, by their place in its list.
pub trait Attachments {
    /// A file's length in bytes.
    fn size(&self, file: usize) -> u64;

    /// Some of a file's bytes.
    fn read(&self, file: usize, range: Range<u64>) -> std::io::Result<Vec<u8>>;

    /// A whole file.
    fn read_all(&self, file: usize) -> std::io::Result<Vec<u8>> {
        self.read(file, 0..self.size(file))
    }

    /// A whole file that the person chose, unless it is past the limit. Messages call it `name`.
    fn read_named(&self, file: usize, name: &str) -> Result<Vec<u8>, FileError> {
        read_if_within_limit(name, self.size(file), || self.read_all(file))
    }
}

/// Why a call has no reply.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub enum Failure {
    /// The object that it names has been replaced, so nobody waits for the answer.
    Superseded,
    /// Something for the person to read.
    Message(String),
}

impl<E: std::error::Error> From<E> for Failure {
    fn from(error: E) -> Self {
        Self::Message(error.to_string())
    }
}

/// Names an object that a worker holds.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ObjectId(u32);

impl ObjectId {
    /// A name that no object has had. The page gives it, so that it still holds in a worker's successor.
    pub fn fresh() -> Self {
        static NEXT: AtomicU32 = AtomicU32::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

/// A worker's state.
#[derive(Default)]
pub struct Engine {
    objects: BTreeMap<ObjectId, Simulator>,
    /// The frames of those objects that come from a capture.
    pub(super) captures: BTreeMap<ObjectId, Recorded>,
    learned: OnceCell<Recogniser>,
    judges: BTreeMap<Judge, Recogniser>,
    pub(super) network: Option<Network>,
    pub(super) trial: Option<Trial>,
    pub(super) classroom: crate::lessons::Classroom,
    pub(super) study: super::study::Study,
    pub(super) olive_study: super::olive_study::OliveStudy,
}

impl Engine {
    /// Holds a new object, and forgets all others but `keep`.
    pub(super) fn hold(&mut self, id: ObjectId, object: Object, keep: Option<ObjectId>) {
        self.captures.retain(|&old, _| Some(old) == keep);
        self.objects.retain(|&old, _| Some(old) == keep);
        self.objects.insert(id, Simulator::alone(object));
    }

    pub(super) fn simulator(&self, id: ObjectId) -> Result<&Simulator, Failure> {
        self.objects.get(&id).ok_or(Failure::Superseded)
    }

    pub(super) fn rig(&mut self, id: ObjectId, criterion: Criterion) -> Result<impl Rig, Failure> {
        Ok(self.objects.get_mut(&id).ok_or(Failure::Superseded)?.rig(criterion, self.network.as_ref()))
    }

    /// `None` for an object that comes from no capture.
    pub(super) fn recording(&self, id: ObjectId, criterion: Criterion) -> Option<Recording<'_>> {
        let Recorded { views, is_posed } = self.captures.get(&id)?;
        Some(Recording {
            views: views.iter().collect(),
            is_posed: *is_posed,
            criterion,
            network: self.network.as_ref(),
        })
    }

    pub(super) fn network(&self) -> Result<&Network, Failure> {
        self.network.as_ref().ok_or_else(|| Failure::Message("The detector is not loaded.".into()))
    }

    pub(super) fn trial(&self) -> Result<&Trial, Failure> {
        self.trial.as_ref().ok_or(Failure::Superseded)
    }

    pub(super) fn recogniser(&self, judge: Judge) -> Result<&Recogniser, Failure> {
        if judge == Judge::Learned {
            return Ok(self.learned.get_or_init(Recogniser::shipped));
        }
        self.judges.get(&judge).ok_or_else(|| Failure::Message("No library is loaded.".into()))
    }

    /// Holds a model under a judge's name, in place of any other.
    pub(super) fn appoint(&mut self, judge: Judge, recogniser: Recogniser) -> ModelSummary {
        let summary = ModelSummary::new(judge, &recogniser);
        self.judges.insert(judge, recogniser);
        summary
    }
}
