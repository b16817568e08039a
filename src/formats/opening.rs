//! Opens a file by what it holds, whatever it is called.

use std::path::Path;

use super::{
    FileError, Fingerprint, decode, disk, kpr,
    limits::LARGEST_FILE,
    pdn::{Collection, Reading},
};
use crate::progress::Progress;

pub enum Contents {
    Game(Box<Reading>),
    Collection(Box<Collection>),
}

pub fn open(path: &Path, progress: &Progress) -> Result<Contents, FileError> {
    parse(decode(disk::read(path, LARGEST_FILE)?), progress)
}

/// The text, and what Save needs to notice that another program has changed the file.
pub fn read_noting_state(path: &Path) -> Result<(String, Fingerprint), FileError> {
    let bytes = disk::read(path, LARGEST_FILE)?;
    let fingerprint = Fingerprint::of(&bytes);
    Ok((decode(bytes), fingerprint))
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
    if looks_like_json(start) {
        Ok(Contents::Game(Box::new(kpr::read_with_warnings(&text)?)))
    } else {
        Ok(Contents::Collection(Box::new(Collection::parse(
            text, progress,
        )?)))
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
