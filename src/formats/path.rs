//! Paths within a folder or archive. They are text, with either system's separator wherever Vantage runs.

pub(super) const SEPARATORS: [char; 2] = ['/', '\\'];

/// The folder, with its closing separator, and the file's name.
pub(super) fn split(path: &str) -> (&str, &str) {
    path.split_at(path.rfind(SEPARATORS).map_or(0, |separator| separator + 1))
}

/// The file's name without its extension.
///
/// ```
/// assert_eq!(vantage::formats::stem(r"parts\gear.v2.stl"), "gear.v2");
/// ```
pub fn stem(path: &str) -> &str {
    let name = split(path).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What follows the last dot, in lower case.
pub(super) fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// The folders' names, and then the file's.
pub(super) fn parts(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.split(SEPARATORS).filter(|part| !["", "."].contains(part))
}

/// Whether an operating system left the file behind.
pub(super) fn is_litter(path: &str) -> bool {
    parts(path).any(|part| part.starts_with('.') || part == "__MACOSX")
}
