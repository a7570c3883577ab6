//! The project file: a line of JSON, then the bytes of the files that it lists. A browser joins and slices such a file
//! without reading it, however large its meshes are.

use super::{Address, Damage, FileMark, Page, Project};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use strum::VariantArray;

/// What a project file's name ends in, after the dot.
pub const EXTENSION: &str = "vantage";
/// The JSON lies within so many bytes of the start.
pub const MAX_HEADER_BYTES: u64 = 1 << 20;
/// A page starts from a project file if it holds its base64 as the text of an element with this id.
pub const CARRIER_ID: &str = "vantage-project";

const FORMAT: &str = "vantage-project";
const VERSION: u32 = 1;

/// Whether a file is meant as a project, in any letter case.
pub fn is_project_name(name: &str) -> bool {
    name.rsplit_once('.').is_some_and(|(_, extension)| extension.eq_ignore_ascii_case(EXTENSION))
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    /// One for each page, and last the one for the page on show.
    #[serde(default)]
    links: Vec<String>,
    #[serde(default)]
    files: Vec<FileMark>,
}

/// Why some bytes are no project. Each message follows the file's name.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum ProjectError {
    #[error("is not a Vantage project, or its beginning is damaged. Save or copy it again.")]
    NoProject,
    #[error("is a project of version {0}, and this Vantage reads version {VERSION}. Reload the page to update.")]
    Version(u64),
    #[error("is cut short. Save or copy it again.")]
    CutShort,
    #[error("is damaged: {0} in it is not as it was saved. Save or copy it again.")]
    Changed(String),
}

/// What a project file's header says.
#[derive(Debug, Clone, PartialEq)]
pub struct Contents {
    /// The project.
    pub project: Project,
    /// What was wrong with its links, if anything.
    pub damage: Option<Damage>,
    /// Each file and where its bytes lie. Their checksums are for the caller to compare.
    pub files: Vec<(FileMark, Range<u64>)>,
}

impl Project {
    /// A project file up to the bytes of `files`, which follow in the same order.
    pub fn header(&self, files: &[FileMark]) -> String {
        let others = Page::VARIANTS.iter().copied().filter(|&page| page != self.page);
        let links = others.chain([self.page]).map(|page| self.link(page).to_string()).collect();
        let header = Header { format: FORMAT.to_owned(), version: VERSION, links, files: files.to_vec() };
        serde_json::to_string(&header).expect("it holds only text and numbers") + "\n"
    }
}

impl Contents {
    /// Reads a project file of `size` bytes from its first [`MAX_HEADER_BYTES`].
    pub fn read(start: &[u8], size: u64) -> Result<Self, ProjectError> {
        let text = start.strip_prefix("\u{feff}".as_bytes()).unwrap_or(start);
        let mut values = serde_json::Deserializer::from_slice(text).into_iter::<serde_json::Value>();
        let json = values.next().and_then(Result::ok).filter(|json| json["format"] == FORMAT);
        let json = json.ok_or(ProjectError::NoProject)?;
        if let Some(version) = json["version"].as_u64().filter(|&version| version != u64::from(VERSION)) {
            return Err(ProjectError::Version(version));
        }
        let header: Header = serde_json::from_value(json).map_err(|_| ProjectError::NoProject)?;

        // Files are counted from the end, so the JSON may be laid out anew and end in any line break.
        let header_end = (start.len() - text.len() + values.byte_offset()) as u64;
        let first = header.files.iter().try_fold(size, |end, file| end.checked_sub(file.size));
        let mut end = first.filter(|&first| first >= header_end).ok_or(ProjectError::CutShort)?;
        let place = |file: FileMark| {
            let range = end..end + file.size;
            end = range.end;
            (file, range)
        };
        let files = header.files.into_iter().map(place).collect();

        let mut project = Project::default();
        let follow = |damage: Option<Damage>, link: &String| damage.or(project.follow(&Address::parse(link)).err());
        let damage = header.links.iter().fold(None, follow);
        Ok(Self { project, damage, files })
    }
}
