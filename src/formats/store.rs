//! The autosave and the recent games, kept in one folder.
//!
//! Each running copy of Dáma locks a slot of its own, so two never write the same autosave.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use serde::{Deserialize, Serialize};

use super::{FileError, decode, disk, kpr};
use crate::game::Record;

const RECENT_GAMES: usize = 10;
const SLOTS: usize = 64;

/// Where the game on the board came from.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Origin {
    pub file: Option<PathBuf>,
    /// Saving over the file would lose something, so Save must ask for another.
    pub read_only: bool,
    pub modified: bool,
}

#[derive(Debug)]
pub enum Restored {
    Nothing,
    Game(Box<Record>, Origin),
    /// The autosave could not be read. It now lies at `kept_as`.
    Damaged {
        cause: FileError,
        kept_as: PathBuf,
        backup: Option<Box<Record>>,
    },
}

#[derive(Debug)]
pub struct Store {
    folder: PathBuf,
    autosave: PathBuf,
    _lock: File,
}

impl Store {
    pub fn open(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder.join("recent"))?;
        for slot in 1..=SLOTS {
            if let Some((autosave, lock)) = claim(folder, slot)? {
                return Ok(Self {
                    folder: folder.into(),
                    autosave,
                    _lock: lock,
                });
            }
        }
        Err(io::ErrorKind::ResourceBusy.into())
    }

    /// Fails only if a damaged autosave could not be set aside; it must then not be overwritten.
    pub fn restore(&self) -> io::Result<Restored> {
        self.tidy();
        let text = match disk::read(&self.autosave, kpr::LARGEST) {
            Err(FileError::Io(error)) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Restored::Nothing);
            }
            result => result.map(decode),
        };
        match text.and_then(|text| Ok((kpr::read(&text)?, origin_in(&text)))) {
            Ok((record, origin)) => Ok(Restored::Game(Box::new(record), origin)),
            Err(cause) => {
                let names = (1..).map(|n| self.folder.join(format!("damaged-{n}.kpr")));
                let kept_as = names
                    .into_iter()
                    .find(|path| !path.exists())
                    .unwrap_or_default();
                fs::rename(&self.autosave, &kept_as)?;
                let backup = self.recent().into_iter().next().map(Box::new);
                Ok(Restored::Damaged {
                    cause,
                    kept_as,
                    backup,
                })
            }
        }
    }

    pub fn autosave(&self, record: &Record, origin: &Origin) -> io::Result<()> {
        // A path that is not UTF-8 cannot be stored; the game then comes back unnamed.
        let text = kpr::write_with(record, serde_json::to_value(origin).ok());
        kpr::store(&self.autosave, &text)
    }

    /// Adds a game to the recent ones, unless nothing has happened in it.
    pub fn back_up(&self, record: &Record) -> io::Result<()> {
        if record.is_untouched() {
            return Ok(());
        }
        let text = kpr::write(record);
        let older = self.backups();
        let number = older
            .first()
            .map_or(1, |(newest, _)| newest.saturating_add(1));
        let name = format!("{number}-{}.kpr", std::process::id());
        kpr::store(&self.folder.join("recent").join(name), &text)?;
        let (same, others): (Vec<_>, Vec<_>) = older
            .iter()
            .partition(|(_, path)| fs::read(path).is_ok_and(|old| old == text.as_bytes()));
        for (_, path) in same
            .into_iter()
            .chain(others.into_iter().skip(RECENT_GAMES - 1))
        {
            // One backup too many does no harm.
            let _ = fs::remove_file(path);
        }
        Ok(())
    }

    /// The backups that can be read, newest first.
    pub fn recent(&self) -> Vec<Record> {
        self.backups()
            .iter()
            .filter_map(|(_, path)| read(path))
            .take(RECENT_GAMES)
            .collect()
    }

    fn backups(&self) -> Vec<(u64, PathBuf)> {
        let numbered = |path: PathBuf| {
            Some((
                path.file_name()?
                    .to_str()?
                    .split_once('-')?
                    .0
                    .parse()
                    .ok()?,
                path,
            ))
        };
        let mut backups: Vec<_> = files_in(&self.folder.join("recent"))
            .filter_map(numbered)
            .collect();
        backups.sort_by(|a, b| b.cmp(a));
        backups
    }

    /// Moves the games of other copies that have ended to the recent ones, and removes the
    /// leftovers of writes that a crash cut short.
    fn tidy(&self) {
        for slot in (2..=SLOTS).filter(|&slot| slot_path(&self.folder, slot).exists()) {
            if let Ok(Some((path, _lock))) = claim(&self.folder, slot)
                && read(&path).is_some_and(|record| self.back_up(&record).is_ok())
            {
                let _ = fs::remove_file(path);
            }
        }
        let long_ago = SystemTime::now() - Duration::from_secs(3600);
        for path in files_in(&self.folder).chain(files_in(&self.folder.join("recent"))) {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            if name.starts_with(disk::TEMPORARY_PREFIX)
                && path
                    .metadata()
                    .and_then(|file| file.modified())
                    .is_ok_and(|time| time < long_ago)
            {
                let _ = fs::remove_file(&path);
            }
        }
    }
}

fn slot_path(folder: &Path, slot: usize) -> PathBuf {
    folder.join(if slot == 1 {
        "autosave.kpr".into()
    } else {
        format!("autosave-{slot}.kpr")
    })
}

/// Locks a slot, unless another copy holds it.
fn claim(folder: &Path, slot: usize) -> io::Result<Option<(PathBuf, File)>> {
    let path = slot_path(folder, slot);
    let lock = File::create(path.with_extension("lock"))?;
    match lock.try_lock() {
        Ok(()) => Ok(Some((path, lock))),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder)
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn read(path: &Path) -> Option<Record> {
    kpr::read(&decode(disk::read(path, kpr::LARGEST).ok()?)).ok()
}

fn origin_in(text: &str) -> Origin {
    #[derive(Deserialize)]
    struct Autosave {
        autosave: Origin,
    }
    serde_json::from_str::<Autosave>(text)
        .map(|file| file.autosave)
        .unwrap_or_default()
}
