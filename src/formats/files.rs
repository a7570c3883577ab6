//! Where bytes come from, and the limit on how many.

/// The size of the largest file that is read, packed or not.
pub const MAX_FILE_BYTES: u64 = 1_000_000_000;

/// Why a file gave no bytes.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum FileError {
    /// The folder or archive refused.
    #[error("cannot read {path}: {cause}")]
    Unreadable {
        /// The file.
        path: String,
        /// What the folder or archive said.
        cause: String,
    },
    /// It is longer than [`MAX_FILE_BYTES`].
    #[error("{0} is larger than the limit of {limit} MB; simplify or split it", limit = MAX_FILE_BYTES / 1_000_000)]
    TooLarge(String),
}

impl FileError {
    /// [`Self::Unreadable`] from any cause.
    pub fn unreadable(path: &str, cause: impl ToString) -> Self {
        Self::Unreadable { path: path.to_owned(), cause: cause.to_string() }
    }
}

/// Calls `read` for the file at `path`, unless its `size` is past the limit.
pub fn read_if_within_limit(
    path: &str,
    size: u64,
    read: impl FnOnce() -> std::io::Result<Vec<u8>>,
) -> Result<Vec<u8>, FileError> {
    if size > MAX_FILE_BYTES {
        return Err(FileError::TooLarge(path.to_owned()));
    }
    read().map_err(|error| FileError::unreadable(path, error))
}

/// A folder or an archive.
pub trait Files {
    /// The contents of the file at a path within it.
    fn read(&mut self, path: &str) -> Result<Vec<u8>, FileError>;

    /// A file that a mesh in `folder` names. The folder is empty or ends in a separator.
    fn read_within(&mut self, folder: &str, relative: &str) -> Option<Vec<u8>> {
        self.read(&format!("{folder}{relative}")).ok()
    }
}
