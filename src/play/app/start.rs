//! What is on the board when the program starts.

use std::io;

use crate::{
    formats::{Snapshot, store::Restored},
    game::{Game, Handicap, Record, today},
    play::protocol::{Notice, Options},
    rules::SLOVAK,
};

pub struct Start {
    pub snapshot: Snapshot,
    /// The autosave holds just this.
    pub is_stored: bool,
    pub notice: Option<Notice>,
    /// Nothing was stored, so Dáma has not run before.
    pub is_first: bool,
}

impl Start {
    /// If the folder could not be used, the first autosave will try again and say why it fails.
    pub fn new(restored: io::Result<Restored>, options: &Options) -> Self {
        let is_first = matches!(restored, Ok(Restored::Nothing));
        let fresh = || Record::dated_today(Game::new(options.rules(&SLOVAK))).into();
        let (snapshot, notice) = match restored {
            Ok(Restored::Game(snapshot)) => return Self::resume(*snapshot, options),
            Ok(Restored::SetAside {
                why,
                kept_as,
                backup,
            }) => {
                let notice = Notice::SetAside {
                    why,
                    kept_as,
                    shows_backup: backup.is_some(),
                };
                (backup.map_or_else(fresh, |backup| *backup), Some(notice))
            }
            Ok(Restored::Nothing) | Err(_) => (fresh(), None),
        };
        Self {
            snapshot,
            is_stored: false,
            is_first,
            notice,
        }
    }

    fn resume(mut snapshot: Snapshot, options: &Options) -> Self {
        let mut is_stored = true;
        // A board that nobody has touched is today's next game.
        if snapshot.record.is_untouched()
            && snapshot.origin.file.is_none()
            && snapshot.local.meeting.is_none()
        {
            let old = &snapshot.record.game;
            let rules = options.rules(old.rules().set);
            let handicap = Handicap::of(&old.rules(), old.start());
            let start = handicap.map_or(rules.start(), |handicap| handicap.start(&rules));
            let game = Game::from_position(rules, start);
            let record = Record {
                game,
                date: today(),
                ..snapshot.record.clone()
            };
            is_stored = record == snapshot.record;
            snapshot.record = record;
        }
        Self {
            snapshot,
            is_stored,
            notice: None,
            is_first: false,
        }
    }
}
