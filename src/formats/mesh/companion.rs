//! The files that a mesh names, kept to its own folder tree.

use super::error::{MeshProblem, excerpt};

/// Fetches a file by its path from the mesh's folder.
pub type Beside<'a> = &'a mut dyn FnMut(&str) -> Option<Vec<u8>>;

pub fn fetch(path: &str, beside: Beside) -> Result<Vec<u8>, MeshProblem> {
    let parts: Vec<&str> = path.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    // The colon covers both URL schemes and Windows drives.
    if path.starts_with(['/', '\\']) || path.contains(':') || parts.contains(&"..") {
        return Err(MeshProblem::OutsideFolder(excerpt(path, 100)));
    }
    beside(&parts.join("/")).ok_or_else(|| MeshProblem::MissingCompanion(excerpt(path, 100)))
}
