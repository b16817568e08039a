//! The game on the board, where it came from, and whether it differs from there.

use std::path::Path;

use super::{ParkedEdits, UndoDirection, UndoStack, UndoStep};
use crate::{
    formats::{EntryName, Format, LocalState, Meeting, Origin, Snapshot},
    game::{Event, Game, NodeId, Record},
    learn::Puzzle,
    rules::{Blocked, Illegal, Rules},
};

/// Changes when the game goes on or back, or its rules change. A job for another one is outdated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PresentVersion {
    document: u64,
    node: NodeId,
    rules: Rules,
}

/// Changes with the game's content, but not with Undo and Redo of moves. It tells whether a
/// finished Save, or the answer of a dialog, still fits the game on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ContentVersion {
    document: u64,
    edits: u64,
}

impl ContentVersion {
    pub fn is_of_same_game(self, other: Self) -> bool {
        self.document == other.document
    }
}

#[derive(Debug)]
pub struct Document {
    pub(super) record: Record,
    origin: Origin,
    local: LocalState,
    /// The names are only those of the game before, and nobody has looked at them since.
    has_inherited_names: bool,
    content_version: ContentVersion,
    /// Grows with every change that the autosave must follow, but for a running clock.
    revision: u64,
    /// Someone has played, or entered a result, since `Scores` last looked.
    is_played: bool,
    /// For each way. A move ends them, unless the game has been studied.
    edits: [UndoStack; 2],
    parked_edits: ParkedEdits,
}

impl Document {
    pub fn new(snapshot: Snapshot) -> Self {
        Self {
            record: snapshot.record,
            origin: snapshot.origin,
            local: snapshot.local,
            has_inherited_names: false,
            content_version: ContentVersion {
                document: 0,
                edits: 0,
            },
            revision: 0,
            is_played: false,
            edits: Default::default(),
            parked_edits: ParkedEdits::default(),
        }
    }

    pub fn replace(&mut self, snapshot: Snapshot) {
        let (old, new) = (&self.record.names, &snapshot.record.names);
        self.has_inherited_names = snapshot.origin == Origin::default()
            && snapshot.local.entry.is_none()
            && (new == old || *new == old.clone().swapped());
        let left = std::mem::take(&mut self.edits);
        self.parked_edits.park(&self.origin, &self.record, left);
        (self.record, self.origin, self.local) = (snapshot.record, snapshot.origin, snapshot.local);
        self.content_version.document += 1;
        self.edits = self.parked_edits.take(&self.origin, &self.record);
        self.touch();
    }

    pub fn record(&self) -> &Record {
        &self.record
    }

    pub fn game(&self) -> &Game {
        &self.record.game
    }

    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// Without a position that is being set up, which its mode has.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            record: self.record.clone(),
            origin: self.origin.clone(),
            set_up: None,
            local: self.local.clone(),
        }
    }

    /// Its file in My Games.
    pub fn entry(&self) -> Option<&EntryName> {
        self.local.entry.as_ref()
    }

    pub fn set_entry(&mut self, entry: Option<EntryName>) {
        if self.local.entry != entry {
            self.local.entry = entry;
            self.touch();
        }
    }

    pub fn meeting(&self) -> Option<Meeting> {
        self.local.meeting
    }

    pub fn change_meeting(&mut self, change: impl FnOnce(&mut Meeting)) {
        let before = self.local.meeting;
        self.local.meeting.as_mut().map(change);
        if self.local.meeting != before {
            self.touch();
        }
    }

    /// A person has deleted the game's entry, which only a further change brings back.
    pub fn forget_changes(&mut self) {
        self.local.is_changed = false;
        self.touch();
    }

    /// The collection that the game is part of.
    pub fn collection(&self) -> Option<&Path> {
        self.origin.place.and(self.origin.file.as_deref())
    }

    /// Its players and its clock are those of a record, and not of the people at this board.
    fn is_opened(&self) -> bool {
        let is_unplayed_file = self.origin.file.is_some() && self.game().events() == 0;
        self.game().recorded() > 0
            || !self.record.tags.is_empty()
            || self.origin.read_only
            || is_unplayed_file
    }

    /// A record of another game for whoever is at this board.
    pub fn next_record(&self, game: Game) -> Record {
        match self.is_opened() {
            true => Record::dated_today(game),
            false => self.record.with_same_players(game),
        }
    }

    /// The change that readies an empty board for a game which is written down and not played.
    pub fn begin_score_sheet(&self) -> impl FnOnce(&mut Record) + use<> {
        let is_empty = self.game().tree().events() == 0 && !self.is_opened();
        let has_inherited_names = self.has_inherited_names;
        move |record| {
            (record.partner, record.helped) = (None, None);
            record.clock.take_if(|_| is_empty);
            if is_empty && has_inherited_names {
                record.names = Default::default();
            }
        }
    }

    pub fn confirm_names(&mut self) {
        self.has_inherited_names = false;
    }

    /// A record to work on. A family's own game is none, even when it comes from a file.
    pub fn is_for_study(&self) -> bool {
        let (game, file) = (self.game(), self.origin.file.as_deref());
        let is_own_format = file
            .and_then(Path::extension)
            .is_some_and(|kind| kind == "kpr");
        game.is_record()
            && (game.stated_result().is_some()
                || self.local.studied_events.is_some()
                || game.recorded() > 0 && !is_own_format
                || game.tree().events() > game.events() && game.undone().is_none())
    }

    /// From now on, Undo does not shorten a game that is a record.
    pub fn begin_studying(&mut self) {
        if self.game().is_record() && self.local.studied_events != Some(self.game().events()) {
            self.local.studied_events = Some(self.game().events());
            self.touch();
        }
    }

    /// So many events are beyond the reach of Undo.
    pub fn studied_events(&self) -> usize {
        self.local.studied_events.unwrap_or_default()
    }

    pub fn present_version(&self) -> PresentVersion {
        PresentVersion {
            document: self.content_version.document,
            node: self.game().present(),
            rules: self.game().rules(),
        }
    }

    pub fn content_version(&self) -> ContentVersion {
        self.content_version
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Says that something stored beside the game has changed.
    pub fn touch(&mut self) {
        self.revision += 1;
    }

    fn edited(&mut self) {
        self.content_version.edits += 1;
        self.origin.saved_events = None;
        self.touch();
    }

    /// Takes note that this version now lies in a file, unless another game has taken its place.
    pub fn saved(&mut self, content_version: ContentVersion, origin: Origin) {
        if content_version.is_of_same_game(self.content_version) {
            let saved_events = origin
                .saved_events
                .filter(|_| content_version == self.content_version);
            self.origin = Origin {
                saved_events,
                ..origin
            };
            self.edits.iter_mut().for_each(UndoStack::forget_saving);
            self.touch();
        }
    }

    /// The same game lies elsewhere in its file now, or the file has another path.
    pub fn moved(&mut self, origin: Origin) {
        if origin != self.origin {
            self.origin = origin;
            self.touch();
        }
    }

    /// Takes note that something else has been written over the game's file.
    pub fn lost_its_file(&mut self) {
        self.origin = Origin::default();
        self.edits.iter_mut().for_each(UndoStack::forget_saving);
        self.touch();
    }

    /// Puts an event to the referee. If it stands, it is stamped with the clocks.
    pub fn play(&mut self, event: Event) -> Result<(), Illegal> {
        let earns_increment = matches!(event, Event::Move(_)) && self.clock_runs();
        let mover = self.game().turn();
        self.record.game.apply(event)?;
        if let Some(clock) = &mut self.record.clock {
            if earns_increment {
                clock.add_increment(mover);
            }
            clock.paused = false;
            let present = self.record.game.present();
            // A move that was there already keeps the time that it was first played in.
            let times = &mut self.record.game.annotate(present).times;
            times.get_or_insert(clock.left);
        }
        (self.is_played, self.local.is_changed) = (true, true);
        self.change_meeting(Meeting::forget_consents);
        self.edits[UndoDirection::Forward as usize] = UndoStack::default();
        if self.local.studied_events.is_none() {
            self.edits = Default::default();
        }
        self.edited();
        Ok(())
    }

    /// Makes one step for Undo, which will show that node again, unless nothing changes.
    pub fn edit<T>(&mut self, shown: NodeId, change: impl FnOnce(&mut Record) -> T) -> T {
        self.begin_studying();
        let before = self.record.clone();
        let result = change(&mut self.record);
        if self.record != before {
            self.note_result(&before);
            // With other moves, it is no longer the game that the other player has.
            let game = &self.record.game;
            (self.local.meeting).take_if(|_| !game.log().eq(before.game.log()));
            self.edits[UndoDirection::Forward as usize] = UndoStack::default();
            self.keep_for(UndoDirection::Back, before, shown);
            self.local.is_changed = true;
            if self.local.studied_events.is_some()
                || self.game().recorded() > 0 && self.game().is_record()
            {
                self.local.studied_events = Some(self.game().events());
            }
            self.edited();
        } else if self.game().kept() != before.game.kept() {
            self.touch();
        }
        result
    }

    /// The same, for a change that is not worth saving: the game still counts as what its file holds.
    pub fn edit_unsaved<T>(&mut self, shown: NodeId, change: impl FnOnce(&mut Record) -> T) -> T {
        let before = (self.origin.saved_events, self.local.is_changed);
        let result = self.edit(shown, change);
        (self.origin.saved_events, self.local.is_changed) = before;
        result
    }

    /// A result that is entered for a game of this board counts like one that was played.
    fn note_result(&mut self, before: &Record) {
        let stated = self.game().stated_result();
        self.is_played |=
            self.record.id.is_some() && stated.is_some() && stated != before.game.stated_result();
    }

    fn keep_for(&mut self, direction: UndoDirection, record: Record, shown: NodeId) {
        let (saved_events, reached_from) = (self.origin.saved_events, self.game().events());
        self.edits[direction as usize].push(UndoStep {
            record,
            shown,
            saved_events,
            studied_events: self.local.studied_events,
            reached_from,
        });
    }

    /// It can be solved, and is just what a PDN file from elsewhere holds.
    pub fn is_lone_problem(&self) -> bool {
        self.origin.file.as_deref().and_then(Format::of) == Some(Format::Pdn)
            && self.origin.holds(self.game())
            && self.record.id.is_none()
            && Puzzle::sets_task(self.game())
    }

    /// One Undo will take back the last two edits.
    pub fn merge_last_edits(&mut self) {
        let events = self.game().events();
        self.edits[UndoDirection::Back as usize].take_next(events);
    }

    pub fn has_edit(&self, direction: UndoDirection) -> bool {
        self.edits[direction as usize].has_next(self.game().events())
    }

    /// Undoes or redoes an edit. Returns the node to show.
    pub fn undo_or_redo_edit(&mut self, direction: UndoDirection, shown: NodeId) -> Option<NodeId> {
        let step = self.edits[direction as usize].take_next(self.game().events())?;
        let record = Record {
            clock: (step.record.clock).map(|earlier| self.record.clock.unwrap_or(earlier)),
            id: self.record.id,
            ..step.record
        };
        let left = std::mem::replace(&mut self.record, record);
        self.note_result(&left);
        self.keep_for(
            if direction == UndoDirection::Back {
                UndoDirection::Forward
            } else {
                UndoDirection::Back
            },
            left,
            shown,
        );
        self.edited();
        self.origin.saved_events = step.saved_events;
        self.local.studied_events = step.studied_events;
        Some(step.shown)
    }

    pub fn take_played(&mut self) -> bool {
        std::mem::take(&mut self.is_played)
    }

    /// The game's id, which is `fresh` if it had none.
    pub fn identify(&mut self, fresh: u64) -> u64 {
        *self.record.id.get_or_insert(fresh)
    }

    /// A game that is played apart keeps the rules that both have agreed on.
    pub fn choose_blocked(&mut self, blocked: Blocked) {
        if self.local.meeting.is_some() {
            return;
        }
        let before = self.game().chosen_blocked();
        self.record.game.choose_blocked(blocked);
        if self.game().chosen_blocked() != before {
            self.edits = Default::default();
            self.edited();
        }
    }

    pub fn undo_to(&mut self, events: usize) {
        let left = self.record.clock.map(|clock| clock.left);
        self.record.game.undo_to(events, left);
        self.set_clocks_by_stamp();
        self.touch();
    }

    pub fn redo(&mut self) {
        let Some(stop) = self.record.game.redo() else {
            return;
        };
        match (&mut self.record.clock, stop.left) {
            (Some(clock), Some(left)) => clock.left = left,
            _ => self.set_clocks_by_stamp(),
        }
        self.touch();
    }
}
