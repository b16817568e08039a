//! What Undo and Redo keep of an annotator's edits.

use std::{collections::HashMap, path::PathBuf};

use crate::{
    formats::{Fingerprint, Origin, pdn},
    game::{NodeId, Record},
};

/// The record on the other side of one edit. It shares all that the edit did not change.
#[derive(Debug)]
pub struct UndoStep {
    pub record: Record,
    pub shown: NodeId,
    /// As in its origin.
    pub saved_events: Option<usize>,
    /// As in its local state.
    pub studied_events: Option<usize>,
    /// The length of the log on this side. Moves that were undone or redone since come first.
    pub reached_from: usize,
}

/// The next to come back is last.
#[derive(Debug, Default)]
pub struct UndoStack(Vec<UndoStep>);

impl UndoStack {
    pub fn push(&mut self, step: UndoStep) {
        self.0.push(step);
    }

    pub fn has_next(&self, events: usize) -> bool {
        self.0
            .last()
            .is_some_and(|step| step.reached_from == events)
    }

    pub fn take_next(&mut self, events: usize) -> Option<UndoStep> {
        self.has_next(events).then(|| self.0.pop())?
    }

    /// The file holds none of them any more.
    pub fn forget_saving(&mut self) {
        self.0.iter_mut().for_each(|step| step.saved_events = None);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDirection {
    Back,
    Forward,
}

/// The edits of a collection's games that are off the board, so that Undo goes on upon return.
#[derive(Debug, Default)]
pub struct ParkedEdits(HashMap<(PathBuf, Fingerprint), (Record, [UndoStack; 2])>);

impl ParkedEdits {
    pub fn park(&mut self, origin: &Origin, record: &Record, edits: [UndoStack; 2]) {
        if let Some(key) = key(origin).filter(|_| edits.iter().any(|way| !way.0.is_empty())) {
            self.0.insert(key, (record.clone(), edits));
        }
    }

    /// Nothing, unless the game has come back just as it left.
    pub fn take(&mut self, origin: &Origin, record: &Record) -> [UndoStack; 2] {
        let parked = key(origin).and_then(|key| self.0.remove(&key));
        let same = parked.filter(|(left, _)| pdn::write(left) == pdn::write(record));
        same.map(|(_, edits)| edits).unwrap_or_default()
    }
}

fn key(origin: &Origin) -> Option<(PathBuf, Fingerprint)> {
    Some((origin.file.clone()?, origin.place?.text))
}
