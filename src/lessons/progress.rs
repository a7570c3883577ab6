//! What students have done: kept in their browser, and handed in as a file.

use crate::random::{Generator, generator};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

const VERSION: u32 = 1;

/// Who is asked. The class's name is its seed.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Student {
    /// From the class link; empty for someone who learns alone.
    pub class: String,
    /// As they typed it.
    pub name: String,
}

/// A name without the differences of case and spacing that creep in when it is typed again.
pub(super) fn folded(name: &str) -> String {
    tidied(name).to_lowercase()
}

/// A name as it is shown: on one line, with single spaces.
pub(super) fn tidied(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

impl Student {
    /// The most characters in a student's or a class's name.
    pub const LONGEST_NAME: usize = 100;

    /// The source of one exercise's numbers.
    pub(super) fn generator(&self, exercise: &str) -> Generator {
        let [class, name] = [&self.class, &self.name].map(|text| u64::from(crc32fast::hash(folded(text).as_bytes())));
        generator(class << 32 | name, exercise)
    }

    pub(super) fn is(&self, other: &Self) -> bool {
        folded(&self.class) == folded(&other.class) && folded(&self.name) == folded(&other.name)
    }
}

/// The work on one exercise or prediction.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Work {
    /// The latest right answer or, without one, the latest answer.
    pub answer: String,
    /// Code that is being written.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub draft: String,
    /// How the student's own browser marked it. A teacher's table does not rely on this.
    pub right: bool,
    /// Answers given up to the first right one.
    pub tries: u32,
    pub hints: u32,
    /// Whether the solution was opened before a right answer was given.
    pub peeked: bool,
}

impl Work {
    pub fn record(&mut self, answer: &str, right: bool) {
        self.tries = self.tries.saturating_add(u32::from(!self.right));
        if right || !self.right {
            (self.answer, self.right) = (answer.to_owned(), right);
        }
    }

    /// Whether it earns a mark.
    pub fn counts(&self) -> bool {
        self.right && !self.peeked
    }
}

/// One student's work in one class, by `lesson/exercise`. A hand-in holds one.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Workbook {
    #[serde(flatten)]
    pub student: Student,
    pub work: BTreeMap<String, Work>,
}

impl Workbook {
    pub fn at(&self, id: &str) -> Work {
        self.work.get(id).cloned().unwrap_or_default()
    }

    pub fn at_mut(&mut self, id: &str) -> &mut Work {
        self.work.entry(id.to_owned()).or_default()
    }
}

/// Every workbook in a browser, so that a mistyped name or a shared computer loses nobody's work.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Progress {
    pub current: Workbook,
    others: Vec<Workbook>,
}

impl Progress {
    /// Puts the current workbook aside and takes up the student's.
    pub fn switch(&mut self, student: Student) {
        let previous = std::mem::take(&mut self.current);
        if !previous.work.is_empty() || !previous.student.name.is_empty() {
            self.others.push(previous);
        }
        if let Some(place) = self.others.iter().position(|book| book.student.is(&student)) {
            self.current = self.others.remove(place);
        }
        self.current.student = student;
    }

    /// Follows a class link, under the name last used in that class.
    pub fn join(&mut self, class: &str) {
        let mut books = std::iter::once(&self.current).chain(self.others.iter().rev());
        let known = books.find(|book| folded(&book.student.class) == folded(class));
        self.switch(Student {
            class: tidied(class),
            name: known.map(|book| book.student.name.clone()).unwrap_or_default(),
        });
    }
}

/// Why some bytes are not what they should be.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub(super) enum Unreadable {
    #[error("it is damaged, or is no hand-in")]
    Damaged,
    #[error("it has format {0}, and this Vantage reads format {VERSION}")]
    Version(u32),
}

/// Something that is kept as JSON, beside its format's name and version.
pub(super) trait Stored: Serialize + DeserializeOwned {
    const FORMAT: &str;

    fn to_json(&self) -> String {
        let stamped = Stamped { format: Self::FORMAT.to_owned(), version: VERSION, content: self };
        serde_json::to_string_pretty(&stamped).expect("every key is a string")
    }

    fn from_json(bytes: &[u8]) -> Result<Self, Unreadable> {
        // Some editors put a byte order mark in front.
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        let stamped: Stamped<serde_json::Value> = serde_json::from_slice(bytes).map_err(|_| Unreadable::Damaged)?;
        match stamped.version {
            _ if stamped.format != Self::FORMAT => Err(Unreadable::Damaged),
            VERSION => serde_json::from_value(stamped.content).map_err(|_| Unreadable::Damaged),
            other => Err(Unreadable::Version(other)),
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stamped<T> {
    format: String,
    version: u32,
    #[serde(flatten)]
    content: T,
}

impl Stored for Workbook {
    const FORMAT: &str = "vantage-hand-in";
}

impl Stored for Progress {
    const FORMAT: &str = "vantage-progress";
}
