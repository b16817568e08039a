//! What My Games shows of a stored game. The file states it, so that listing replays no moves.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::schema::RULES_VERSION;
use crate::{
    formats::{Meeting, Place, Snapshot, pdn},
    game::{GameResult, Partner},
    notation::{Strictness, fen},
    rules::{ByColor, Color, Position, RuleSet},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    pub set: &'static RuleSet,
    pub names: ByColor<String>,
    pub partner: Option<Partner>,
    pub date: String,
    pub position: Position,
    pub turns: usize,
    pub result: Option<GameResult>,
    pub file: Option<PathBuf>,
    pub place: Option<Place>,
    /// As in [`Snapshot::is_unsaved_edit`].
    pub is_unsaved_edit: bool,
    /// In a game that is played apart, the side that is played here.
    pub own_side: Option<Color>,
}

/// The part of it that no other field of the file has.
#[derive(Serialize, Deserialize)]
pub(super) struct StoredOutline {
    position: String,
    turns: usize,
    finished: bool,
    winner: Option<Color>,
    unsaved_edit: bool,
}

impl StoredOutline {
    pub fn new(outline: &Outline) -> Self {
        Self {
            position: fen::write(outline.set, &outline.position),
            turns: outline.turns,
            finished: outline.result.is_some(),
            winner: outline.result.and_then(GameResult::winner),
            unsaved_edit: outline.is_unsaved_edit,
        }
    }
}

impl Outline {
    pub fn of(snapshot: &Snapshot) -> Self {
        let (record, game) = (&snapshot.record, &snapshot.record.game);
        let set_up = snapshot.set_up.as_ref();
        Self {
            set: game.rules().set,
            names: record.names.clone(),
            partner: record.partner,
            date: record.date.clone(),
            position: set_up.map_or(*game.position(), |set_up| set_up.position),
            turns: game.turns(),
            result: pdn::result_of(game),
            file: snapshot
                .origin
                .file
                .clone()
                .filter(|path| path.to_str().is_some()),
            place: snapshot.origin.place,
            is_unsaved_edit: snapshot.is_unsaved_edit(),
            own_side: snapshot.local.meeting.map(|meeting| meeting.side()),
        }
    }

    /// `None` if the file does not state it.
    pub fn read(text: &str) -> Option<Self> {
        #[derive(Deserialize)]
        struct File {
            version: u64,
            rules: String,
            players: ByColor<String>,
            partner: Option<Partner>,
            date: String,
            autosave: Extra,
        }
        #[derive(Deserialize)]
        struct Extra {
            file: Option<PathBuf>,
            place: Option<Place>,
            outline: StoredOutline,
            meeting: Option<Meeting>,
        }
        let file: File = serde_json::from_str(text).ok()?;
        let (set, stored) = (RuleSet::named(&file.rules).ok()?, file.autosave.outline);
        let result = stored.winner.map_or(GameResult::Drawn, GameResult::Won);
        (file.version <= RULES_VERSION).then_some(Self {
            set,
            names: file.players,
            partner: file.partner,
            date: file.date,
            position: fen::parse(set, &stored.position, Strictness::OwnNames).ok()?,
            turns: stored.turns,
            result: stored.finished.then_some(result),
            file: file.autosave.file,
            place: file.autosave.place,
            is_unsaved_edit: stored.unsaved_edit,
            own_side: file.autosave.meeting.map(|meeting| meeting.side()),
        })
    }
}
