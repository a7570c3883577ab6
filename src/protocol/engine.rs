//! What a worker remembers between calls.

use crate::geometry::{Object, ViewSphere};
use crate::planning::{Analysis, Measures, capture};
use crate::recognition::Recogniser;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::ops::Range;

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

pub(super) struct Held {
    pub object: Object,
    measures: BTreeMap<usize, Measures>,
}

impl Held {
    /// The measures of a view of the sphere. They are kept, so that new weights or a new seed need few renders.
    pub fn measures(&mut self, view: usize) -> Measures {
        let measure = || Analysis::new(capture(&self.object, ViewSphere::viewpoint(view))).measures;
        *self.measures.entry(view).or_insert_with(measure)
    }
}

/// A worker's state.
#[derive(Default)]
pub struct Engine {
    objects: BTreeMap<ObjectId, Held>,
    newest: ObjectId,
    pub(super) recogniser: Option<Recogniser>,
}

impl Engine {
    /// Holds a new object, and forgets all others but `keep`.
    pub(super) fn hold(&mut self, object: Object, keep: Option<ObjectId>) -> ObjectId {
        self.objects.retain(|&id, _| Some(id) == keep);
        self.newest.0 += 1;
        self.objects.insert(self.newest, Held { object, measures: BTreeMap::new() });
        self.newest
    }

    pub(super) fn object(&self, id: ObjectId) -> Result<&Object, Failure> {
        Ok(&self.objects.get(&id).ok_or(Failure::Superseded)?.object)
    }

    pub(super) fn held(&mut self, id: ObjectId) -> Result<&mut Held, Failure> {
        self.objects.get_mut(&id).ok_or(Failure::Superseded)
    }

    pub(super) fn recogniser(&self) -> Result<&Recogniser, Failure> {
        self.recogniser.as_ref().ok_or_else(|| Failure::Message("No view library is loaded.".into()))
    }
}
