//! The folder as a whole: what a start finds there, and what must never be overwritten.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use super::{
    Change, MyGamesFolder, People, SecretsFolder, SharedFile, Updated, shared_file,
    slot::{SLOTS, Slot},
    snapshot_file::{self, files_in},
};
use crate::formats::{FileError, SaveError, Snapshot};

/// A game is set aside once so many starts in a row have ended before it was shown.
const MOST_FAILED_STARTS: u64 = 2;
/// A smaller autosave is an ordinary game, and what stopped those starts was something else.
const SUSPECT_SIZE: u64 = 256 * 1024;

/// Why an autosave was not put on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SetAside {
    Damaged,
    /// A newer Dáma wrote it.
    Newer,
    /// It is over a limit, or showing it has stopped the program.
    Unshowable,
}

impl SetAside {
    fn word(self) -> &'static str {
        match self {
            Self::Damaged => "damaged",
            Self::Newer => "newer",
            Self::Unshowable => "unopened",
        }
    }
}

#[derive(Debug)]
pub enum Restored {
    Nothing,
    Game(Box<Snapshot>),
    SetAside {
        why: SetAside,
        kept_as: PathBuf,
        /// The game of My Games that was changed last.
        backup: Option<Box<Snapshot>>,
    },
}

#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    /// Set only once what lay in the slot is safe. It is held during a write, to keep their order.
    slot: Mutex<Option<Slot>>,
    my_games: MyGamesFolder,
}

impl Store {
    /// Touches nothing yet.
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            slot: Mutex::default(),
            my_games: MyGamesFolder::within(folder),
        }
    }

    pub fn my_games(&self) -> &MyGamesFolder {
        &self.my_games
    }

    pub fn secrets(&self) -> SecretsFolder {
        SecretsFolder::within(&self.folder)
    }

    fn slot(&self) -> MutexGuard<'_, Option<Slot>> {
        self.slot.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Reads the autosave at the start of the program. Call [`Self::game_is_shown`] afterwards.
    pub fn restore(&self) -> io::Result<Restored> {
        let mut held = self.slot();
        let slot = held
            .take()
            .map_or_else(|| Slot::first_free(&self.folder), Ok)?;
        let is_suspect = fs::metadata(&slot.path).is_ok_and(|file| file.len() > SUSPECT_SIZE);
        let may_crash = slot.begin_start() >= MOST_FAILED_STARTS && is_suspect;
        self.collect_unseen_games();
        let restored = self.take_over(&slot, may_crash)?;
        *held = Some(slot);
        Ok(restored)
    }

    /// Says that the restored game has done no harm.
    pub fn game_is_shown(&self) {
        self.slot().iter().for_each(Slot::finish_start);
    }

    fn take_over(&self, slot: &Slot, may_crash: bool) -> io::Result<Restored> {
        if !slot.path.try_exists()? {
            return Ok(Restored::Nothing);
        }
        let why = match (!may_crash).then(|| snapshot_file::read(&slot.path)) {
            Some(Ok(snapshot)) => return Ok(Restored::Game(Box::new(snapshot))),
            Some(Err(FileError::Newer(_))) => SetAside::Newer,
            None | Some(Err(FileError::OverLimit(_))) => SetAside::Unshowable,
            Some(Err(_)) => SetAside::Damaged,
        };
        let mut names = (1..).map(|n| self.folder.join(format!("{}-{n}.kpr", why.word())));
        let kept_as = names.find(|path| !path.exists()).unwrap_or_default();
        fs::rename(&slot.path, &kept_as)?;
        let stored = (why == SetAside::Damaged).then(|| self.my_games.list().games);
        let mut stored = stored.iter().flatten();
        let newest = stored.find_map(|game| self.my_games.open(&game.name).ok());
        Ok(Restored::SetAside {
            why,
            kept_as,
            backup: newest.map(Box::new),
        })
    }

    pub fn autosave(&self, snapshot: &Snapshot) -> Result<(), SaveError> {
        let mut held = self.slot();
        let slot = match held.take() {
            Some(slot) => slot,
            None => self.claim_late()?,
        };
        snapshot_file::write(&held.insert(slot).path, &snapshot_file::text_of(snapshot)?)
    }

    /// The start could not use the folder, so the game that lies in the slot was never shown.
    fn claim_late(&self) -> Result<Slot, SaveError> {
        let slot = Slot::first_free(&self.folder)?;
        if let Restored::Game(unseen) = self.take_over(&slot, false)? {
            self.keep_unseen(&unseen)?;
        }
        slot.finish_start();
        Ok(slot)
    }

    fn keep_unseen(&self, snapshot: &Snapshot) -> Result<(), SaveError> {
        if snapshot.is_worth_keeping() {
            self.my_games.keep(snapshot, Some(snapshot))?;
        }
        Ok(())
    }

    pub fn update_people(&self, changes: &[Change]) -> Result<Updated<People>, SaveError> {
        // Every start reads it, and no trouble with it is worth a word until a score is to be kept.
        if changes.is_empty() {
            return Ok(Updated {
                content: shared_file::read(&self.folder).unwrap_or_default(),
                set_aside: None,
            });
        }
        shared_file::update(&self.folder, changes)
    }

    pub fn update<F: SharedFile>(&self, changes: &[F::Change]) -> Result<Updated<F>, SaveError> {
        shared_file::update(&self.folder, changes)
    }

    /// Moves games that nobody would otherwise see to My Games: those of other copies that have
    /// ended, and those that an older Dáma set aside.
    fn collect_unseen_games(&self) {
        let collect = |path: &Path| {
            if snapshot_file::read(path).is_ok_and(|game| self.keep_unseen(&game).is_ok()) {
                let _ = fs::remove_file(path);
            }
        };
        let is_used = |&number: &usize| Slot::path_of(&self.folder, number).exists();
        for number in (2..=SLOTS).filter(is_used) {
            if let Ok(Some(slot)) = Slot::claim(&self.folder, number) {
                collect(&slot.path);
            }
        }
        for path in files_in(&self.folder) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(SetAside::Newer.word()) {
                collect(&path);
            }
        }
        // The game on the board may be one of these, and older than what they have just written.
        self.my_games.forget_what_was_read();
    }
}
