//! What Undo and Redo keep of an annotator's edits.

use std::collections::VecDeque;

use crate::game::{NodeId, Record};

/// The oldest states go once all together hold so many events, which is about 150 MB.
const MOST_EVENTS: usize = 600_000;

/// The record on the other side of one edit.
#[derive(Debug)]
pub struct UndoStep {
    pub record: Record,
    pub shown: NodeId,
    /// As in its origin.
    pub saved_events: Option<usize>,
    /// The length of the log on this side. Moves that were undone or redone since come first.
    pub reached_from: usize,
}

/// The next to come back is last.
#[derive(Debug, Default)]
pub struct UndoStack(VecDeque<UndoStep>);

impl UndoStack {
    pub fn push(&mut self, state: UndoStep) {
        let size = |state: &UndoStep| state.record.game.tree().events();
        self.0.push_back(state);
        while self.0.len() > 1 && self.0.iter().map(size).sum::<usize>() > MOST_EVENTS {
            self.0.pop_front();
        }
    }

    pub fn has_next(&self, events: usize) -> bool {
        self.0
            .back()
            .is_some_and(|state| state.reached_from == events)
    }

    pub fn take_next(&mut self, events: usize) -> Option<UndoStep> {
        self.has_next(events).then(|| self.0.pop_back())?
    }

    /// The file holds none of them any more.
    pub fn forget_saving(&mut self) {
        self.0
            .iter_mut()
            .for_each(|state| state.saved_events = None);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UndoDirection {
    Back,
    Forward,
}
