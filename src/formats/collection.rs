//! Labelled meshes laid out as ModelNet is: `class/[train|test/]mesh`, under any leading folders.

use super::is_mesh_name;
use serde::{Deserialize, Serialize};

/// A part of a collection.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::Display, strum::EnumString,
)]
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
        let mut parts = path.rsplit(['/', '\\']).filter(|part| !["", "."].contains(part));
        if parts.clone().any(|part| part.starts_with('.') || part == "__MACOSX") {
            return None;
        }
        let (name, _) = parts.next().filter(|file| is_mesh_name(file))?.rsplit_once('.')?;
        let folder = parts.next()?;
        let split = folder.parse().ok();
        let class = if split.is_some() { parts.next()? } else { folder };
        Some(Self { class: class.to_owned(), split, name: name.to_owned() })
    }
}
