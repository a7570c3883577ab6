//! What the Learn page tells a [`Classroom`](super::Classroom), and what it is told in return.

use super::coding::Job;
use super::figures::Fields;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

/// What a person does. Each is the value of a button, but for the first three.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verb {
    /// Arrives at an address.
    #[default]
    Open,
    /// Moves a control, or types code.
    Adjust,
    /// The sandbox has finished a [`Job`], and its report is the field `outcome`.
    Ran,
    /// Gives their name.
    Name,
    /// Submits an answer.
    Answer,
    /// Asks for the next hint.
    Hint,
    /// Opens the worked solution.
    Solution,
    /// Puts the solution into the figure or the editor.
    Example,
    /// Puts the starting code back.
    Reset,
    /// Saves a hand-in.
    HandIn,
    /// Goes on from a hand-in.
    Resume,
    /// Saves the Python exercise.
    Python,
    /// Saves that exercise's data.
    Arrays,
    /// Gives hand-ins to be marked.
    Mark,
    /// Has the hand-ins' code run.
    RunCode,
    /// Saves the marks.
    Csv,
}

/// One thing that a person does.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Action {
    /// What.
    pub verb: Verb,
    /// The address's fragment.
    pub address: String,
    /// The id of the form in which it is done.
    pub block: String,
    /// That form's fields.
    pub fields: Fields,
    /// The paths of the files that come with it.
    pub paths: Vec<String>,
    /// The page's `data-student`, which shows whether another tab has changed the name since.
    pub student: String,
}

/// What the page has to do in return.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Reaction {
    /// Files of the site to [supply](super::Classroom::supply), before the same action is tried again.
    pub missing: Vec<String>,
    /// New HTML for the elements with these ids.
    pub patches: Vec<(String, String)>,
    /// The progress to keep, if it has changed.
    pub progress: Option<String>,
    /// Whether the progress that was given could not be read, and should be put aside before it is replaced.
    pub unreadable: bool,
    /// A file's name and bytes, to be saved.
    pub download: Option<(String, ByteBuf)>,
    /// Code to run in the sandbox. Only [`Verb::Answer`] and [`Verb::RunCode`] start one.
    pub job: Option<Job>,
}

impl Reaction {
    pub(super) fn patch(id: &str, html: String) -> Self {
        Self { patches: vec![(id.to_owned(), html)], ..Self::default() }
    }

    pub(super) fn download(name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { download: Some((name.to_owned(), ByteBuf::from(bytes))), ..Self::default() }
    }
}
