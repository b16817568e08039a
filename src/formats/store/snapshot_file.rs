//! One stored game, as the autosave and each entry of My Games hold it.

use std::{
    fs,
    path::{Path, PathBuf},
    time::{Duration, SystemTime},
};

use crate::formats::{FileError, SaveError, Snapshot, decode, disk, kpr, limits::LARGEST_GAME};

/// A temporary file of this age belongs to no write that is still going on.
const STALE: Duration = Duration::from_secs(3600);

pub fn read_text(path: &Path) -> Result<String, FileError> {
    disk::read(path, LARGEST_GAME).map(decode)
}

pub fn read(path: &Path) -> Result<Snapshot, FileError> {
    kpr::read_snapshot(&read_text(path)?)
}

pub fn text_of(snapshot: &Snapshot) -> Result<String, SaveError> {
    let text = kpr::write_snapshot(snapshot);
    kpr::check_limits(&text).map_err(SaveError::OverLimit)?;
    Ok(text)
}

pub fn write(path: &Path, text: &str) -> Result<(), SaveError> {
    path.parent().map(fs::create_dir_all).transpose()?;
    Ok(disk::write_atomically(path, text.as_bytes())?)
}

/// The files of a folder of the store, once those that a crash left of a write are removed.
pub fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let is_left_over = |entry: &fs::DirEntry| {
        let modified = || entry.metadata().and_then(|file| file.modified());
        (entry.file_name().to_string_lossy()).starts_with(disk::TEMPORARY_PREFIX)
            && modified().is_ok_and(|time| time + STALE < SystemTime::now())
    };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries
        .filter(move |entry| !is_left_over(entry) || fs::remove_file(entry.path()).is_err())
        .map(|entry| entry.path())
}
