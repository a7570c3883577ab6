//! Remembering what the engine has computed.

use std::cell::RefCell;
use std::collections::HashMap;
use std::hash::Hash;

/// Values that are computed once for each key.
pub(super) struct Memo<K, V>(RefCell<HashMap<K, V>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    pub fn get(&self, key: K, compute: impl FnOnce() -> V) -> V {
        self.0.borrow_mut().entry(key).or_insert_with(compute).clone()
    }
}
