//! A folder or zip archive that the person has given to the page. It is always a call's first attachment.

use super::{Attachments, Call, Engine, Failure};
use crate::formats::{Archive, Collection, FileError, Files, Member, read_if_within_limit};
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

/// The least that is read at once. A browser's reads are few and large, and a zip reader's many and small.
const BLOCK: u64 = 1 << 18;

/// What the attachment holds.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Layout {
    /// A zip archive.
    Zip,
    /// A folder's files one after another: the bytes of each path.
    Folder(BTreeMap<String, Range<u64>>),
}

impl Default for Layout {
    fn default() -> Self {
        Self::Folder(BTreeMap::new())
    }
}

impl Layout {
    pub(super) fn paths(&self, files: &dyn Attachments) -> Result<Vec<String>, Failure> {
        Ok(match self {
            Self::Zip => Archive::new(Blocks::new(files, 0))?.paths(),
            Self::Folder(ranges) => ranges.keys().cloned().collect(),
        })
    }

    pub(super) fn list(&self, files: &dyn Attachments) -> Result<Collection, Failure> {
        Ok(Collection::new(self.paths(files)?))
    }

    pub(super) fn open<'a>(&'a self, files: &'a dyn Attachments) -> Result<Box<dyn Files + 'a>, Failure> {
        Ok(match self {
            Self::Zip => Box::new(Archive::new(Blocks::new(files, 0))?),
            Self::Folder(ranges) => Box::new(Folder { ranges, files }),
        })
    }
}

struct Folder<'a> {
    ranges: &'a BTreeMap<String, Range<u64>>,
    files: &'a dyn Attachments,
}

impl Files for Folder<'_> {
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
        let range = self.ranges.get(path).ok_or_else(|| FileError::unreadable(path, "there is no such file"))?;
        read_if_within_limit(path, range.end - range.start, || self.files.read(0, range.clone()))
    }
}

/// An attachment as a stream. Unlike a `BufReader`, it keeps its block across a seek.
pub(super) struct Blocks<'a> {
    files: &'a dyn Attachments,
    file: usize,
    position: u64,
    held: Range<u64>,
    block: Vec<u8>,
}

impl<'a> Blocks<'a> {
    pub(super) fn new(files: &'a dyn Attachments, file: usize) -> Self {
        Self { files, file, position: 0, held: 0..0, block: Vec::new() }
    }
}

impl Read for Blocks<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        if !self.held.contains(&self.position) {
            let wanted = self.position..self.position.saturating_add(BLOCK).min(self.files.size(self.file));
            self.block = if wanted.is_empty() { Vec::new() } else { self.files.read(self.file, wanted)? };
            self.held = self.position..self.position + self.block.len() as u64;
        }
        let count = (&self.block[(self.position - self.held.start) as usize..]).read(into)?;
        self.position += count as u64;
        Ok(count)
    }
}

impl Seek for Blocks<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.files.size(self.file).checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Finds the labelled meshes.
#[derive(Serialize, Deserialize)]
pub struct List(pub Layout);

/// A collection's meshes, of which there is at least one.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Listed(pub Vec<Member>);

impl Call for List {
    type Reply = Listed;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<Listed, Failure> {
        let members = self.0.list(files)?.members;
        let none = || Failure::Message("it has no meshes laid out as class/[train|test/]mesh".to_owned());
        if members.is_empty() { Err(none()) } else { Ok(Listed(members)) }
    }
}

/// Takes a mesh out, with the files that it refers to.
#[derive(Serialize, Deserialize)]
pub struct Extract(pub Layout, pub Member);

impl Call for Extract {
    /// Each file's path and bytes.
    type Reply = Vec<(String, ByteBuf)>;

    fn answer(self, _: &mut Engine, files: &dyn Attachments) -> Result<Self::Reply, Failure> {
        struct Copying<'a>(Box<dyn Files + 'a>, Vec<(String, ByteBuf)>);
        impl Files for Copying<'_> {
            fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError> {
                self.0.read(path).inspect(|bytes| self.1.push((path.to_owned(), bytes.clone().into())))
            }
        }
        let mut copying = Copying(self.0.open(files)?, Vec::new());
        self.1.load(&mut copying, None).map_err(|skipped| Failure::Message(skipped.reason))?;
        Ok(copying.1)
    }
}
