//! The calls that made a worker's state, so that a new worker can take over from one that crashed.

use super::ObjectId;

/// What a call that succeeds leaves behind in its worker.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Trace {
    /// Nothing that a later call needs.
    Nothing,
    /// Something of this name, in place of what had the name before.
    Replaces(&'static str),
    /// A step that builds on the steps before it.
    Adds,
    /// An object, in place of all others but `keep`.
    Object {
        /// Its name in later calls.
        id: ObjectId,
        /// The one that stays.
        keep: Option<ObjectId>,
    },
}

/// The fewest calls that bring a new worker to the same state, in the order in which to repeat them.
///
/// ```
/// use vantage::protocol::{Journal, Trace};
/// let mut journal = Journal::default();
/// journal.record(Trace::Replaces("model"), "load one");
/// journal.record(Trace::Nothing, "look");
/// journal.record(Trace::Replaces("model"), "load another");
/// assert!(journal.calls().eq(&["load another"]));
/// ```
pub struct Journal<T>(Vec<(Trace, T)>);

impl<T> Default for Journal<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Journal<T> {
    /// Notes a call that has succeeded.
    pub fn record(&mut self, trace: Trace, call: T) {
        match trace {
            Trace::Nothing => return,
            Trace::Adds => {}
            Trace::Replaces(_) => self.0.retain(|old| old.0 != trace),
            Trace::Object { keep, .. } => {
                self.0.retain(|old| !matches!(old.0, Trace::Object { id, .. } if Some(id) != keep))
            }
        }
        self.0.push((trace, call));
    }

    /// What to repeat.
    pub fn calls(&self) -> impl Iterator<Item = &T> {
        self.0.iter().map(|(_, call)| call)
    }

    /// Gives up the call at a place in [`Self::calls`], which cannot be repeated.
    pub fn forget(&mut self, place: usize) {
        self.0.remove(place);
    }
}
