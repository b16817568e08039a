//! Puts a game into a PDN collection. Every byte around it stays as it was.

use std::{ops::Range, path::Path};

use encoding_rs::Encoding;

use super::{
    Contents, Decoding, FileError, Place, SaveError, disk,
    encoding::{Lines, decode_as, encode, with_plain_line_ends},
    limits::LARGEST_FILE,
    migration::FORMER_CODE_PAGES,
    parse,
    pdn::{self, Collection},
};
use crate::{game::Record, progress::Progress};

/// Where a game goes in a collection, or has gone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Filing {
    /// The game that it replaces. With none, it goes after the last.
    pub place: Option<Place>,
    /// The encoding in which the file was read, if it is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The user has agreed that the whole file becomes UTF-8.
    pub converts: bool,
}

impl Filing {
    pub fn new(place: Option<Place>, encoding: Option<&'static Encoding>) -> Self {
        Self {
            place,
            encoding,
            converts: false,
        }
    }
}

/// A collection's file as it is now.
struct CollectionFile {
    games: Box<Collection>,
    encoding: &'static Encoding,
    is_unicode: bool,
}

pub fn file_game(path: &Path, record: &Record, filing: Filing) -> Result<Filing, SaveError> {
    let game = pdn::write(record);
    pdn::check_limits(&game).map_err(SaveError::OverLimit)?;
    let mut bytes = disk::read(path, LARGEST_FILE).map_err(SaveError::Unreadable)?;
    let mut old = match read_for(&bytes, filing) {
        Err(FileError::Empty) if filing.place.is_none() => {
            disk::write_atomically(path, game.as_bytes())?;
            return Ok(Filing::new(Some(Place::of(0, &game)), None));
        }
        other => other.map_err(SaveError::Unreadable)?,
    };
    if filing.converts && !old.is_unicode {
        // Bytes that the encoding cannot read would be lost for good.
        if old.games.text().contains(char::REPLACEMENT_CHARACTER) {
            return Err(SaveError::DoesNotFit);
        }
        bytes = decode_as(bytes, Decoding::Prefer(Some(old.encoding)))
            .text
            .into();
        old = read(&bytes, None).map_err(SaveError::Unreadable)?;
    }
    let CollectionFile {
        games,
        encoding,
        is_unicode,
    } = old;
    let (index, range, text) = match filing.place {
        Some(place) => {
            let index = find(&games, place).ok_or(SaveError::GameGone)?;
            (index, games.span(index), game.trim_end().to_owned())
        }
        None => {
            let (end, is_line_ended) = games.end();
            let gap = if is_line_ended { "\n" } else { "\n\n" };
            (games.count(), end..end, format!("{gap}{game}"))
        }
    };
    let count = games.count().max(index + 1);
    let lines = Lines {
        bytes: &bytes,
        encoding,
    };
    let range = in_bytes(range, games.text(), &lines).ok_or(SaveError::DoesNotFit)?;
    drop(games);
    let middle = encode(&text.replace('\n', lines.usual_end()), encoding)
        .ok_or(SaveError::NeedsUtf8(encoding))?;
    let new = [&bytes[..range.start], &middle, &bytes[range.end..]].concat();

    // A file that was guessed rightly must be so again, or the other games would read differently.
    let is_guessed = |bytes: &[u8]| decode_as(bytes.into(), Decoding::GUESS).encoding == encoding;
    if !is_unicode && !is_guessed(&new) && is_guessed(&bytes) && !new.is_ascii() {
        return Err(SaveError::NeedsUtf8(encoding));
    }
    let written = read(&new, Some(encoding)).map_err(SaveError::Unreadable)?;
    if written.games.count() != count || !written.games.source(index).contains(game.trim_end()) {
        return Err(match is_unicode || filing.converts {
            true => SaveError::DoesNotFit,
            false => SaveError::NeedsUtf8(encoding),
        });
    }
    disk::write_atomically(path, &new)?;
    let assumed = (!written.is_unicode).then_some(encoding);
    Ok(Filing::new(Some(written.games.place(index)), assumed))
}

/// A game from an autosave that names no encoding is looked for in each that it may have been read in.
fn read_for(bytes: &[u8], filing: Filing) -> Result<CollectionFile, FileError> {
    let file = read(bytes, filing.encoding)?;
    let has_game = |file: &CollectionFile| {
        filing
            .place
            .is_none_or(|place| find(&file.games, place).is_some())
    };
    if file.is_unicode || filing.encoding.is_some() || has_game(&file) {
        return Ok(file);
    }
    let mut others = FORMER_CODE_PAGES
        .iter()
        .flat_map(|&page| read(bytes, Some(page)));
    Ok(others.find(has_game).unwrap_or(file))
}

fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<CollectionFile, FileError> {
    let decoded = decode_as(bytes.into(), Decoding::Prefer(encoding));
    match parse(with_plain_line_ends(decoded.text), &Progress::default())? {
        Contents::Collection(games) => Ok(CollectionFile {
            games,
            encoding: decoded.encoding,
            is_unicode: decoded.is_unicode,
        }),
        Contents::Game(_) => Err(FileError::NoCollection),
    }
}

/// Another program may have added or removed games since. Of twins, the nearest is taken.
fn find(games: &Collection, place: Place) -> Option<usize> {
    let same = (0..games.count()).filter(|&index| games.place(index).text == place.text);
    same.min_by_key(|index| index.abs_diff(place.index))
}

fn in_bytes(range: Range<usize>, text: &str, lines: &Lines) -> Option<Range<usize>> {
    Some(lines.length_of(&text[..range.start])?..lines.length_of(&text[..range.end])?)
}
