//! Where a game came from, and how to tell whether either has changed since.

use std::path::PathBuf;

use encoding_rs::Encoding;
use serde::{Deserialize, Serialize};

use crate::game::Game;

/// Enough of a file's bytes to notice a change. Times of change miss quick edits, and a copy or a
/// backup alters them without altering the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Fingerprint {
    length: usize,
    crc32: u32,
}

impl Fingerprint {
    pub fn of(bytes: &[u8]) -> Self {
        let mut crc = flate2::Crc::new();
        crc.update(bytes);
        Self {
            length: bytes.len(),
            crc32: crc.sum(),
        }
    }

    pub fn length(self) -> usize {
        self.length
    }

    /// The same in every build, so it can be stored.
    pub fn as_number(self) -> u64 {
        (self.length as u64) << 32 | u64::from(self.crc32)
    }
}

/// One game of a collection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Place {
    pub index: usize,
    /// By this it is known again, wherever it has moved.
    pub text: Fingerprint,
}

impl Place {
    pub fn of(index: usize, text: &str) -> Self {
        Self {
            index,
            text: Fingerprint::of(text.trim().as_bytes()),
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    pub file: Option<PathBuf>,
    /// Saving over the file would lose something, so Save must ask for another.
    pub read_only: bool,
    /// Unless the game has this place in the file, which Save can write alone.
    pub place: Option<Place>,
    /// The file as it was last read or written.
    pub fingerprint: Option<Fingerprint>,
    /// The encoding in which the file was read, if it is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The length of the log at that time, until anything but Undo and Redo changes the game.
    pub saved_events: Option<usize>,
}

impl Origin {
    /// Whether the file holds this very game.
    pub fn holds(&self, game: &Game) -> bool {
        self.file.is_some() && self.saved_events == Some(game.events())
    }
}
