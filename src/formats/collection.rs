//! Labelled meshes laid out as ModelNet is: `class/[train|test/]mesh`, under any leading folders.

use super::path::{SEPARATORS, is_litter, parts, split};
use super::{Files, MeshFile, is_mesh_name, read_mesh};
use crate::geometry::{Object, UpAxis};
use serde::{Deserialize, Serialize};

/// A part of a collection.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[derive(strum::Display, strum::EnumString, strum::VariantArray, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Split {
    /// Objects to learn from.
    Train,
    /// Objects to be scored on.
    Test,
}

/// What a mesh's place in a collection says about it.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Label {
    /// The folder that names its class.
    pub class: String,
    /// Its split, if it lies in a `train` or `test` folder.
    pub split: Option<Split>,
    /// Its file's name without the extension.
    pub name: String,
}

impl Label {
    /// Reads a path within a collection. `None` for what is no mesh, has no class folder, or was left behind by an
    /// operating system.
    ///
    /// ```
    /// use vantage::formats::{Label, Split};
    /// let label = Label::of("ModelNet10/chair/test/chair_0890.off").unwrap();
    /// assert_eq!((label.class.as_str(), label.split), ("chair", Some(Split::Test)));
    /// assert_eq!(Label::of("__MACOSX/ModelNet10/chair/test/._chair_0890.off"), None);
    /// ```
    pub fn of(path: &str) -> Option<Self> {
        let mut parts = parts(path).rev();
        let (name, _) = parts.next().filter(|_| is_mesh_path(path))?.rsplit_once('.')?;
        let folder = parts.next()?;
        let split = folder.parse().ok();
        let class = if split.is_some() { parts.next()? } else { folder };
        Some(Self { class: class.to_owned(), split, name: name.to_owned() })
    }

    /// Whether it is there to be learned from. A mesh in neither split is.
    pub fn is_training(&self) -> bool {
        self.split != Some(Split::Test)
    }
}

/// `class/[split/]name`, which tells the objects of a collection apart.
impl std::fmt::Display for Label {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self.split {
            Some(split) => write!(formatter, "{}/{split}/{}", self.class, self.name),
            None => write!(formatter, "{}/{}", self.class, self.name),
        }
    }
}

/// Whether a path names a mesh that no operating system left behind.
pub fn is_mesh_path(path: &str) -> bool {
    is_mesh_name(path) && !is_litter(path)
}

/// A mesh that takes no part.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, thiserror::Error)]
#[error("{reason}")]
pub struct Skipped {
    /// Where it lies in the collection.
    pub path: String,
    /// A sentence that names the file and the cause.
    pub reason: String,
}

/// Reads the mesh at a path, with its companion files.
pub fn load_mesh(path: &str, files: &mut dyn Files) -> Result<MeshFile, Skipped> {
    let skip = |reason: String| Skipped { path: path.to_owned(), reason };
    let bytes = files.read(path).map_err(|error| skip(error.to_string()))?;

    let mut beside = |relative: &str| files.read_within(split(path).0, relative);
    read_mesh(path, &bytes, &mut beside).map_err(|error| skip(error.to_string()))
}

/// A mesh of a collection.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Member {
    /// What it is.
    pub label: Label,
    /// Where it lies.
    pub path: String,
}

impl Member {
    /// Reads the mesh and stands it upright, along `up` or else along its format's own axis.
    pub fn load(&self, files: &mut dyn Files, up: Option<UpAxis>) -> Result<Object, Skipped> {
        let file = load_mesh(&self.path, files)?;
        Ok(Object::new(&file.mesh, up.or(file.up).unwrap_or_default()))
    }
}

/// The labelled meshes among the files of a folder or archive.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Collection {
    /// The meshes, sorted by label. No two have the same.
    pub members: Vec<Member>,
    /// Meshes that have no label of their own.
    pub skipped: Vec<Skipped>,
}

impl Collection {
    /// Sorts out a list of paths, given in any order.
    pub fn new(mut paths: Vec<String>) -> Self {
        paths.retain(|path| is_mesh_path(path));
        // An archive usually wraps everything in one folder, which is no class unless it is the only one.
        let wrapper = common_folder(&paths).len();
        let start = if paths.iter().any(|path| Label::of(&path[wrapper..]).is_some()) { wrapper } else { 0 };
        let mut labelled: Vec<_> = paths.into_iter().map(|path| (Label::of(&path[start..]), path)).collect();
        labelled.sort();

        let mut collection = Self::default();
        for (label, path) in labelled {
            let reason = match (label, collection.members.last()) {
                (None, _) => format!("{path} lies in no class's folder; move it into one."),
                (Some(label), Some(last)) if label == last.label => {
                    format!("{path} has the same class and name as {}; rename it if it is another object.", last.path)
                }
                (Some(label), _) => {
                    collection.members.push(Member { label, path });
                    continue;
                }
            };
            collection.skipped.push(Skipped { path, reason });
        }
        collection
    }
}

/// The folder that holds every path, with its closing separator.
fn common_folder(paths: &[String]) -> &str {
    let first = paths.first().map_or("", String::as_str);
    let mut folders = first.rmatch_indices(SEPARATORS).map(|(end, _)| &first[..=end]);
    folders.find(|folder| paths.iter().all(|path| path.starts_with(folder))).unwrap_or_default()
}
