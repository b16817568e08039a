//! The folder as a whole: what a start finds there, and what must never be overwritten.

use std::{
    fs, io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, SystemTime},
};

use super::{
    Change, LearningChange, LearningData, People, Updated,
    recent::{self, Recent, files_in},
    shared_file,
    slot::{SLOTS, Slot},
};
use crate::formats::{FileError, SaveError, Snapshot, disk};

/// A game is set aside once so many starts in a row have ended before it was shown.
const MOST_FAILED_STARTS: u64 = 2;
/// A smaller autosave is an ordinary game, and what stopped those starts was something else.
const SUSPECT_SIZE: u64 = 256 * 1024;
/// A temporary file of this age belongs to no write that is still going on.
const STALE: Duration = Duration::from_secs(3600);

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
        /// The newest recent game.
        backup: Option<Box<Snapshot>>,
    },
}

#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    /// Set only once what lay in the slot is safe. It is held during a write, to keep their order.
    slot: Mutex<Option<Slot>>,
}

impl Store {
    /// Touches nothing yet.
    pub fn new(folder: &Path) -> Self {
        Self {
            folder: folder.into(),
            slot: Mutex::default(),
        }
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
        self.tidy();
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
        let why = match (!may_crash).then(|| recent::read(&slot.path)) {
            Some(Ok(snapshot)) => return Ok(Restored::Game(Box::new(snapshot))),
            Some(Err(FileError::Newer(_))) => SetAside::Newer,
            None | Some(Err(FileError::OverLimit(_))) => SetAside::Unshowable,
            Some(Err(_)) => SetAside::Damaged,
        };
        let mut names = (1..).map(|n| self.folder.join(format!("{}-{n}.kpr", why.word())));
        let kept_as = names.find(|path| !path.exists()).unwrap_or_default();
        fs::rename(&slot.path, &kept_as)?;
        let newest = (why == SetAside::Damaged)
            .then(|| self.recent().next())
            .flatten();
        Ok(Restored::SetAside {
            why,
            kept_as,
            backup: newest.map(|(_, game)| Box::new(game)),
        })
    }

    pub fn autosave(&self, snapshot: &Snapshot) -> Result<(), SaveError> {
        let mut held = self.slot();
        let slot = match held.take() {
            Some(slot) => slot,
            None => self.claim_late()?,
        };
        recent::write(&held.insert(slot).path, snapshot).map(drop)
    }

    /// The start could not use the folder, so the game that lies in the slot was never shown.
    fn claim_late(&self) -> Result<Slot, SaveError> {
        let slot = Slot::first_free(&self.folder)?;
        if let Restored::Game(unseen) = self.take_over(&slot, false)? {
            self.back_up(&unseen)?;
        }
        slot.finish_start();
        Ok(slot)
    }

    /// Adds a game to the recent ones, unless nothing has happened in it.
    pub fn back_up(&self, snapshot: &Snapshot) -> Result<(), SaveError> {
        self.back_up_again(snapshot, None)
    }

    /// The same for a game that may have come from the recent ones, whose file it then replaces.
    pub fn back_up_again(
        &self,
        snapshot: &Snapshot,
        earlier: Option<&Path>,
    ) -> Result<(), SaveError> {
        Recent::within(&self.folder).add(snapshot, earlier)
    }

    /// The recent games that can be read, newest first, each with its file.
    pub fn recent(&self) -> impl Iterator<Item = (PathBuf, Snapshot)> + use<> {
        Recent::within(&self.folder).games()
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

    pub fn update_learning(
        &self,
        changes: &[LearningChange],
    ) -> Result<Updated<LearningData>, SaveError> {
        shared_file::update(&self.folder, changes)
    }

    pub fn read_recent(path: &Path) -> Result<Snapshot, FileError> {
        recent::read(path)
    }

    /// Moves games that nobody would otherwise see to the recent ones: those of other copies that
    /// have ended, and those that an older Dáma set aside. Removes what a crash left of a write.
    fn tidy(&self) {
        let collect = |path: &Path| {
            if recent::read(path).is_ok_and(|snapshot| self.back_up(&snapshot).is_ok()) {
                let _ = fs::remove_file(path);
            }
        };
        let is_used = |&number: &usize| Slot::path_of(&self.folder, number).exists();
        for number in (2..=SLOTS).filter(is_used) {
            if let Ok(Some(slot)) = Slot::claim(&self.folder, number) {
                collect(&slot.path);
            }
        }
        let recent = Recent::within(&self.folder);
        for path in files_in(&self.folder).chain(files_in(recent.folder())) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(SetAside::Newer.word()) {
                collect(&path);
            } else if name.starts_with(disk::TEMPORARY_PREFIX) && is_stale(&path) {
                let _ = fs::remove_file(&path);
            }
        }
    }
}

fn is_stale(path: &Path) -> bool {
    let modified = path.metadata().and_then(|file| file.modified());
    modified.is_ok_and(|time| time + STALE < SystemTime::now())
}
