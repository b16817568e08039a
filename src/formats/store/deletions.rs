//! The games that are to leave their collections at the next Save.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::formats::Place;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Deletions {
    /// By the path of the collection.
    files: BTreeMap<String, Vec<Place>>,
}

#[derive(Clone, Debug)]
pub enum DeletionChange {
    Mark(PathBuf, Vec<Place>),
    Unmark(PathBuf, Vec<Place>),
}

impl Deletions {
    pub fn of(&self, file: &Path) -> &[Place] {
        let places = self.files.get(&*file.to_string_lossy());
        places.map_or(&[], Vec::as_slice)
    }
}

impl SharedFile for Deletions {
    const NAME: &str = "deletions";
    const VERSION: u64 = 1;
    type Change = DeletionChange;

    fn apply(&mut self, change: &DeletionChange) {
        let (DeletionChange::Mark(file, places) | DeletionChange::Unmark(file, places)) = change;
        let marked = self.files.entry(file.to_string_lossy().into()).or_default();
        let named: std::collections::HashSet<_> = places.iter().collect();
        marked.retain(|place| !named.contains(place));
        if matches!(change, DeletionChange::Mark(..)) {
            marked.extend(places);
        }
        self.files.retain(|_, marked| !marked.is_empty());
    }
}
