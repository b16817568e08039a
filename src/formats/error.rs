//! Why a file cannot be opened or saved.

use std::{io, path::PathBuf};

use encoding_rs::Encoding;

use super::limits::{DEEPEST, Limit};
use crate::notation::{MoveError, fen::FenError};

/// Why a whole file was refused.
#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("it cannot be read: {0}")]
    Io(#[from] io::Error),
    #[error("the file is empty")]
    Empty,
    #[error("the file is too large: the limit is {limit_mib} MiB")]
    TooLarge { limit_mib: usize },
    #[error("the file is nested too deeply: the limit is {DEEPEST} levels")]
    TooDeep,
    #[error("{0}")]
    OverLimit(Limit),
    #[error("this is not a Dáma game or a PDN file")]
    Foreign,
    #[error("this is not text, or it is UTF-16 without a byte-order mark")]
    NotText,
    #[error("this is one game, not a PDN collection")]
    NoCollection,
    #[error("the file is cut short")]
    CutShort,
    #[error("the file is damaged: {detail}")]
    Damaged { line: usize, detail: String },
    #[error("the file has format version {0}, which needs a newer Dáma")]
    Newer(u64),
    #[error("the rule set \"{0}\" is unknown")]
    UnknownRules(String),
    #[error("the field \"{0}\" has a value that is not allowed")]
    BadValue(&'static str),
    #[error("a position in the file is wrong: {0}")]
    Position(#[from] FenError),
    #[error("move {number} (log entry {entry}), \"{text}\", is refused: {cause}")]
    Event {
        entry: usize,
        number: usize,
        text: String,
        cause: MoveError,
    },
    #[error("log entry {0} does not hold exactly one event that this version knows")]
    UnknownEvent(usize),
}

#[derive(Debug, thiserror::Error)]
pub enum SaveError {
    #[error("{0}")]
    Io(#[from] io::Error),
    #[error("it holds a collection of games, which would be lost")]
    Collection,
    #[error("another program has changed it")]
    Changed,
    #[error("{0}")]
    Unreadable(FileError),
    /// So many of the games that were to be replaced.
    #[error("another program has changed or removed {0} of the games in it")]
    GamesGone(usize),
    /// One of the files whose games were to be written.
    #[error("{}: {}", .0.display(), .1)]
    Source(PathBuf, FileError),
    #[error("the text around the game is damaged, so that it could not be read again")]
    DoesNotFit,
    /// The encoding lacks one of the game's letters, or would no longer be recognised with them.
    #[error("it is in {}, which cannot hold these letters; convert it to UTF-8 first", .0.name())]
    NeedsUtf8(&'static Encoding),
    #[error("an internal error stopped the writing: {0}")]
    Crashed(String),
    /// The file could not be opened again.
    #[error("{0}")]
    OverLimit(Limit),
}

impl SaveError {
    /// The file is no longer where it was, as a sandbox's path is not after the user logs in again.
    pub fn is_file_gone(&self) -> bool {
        use io::ErrorKind::{NotADirectory, NotConnected, NotFound, StaleNetworkFileHandle};
        let (Self::Io(cause) | Self::Unreadable(FileError::Io(cause))) = self else {
            return false;
        };
        [
            NotFound,
            NotADirectory,
            NotConnected,
            StaleNetworkFileHandle,
        ]
        .contains(&cause.kind())
    }
}
