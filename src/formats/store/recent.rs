//! The games that others have replaced on the board.

use std::{
    fs,
    path::{Path, PathBuf},
};

use crate::formats::{FileError, SaveError, Snapshot, decode, disk, kpr, limits::LARGEST_GAME};

/// The limit for games that are as they were saved, opened or pasted. Unsaved games have none,
/// because they exist nowhere else.
const MOST_SAVED: usize = 10;
const SAVED_SUFFIX: &str = "-saved.kpr";

pub struct Recent {
    folder: PathBuf,
}

struct Backup {
    number: u64,
    is_saved: bool,
    path: PathBuf,
}

impl Backup {
    fn holds(&self, text: &str) -> bool {
        let is_as_long = |file: fs::Metadata| file.len() == text.len() as u64;
        self.path.metadata().is_ok_and(is_as_long)
            && read_text(&self.path).is_ok_and(|own| own == text)
    }

    fn is_from_newer_version(&self) -> bool {
        let text = read_text(&self.path).unwrap_or_default();
        matches!(kpr::check_header(&text), Err(FileError::Newer(_)))
    }
}

impl Recent {
    pub fn within(store: &Path) -> Self {
        Self {
            folder: store.join("recent"),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Adds a game, unless nothing has happened in it. It takes the place of its `earlier` backup.
    pub fn add(&self, snapshot: &Snapshot, earlier: Option<&Path>) -> Result<(), SaveError> {
        if snapshot.is_untouched() {
            return Ok(());
        }
        let mut older = self.backups();
        let number = older
            .first()
            .map_or(1, |newest| newest.number.saturating_add(1));
        // A pasted game that is as it came is no work of the user's.
        let is_saved = snapshot.is_unchanged();
        let suffix = if is_saved { SAVED_SUFFIX } else { ".kpr" };
        let name = format!("{number}-{}{suffix}", std::process::id());
        let text = write(&self.folder.join(name), snapshot)?;

        for replaced in older.extract_if(.., |backup| Some(&*backup.path) == earlier) {
            let _ = fs::remove_file(replaced.path);
        }
        older.retain(|backup| backup.is_saved == is_saved);
        // A file that cannot be removed is one backup too many, which does no harm.
        for twin in older.extract_if(.., |backup| backup.holds(&text)) {
            let _ = fs::remove_file(twin.path);
        }
        if is_saved {
            // A newer Dáma's games are for that one to count.
            older.retain(|backup| !backup.is_from_newer_version());
            for surplus in older.iter().skip(MOST_SAVED - 1) {
                let _ = fs::remove_file(&surplus.path);
            }
        }
        Ok(())
    }

    /// Those that can be read, newest first.
    pub fn games(&self) -> impl Iterator<Item = (PathBuf, Snapshot)> + use<> {
        let readable = |backup: Backup| read(&backup.path).ok().map(|game| (backup.path, game));
        self.backups().into_iter().filter_map(readable)
    }

    /// Newest first.
    fn backups(&self) -> Vec<Backup> {
        let backup = |path: PathBuf| {
            let name = path.file_name()?.to_str()?;
            let number = name.split_once('-')?.0.parse().ok()?;
            Some(Backup {
                number,
                is_saved: name.ends_with(SAVED_SUFFIX),
                path,
            })
        };
        let mut backups: Vec<_> = files_in(&self.folder).filter_map(backup).collect();
        backups.sort_by(|a, b| (b.number, &b.path).cmp(&(a.number, &a.path)));
        backups
    }
}

pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

fn read_text(path: &Path) -> Result<String, FileError> {
    disk::read(path, LARGEST_GAME).map(decode)
}

pub fn read(path: &Path) -> Result<Snapshot, FileError> {
    kpr::read_snapshot(&read_text(path)?)
}

/// Returns what it wrote.
pub fn write(path: &Path, snapshot: &Snapshot) -> Result<String, SaveError> {
    let text = kpr::write_snapshot(snapshot);
    kpr::check_limits(&text).map_err(SaveError::OverLimit)?;
    path.parent().map(fs::create_dir_all).transpose()?;
    disk::write_atomically(path, text.as_bytes())?;
    Ok(text)
}
