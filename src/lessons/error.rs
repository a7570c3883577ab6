//! Why a lesson cannot be shown.

/// A fault in a lesson's files, or a file that has yet to be fetched.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum LessonError {
    /// This file of the site is needed first.
    #[error("{0} has not been loaded")]
    Missing(String),
    /// Something for a lesson's author to mend.
    #[error("{0}")]
    Fault(String),
}

impl LessonError {
    /// Says where a fault lies.
    pub(super) fn at(self, place: &str) -> Self {
        match self {
            Self::Fault(cause) => Self::Fault(format!("{place}: {cause}")),
            missing => missing,
        }
    }
}

pub(super) type Result<T> = std::result::Result<T, LessonError>;

pub(super) fn fault(cause: impl Into<String>) -> LessonError {
    LessonError::Fault(cause.into())
}

/// The entry of a table that an author has named, or a fault that lists the names on offer.
pub(super) fn named<T: Copy>(table: &[(&str, T)], name: &str, what: &str) -> Result<T> {
    table.iter().find(|entry| entry.0 == name).map(|entry| entry.1).ok_or_else(|| {
        let names: Vec<_> = table.iter().map(|entry| entry.0).collect();
        fault(format!("there is no {what} \"{name}\"; use one of {}", names.join(", ")))
    })
}
