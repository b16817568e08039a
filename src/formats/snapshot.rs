//! All that is on the board at one time: what the autosave and a recent game bring back.

use super::{Format, Origin};
use crate::{
    game::Record,
    rules::{Piece, Position},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub record: Record,
    pub origin: Origin,
    pub set_up: Option<SetUpHistory>,
}

/// A position that is being set up, with the steps that Undo and Redo go through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SetUpHistory {
    pub earlier: Vec<Position>,
    pub position: Position,
    /// The next to be redone is last.
    pub undone: Vec<Position>,
    /// The piece that a click places; `None` removes.
    pub brush: Option<Piece>,
}

impl SetUpHistory {
    pub const MOST_STEPS: usize = 200;
}

impl From<Record> for Snapshot {
    fn from(record: Record) -> Self {
        Self {
            record,
            origin: Origin::default(),
            set_up: None,
        }
    }
}

impl Snapshot {
    /// Whether someone has changed the position that is being set up.
    fn has_set_up(&self) -> bool {
        let changed = |steps: &SetUpHistory| !steps.earlier.is_empty() || !steps.undone.is_empty();
        self.set_up.as_ref().is_some_and(changed)
    }

    /// Nothing has happened here that is worth keeping.
    pub fn is_untouched(&self) -> bool {
        self.record.is_untouched() && !self.has_set_up()
    }

    /// A file holds all of it. Undo and Redo only move about in that.
    pub fn is_saved(&self) -> bool {
        self.origin.file.is_some() && self.is_unchanged()
    }

    /// It is as it was read, pasted or saved.
    pub fn is_unchanged(&self) -> bool {
        let (game, origin) = (&self.record.game, &self.origin);
        // PDN leaves out live moves that were undone, which Redo can still bring back.
        let holds_undone = origin.file.as_deref().map(Format::for_saving) == Some(Format::Kpr)
            && origin.place.is_none();
        let is_held = |saved: usize| holds_undone || game.events() <= saved.max(game.recorded());
        origin.saved_events.is_some_and(is_held) && !self.has_set_up()
    }
}
