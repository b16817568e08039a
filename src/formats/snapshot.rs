//! All that is on the board at one time: what the autosave and an entry of My Games bring back.

use std::path::Path;

use super::{Format, Meeting, Origin};
use crate::{
    game::Record,
    rules::{Piece, Position},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub record: Record,
    pub origin: Origin,
    pub set_up: Option<SetUpHistory>,
    pub local: LocalState,
}

/// What has been done with a game on this computer.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LocalState {
    /// It has been played or edited here, and not only looked at.
    pub is_changed: bool,
    /// Once it has been studied, Undo takes back edits and leaves so many events alone.
    pub studied_events: Option<usize>,
    pub entry: Option<EntryName>,
    /// It is played with someone at another computer.
    pub meeting: Option<Meeting>,
}

/// The name of a game's file in My Games.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntryName(String);

impl EntryName {
    /// `None` unless it names a `.kpr` file, and no folder.
    pub fn new(name: &str) -> Option<Self> {
        let is_plain = !name.starts_with('.') && !name.contains(['/', '\0']);
        (is_plain && Format::of(Path::new(name)) == Some(Format::Kpr)).then(|| Self(name.into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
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
            local: LocalState {
                is_changed: record.game.has_begun(),
                ..LocalState::default()
            },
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

    /// Whether it belongs in My Games.
    pub fn is_worth_keeping(&self) -> bool {
        let has_content = !self.record.is_untouched()
            || self.origin.place.is_some()
            || self.local.meeting.is_some();
        self.local.is_changed && has_content || self.has_set_up()
    }

    /// It is a game of a collection, with changes that the file does not hold yet.
    pub fn is_unsaved_edit(&self) -> bool {
        self.local.is_changed
            && self.origin.place.is_some()
            && !self.origin.holds(&self.record.game)
    }

    /// A file holds all of it. Undo and Redo only move about in that.
    pub fn is_saved(&self) -> bool {
        self.origin.file.is_some() && self.is_unchanged() && !self.has_set_up()
    }

    /// The game is as it was read, pasted or saved.
    pub fn is_unchanged(&self) -> bool {
        let (game, origin) = (&self.record.game, &self.origin);
        // PDN leaves out live moves that were undone, which Redo can still bring back.
        let holds_undone = origin.file.as_deref().map(Format::for_saving) == Some(Format::Kpr)
            && origin.place.is_none();
        let is_held = |saved: usize| holds_undone || game.events() <= saved.max(game.recorded());
        origin.saved_events.is_some_and(is_held)
    }
}
