//! Opens a file by what it holds, whatever it is called.

use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::{
    Decoding, FileError, Fingerprint, decode, disk,
    encoding::{decode_as, with_plain_line_ends},
    kpr,
    limits::LARGEST_FILE,
    pdn::{self, Collection, Reading},
};
use crate::{
    progress::Progress,
    rules::{RuleSet, Rules},
};

pub enum Contents {
    Game(Box<Reading>),
    Collection(Box<Collection>),
}

impl Contents {
    pub fn count(&self) -> usize {
        match self {
            Self::Game(_) => 1,
            Self::Collection(games) => games.count(),
        }
    }

    /// As [`Collection::read`].
    pub fn read(&self, index: usize, rules: Option<Rules>) -> Reading {
        match self {
            Self::Game(reading) => (**reading).clone(),
            Self::Collection(games) => games.read(index, rules),
        }
    }

    /// As [`Collection::read_as`].
    pub fn read_as(&self, index: usize, chosen: Option<&'static RuleSet>) -> Reading {
        match self {
            Self::Game(reading) => (**reading).clone(),
            Self::Collection(games) => games.read_as(index, chosen),
        }
    }

    /// As [`Collection::portable`].
    pub fn portable(&self, index: usize, rules: Option<Rules>) -> String {
        match self {
            Self::Game(reading) => pdn::write(&reading.record),
            Self::Collection(games) => games.portable(index, rules),
        }
    }
}

pub fn open(path: &Path, progress: &Progress) -> Result<Contents, FileError> {
    parse(decode(disk::read(path, LARGEST_FILE)?), progress)
}

/// A file as it was read.
#[derive(Clone, Debug)]
pub struct TextFile {
    pub path: PathBuf,
    /// Lets Save notice that another program has changed it.
    pub fingerprint: Fingerprint,
    pub encoding: &'static Encoding,
    /// Otherwise the encoding was guessed or chosen.
    pub is_unicode: bool,
}

impl TextFile {
    /// The encoding, where the user may want another.
    pub fn assumed_encoding(&self) -> Option<&'static Encoding> {
        (!self.is_unicode).then_some(self.encoding)
    }
}

pub fn read_text(path: &Path, decoding: Decoding) -> Result<(String, TextFile), FileError> {
    let bytes = disk::read(path, LARGEST_FILE)?;
    let fingerprint = Fingerprint::of(&bytes);
    let decoded = decode_as(bytes, decoding);
    let file = TextFile {
        path: path.into(),
        fingerprint,
        encoding: decoded.encoding,
        is_unicode: decoded.is_unicode,
    };
    Ok((with_plain_line_ends(decoded.text), file))
}

/// The first games of a collection so large that nobody should have to wait for all of it.
pub fn first_games(text: &str) -> Option<Collection> {
    const FIRST_BYTES: usize = 128 << 10;
    if text.len() < 8 * FIRST_BYTES {
        return None;
    }
    let beginning = text[..text.floor_char_boundary(FIRST_BYTES)].to_owned();
    match parse(beginning, &Progress::default()) {
        Ok(Contents::Collection(games)) => games.without_last(),
        _ => None,
    }
}

pub fn parse(text: String, progress: &Progress) -> Result<Contents, FileError> {
    let start = text.trim_start();
    if start.is_empty() {
        return Err(FileError::Empty);
    }
    if start.chars().take(2).any(|c| c == '\0') {
        return Err(FileError::NotText);
    }
    if looks_like_json(start) {
        Ok(Contents::Game(Box::new(kpr::read_with_warnings(&text)?)))
    } else {
        let games = Collection::parse(text, progress)?;
        Ok(Contents::Collection(Box::new(games)))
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
        Some(Some((_, rest))) => matches!(rest.trim_start().chars().next(), None | Some(':')),
    }
}
