//! Writes a game or a picture, unless that would destroy something that the user did not choose to.

use std::path::Path;

use super::{
    Contents, FileError, Fingerprint, SaveError, decode, disk, kpr,
    limits::{LARGEST_FILE, Limit},
    open, parse,
    pdn::{self, Collection},
    worksheet::{Worksheet, is_task},
};
use crate::{game::Record, progress::Progress};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Kpr,
    Pdn,
}

impl Format {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "kpr" => Some(Self::Kpr),
            "pdn" => Some(Self::Pdn),
            _ => None,
        }
    }

    /// PDN if the name ends in `.pdn`, and otherwise `.kpr`.
    pub fn for_saving(path: &Path) -> Self {
        Self::of(path).unwrap_or(Self::Kpr)
    }
}

/// What may lie at the path. A collection never may.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expected {
    /// The user has chosen the path, and agreed to replace what is there.
    Anything,
    Exactly(Fingerprint),
    /// An earlier state of the same game. Autosaves of format version 1 may lack a fingerprint.
    SameGame,
}

pub fn save(path: &Path, record: &Record) -> Result<Fingerprint, SaveError> {
    save_as(Format::for_saving(path), path, record, Expected::Anything)
}

pub fn save_as(
    format: Format,
    path: &Path,
    record: &Record,
    expected: Expected,
) -> Result<Fingerprint, SaveError> {
    let text = match format {
        Format::Pdn => pdn::write(record),
        Format::Kpr => kpr::write(record),
    };
    match format {
        Format::Pdn => pdn::check_limits(&text),
        Format::Kpr => kpr::check_limits(&text),
    }
    .map_err(SaveError::OverLimit)?;
    let present = Target::at(path)?;
    let is_expected = match (expected, &present) {
        (Expected::Anything, _) | (_, None) => true,
        (Expected::Exactly(known), Some(target)) => {
            target.bytes.as_deref().map(Fingerprint::of) == Some(known)
        }
        (Expected::SameGame, Some(target)) => target
            .game()
            .is_some_and(|earlier| earlier.is_part_of(record)),
    };
    if !is_expected {
        return Err(SaveError::Changed);
    }
    let read = present.as_ref().and_then(|target| target.bytes.as_deref());
    disk::save(path, text.as_bytes(), read)?;
    Ok(Fingerprint::of(text.as_bytes()))
}

pub fn save_picture(path: &Path, bytes: &[u8]) -> Result<(), SaveError> {
    Target::at(path)?;
    disk::save(path, bytes, None)
}

/// Writes games of PDN as a file of their own. Returns whether that has replaced a collection,
/// which only several games may, and only with `may_replace`.
pub fn save_games(path: &Path, games: &[String], may_replace: bool) -> Result<bool, SaveError> {
    let text = checked_text(games)?;
    let replaces_collection = match Target::at(path) {
        Err(SaveError::Collection) if may_replace && games.len() > 1 => true,
        other => other.map(|_| false)?,
    };
    disk::save(path, text.as_bytes(), None)?;
    Ok(replaces_collection)
}

/// The only collection that it replaces is another worksheet, such as its own earlier state.
pub fn save_worksheet(path: &Path, sheet: &Worksheet) -> Result<(), SaveError> {
    let is_worksheet = open(path, &Progress::default()).is_ok_and(|games| {
        (0..games.count()).all(|index| is_task(&games.read(index, None).record))
    });
    if !is_worksheet {
        Target::at(path)?;
    }
    disk::save(path, checked_text(&sheet.games())?.as_bytes(), None)
}

/// The games as one text, which reads back as so many.
fn checked_text(games: &[String]) -> Result<String, SaveError> {
    let text = games.join("\n");
    if !games.is_empty() {
        let written = Collection::parse(text.clone(), &Progress::default());
        if written.map_err(SaveError::Unreadable)?.count() != games.len() {
            return Err(SaveError::DoesNotFit);
        }
    }
    Ok(text)
}

/// A file that is about to be replaced.
struct Target {
    bytes: Option<Vec<u8>>,
    contents: Option<Contents>,
}

impl Target {
    /// Fails for a collection.
    fn at(path: &Path) -> Result<Option<Self>, SaveError> {
        if !path.is_file() {
            return Ok(None);
        }
        let read = disk::read(path, LARGEST_FILE);
        let bytes = read.as_ref().ok().cloned();
        let contents = read.and_then(|bytes| {
            // The figures in an exported diagram read like moves and results.
            if bytes.starts_with(b"<?xml") || bytes.starts_with(b"<svg") {
                return Err(FileError::Foreign);
            }
            parse(decode(bytes), &Progress::default())
        });
        let is_collection = match &contents {
            Ok(Contents::Collection(games)) => games.count() > 1,
            Err(FileError::OverLimit(Limit::Games)) => true,
            // It may be one, and there is no telling.
            Err(FileError::TooLarge { .. } | FileError::TooDeep) => {
                Format::of(path) == Some(Format::Pdn)
            }
            _ => false,
        };
        if is_collection {
            return Err(SaveError::Collection);
        }
        Ok(Some(Self {
            bytes,
            contents: contents.ok(),
        }))
    }

    fn game(&self) -> Option<Record> {
        match self.contents.as_ref()? {
            Contents::Game(reading) => Some(reading.record.clone()),
            Contents::Collection(games) => Some(games.read(0, None).record),
        }
    }
}
