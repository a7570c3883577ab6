//! The objects of a study, and what has been computed about each.

use super::describe::Description;
use super::{Capture, Gallery, Protocol, Settings, StudyError};
use crate::formats::{Collection, Label, Member, Skipped, Split};
use crate::geometry::UpAxis;
use crate::observation::Library;

#[derive(Clone)]
pub(super) struct Subject {
    pub member: Member,
    pub descriptions: Vec<Description>,
    /// The places of its duplicates in the roster.
    pub duplicates: Vec<u32>,
}

impl Subject {
    pub fn codes(&self, capture: Capture) -> Option<&[u8]> {
        self.descriptions.iter().find(|description| description.capture == capture).map(|found| found.codes.as_slice())
    }
}

/// What a study runs on: meshes, or descriptors computed earlier.
#[derive(Clone)]
pub struct Roster {
    pub(super) name: String,
    /// Sorted by label.
    pub(super) subjects: Vec<Subject>,
    pub(super) skipped: Vec<Skipped>,
    pub(super) up: Option<UpAxis>,
    pub(super) has_meshes: bool,
}

impl Roster {
    /// The meshes of a collection called `name`, with `up` overriding their formats' up axes.
    pub fn of_meshes(name: &str, collection: Collection, up: Option<UpAxis>) -> Self {
        let subject = |member| Subject { member, descriptions: Vec::new(), duplicates: Vec::new() };
        let subjects = collection.members.into_iter().map(subject).collect();
        Self { name: name.to_owned(), subjects, skipped: collection.skipped, up, has_meshes: true }
    }

    /// The objects of a training and a test library. Results are those that their meshes would give.
    pub fn of_libraries(name: &str, train: Library, test: Library) -> Self {
        let mut subjects = Vec::new();
        for (split, library) in [(Split::Train, train), (Split::Test, test)] {
            let capture = Capture { setup: library.setup, ..Capture::default() };
            subjects.extend(library.objects.into_iter().map(|entry| {
                let label = Label { class: library.classes[entry.class].clone(), split: Some(split), name: entry.name };
                let descriptions = vec![Description { capture, codes: entry.codes }];
                Subject { member: Member { label, path: String::new() }, descriptions, duplicates: Vec::new() }
            }));
        }
        subjects.sort_by(|a, b| a.member.cmp(&b.member));
        Self { name: name.to_owned(), subjects, skipped: Vec::new(), up: None, has_meshes: false }
    }

    pub(super) fn labels(&self) -> Vec<&Label> {
        self.subjects.iter().map(|subject| &subject.member.label).collect()
    }

    /// The classes' names, sorted, and each object's place among them.
    pub(super) fn classes(&self) -> (Vec<String>, Vec<usize>) {
        let mut names: Vec<String> = Vec::new();
        let places = self.labels().into_iter().map(|label| {
            if names.last() != Some(&label.class) {
                names.push(label.class.clone());
            }
            names.len() - 1
        });
        let places = places.collect();
        (names, places)
    }

    /// The queries and the library's objects, neither empty. The learned model needs no library, but
    /// who is held out for validation depends on which of all the meshes can be read.
    pub(super) fn divide(
        &self,
        Settings { protocol, learned, .. }: Settings,
    ) -> Result<(Vec<usize>, Vec<usize>), StudyError> {
        if self.subjects.len() < 2 {
            let first_skipped = self.skipped.first().map(|skipped| skipped.reason.clone());
            return Err(StudyError::TooFewMeshes { first_skipped });
        }
        let (queries, mut library) = protocol.divide(&self.labels());
        library.retain(|_| !learned || protocol == Protocol::Validation);
        if queries.is_empty() || (library.is_empty() && !learned) {
            Err(StudyError::EmptySplit(protocol))
        } else {
            Ok((queries, library))
        }
    }

    /// The given objects' descriptors, as `codes` finds them.
    pub(super) fn gallery<'a>(
        &self,
        objects: &[usize],
        viewpoints: usize,
        codes: impl Fn(usize) -> &'a [u8],
    ) -> Gallery {
        let (names, classes) = self.classes();
        let members = objects.iter().map(|&object| classes[object]).collect();
        let codes = objects.iter().map(|&object| codes(object)).collect::<Vec<_>>().concat();
        Gallery { classes: names.len(), viewpoints, members, codes }
    }

    /// The name, the size, and a checksum of the labels that tells two editions of a data set apart.
    pub(super) fn description(&self) -> String {
        let labels: String = self.labels().iter().map(|label| format!("{label}\n")).collect();
        let (objects, classes, checksum) =
            (self.subjects.len(), self.classes().0.len(), crc32fast::hash(labels.as_bytes()));
        format!("{}, {objects} objects in {classes} classes, names' CRC-32 {checksum:08x}", self.name)
    }
}
