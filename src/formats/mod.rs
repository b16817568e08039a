//! Game files: `.kpr` and PDN.

pub mod disk;
mod encoding;
pub mod kpr;
pub mod pdn;
pub mod store;

use std::{io, path::Path};

pub use encoding::decode;

use crate::{
    game::Record,
    notation::{MoveError, fen::FenError},
    progress::Progress,
};

/// The deepest nesting of JSON values or of PDN variations.
pub const DEEPEST: usize = 64;
pub const MIB: usize = 1 << 20;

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
    #[error("this is not a Dáma game or a PDN file")]
    Foreign,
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
    #[error("it holds a collection of games, which one game must not overwrite")]
    Collection,
}

pub enum Contents {
    Game(Box<Record>),
    Collection(pdn::Collection),
}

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
}

/// Opens a file by what it holds, whatever it is called.
pub fn open(path: &Path, progress: &Progress) -> Result<Contents, FileError> {
    parse(decode(disk::read(path, pdn::LARGEST)?), progress)
}

pub fn parse(text: String, progress: &Progress) -> Result<Contents, FileError> {
    let start = text.trim_start();
    if start.is_empty() {
        return Err(FileError::Empty);
    }
    if looks_like_json(start) {
        Ok(Contents::Game(Box::new(kpr::read(&text)?)))
    } else {
        Ok(Contents::Collection(pdn::Collection::parse(
            text, progress,
        )?))
    }
}

/// PDN may also begin with `{`, as a comment, or with `[`, as a tag.
fn looks_like_json(text: &str) -> bool {
    if let Some(array) = text.strip_prefix('[') {
        return array.trim_start().starts_with(['[', '{', '"']);
    }
    let Some(object) = text.strip_prefix('{').map(str::trim_start) else {
        return false;
    };
    match object.strip_prefix('"').map(|key| key.split_once('"')) {
        None => object.is_empty(),
        Some(None) => true,
        Some(Some((_, rest))) => rest
            .trim_start()
            .chars()
            .next()
            .is_none_or(|next| next == ':'),
    }
}

/// Saves one game: as PDN if the name ends in `.pdn`, and otherwise as `.kpr`.
pub fn save(path: &Path, record: &Record) -> Result<(), SaveError> {
    save_as(Format::of(path).unwrap_or(Format::Kpr), path, record)
}

pub fn save_as(format: Format, path: &Path, record: &Record) -> Result<(), SaveError> {
    let holds_collection = match path.is_file().then(|| open(path, &Progress::default())) {
        Some(Ok(Contents::Collection(games))) => games.count() > 1,
        Some(Err(FileError::TooLarge { .. } | FileError::TooDeep)) => {
            Format::of(path) == Some(Format::Pdn)
        }
        _ => false,
    };
    if holds_collection {
        return Err(SaveError::Collection);
    }
    Ok(match format {
        Format::Pdn => disk::write_atomically(path, pdn::write(record).as_bytes()),
        Format::Kpr => kpr::store(path, &kpr::write(record)),
    }?)
}
