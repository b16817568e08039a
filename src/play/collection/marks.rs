//! What the list of a collection shows of its unsaved changes.

use std::collections::{BTreeMap, BTreeSet};

use super::Entry;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// Each with its header as it is now.
    pub(super) edited: BTreeMap<usize, Entry>,
    pub(super) deleted: BTreeSet<usize>,
    /// Edited games that the file no longer has as they were.
    pub(super) unplaced: usize,
}

impl Marks {
    pub fn is_edited(&self, index: usize) -> bool {
        self.edited.contains_key(&index)
    }

    pub fn is_deleted(&self, index: usize) -> bool {
        self.deleted.contains(&index)
    }

    /// How many games have a change.
    pub fn count(&self) -> usize {
        let only_edited = self.edited.keys().filter(|&&index| !self.is_deleted(index));
        only_edited.count() + self.deleted.len() + self.unplaced
    }
}
