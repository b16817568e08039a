//! What Undo and Redo keep of an annotator's edits.

use crate::game::{NodeId, Record};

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
