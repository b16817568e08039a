//! Puts a game into a PDN collection. Every byte around it stays as it was.

use std::{ops::Range, path::Path};

use encoding_rs::{Encoding, UTF_8};

use super::{
    Contents, FileError, Place, SaveError, disk,
    encoding::{Lines, decode_noting_encoding, encode},
    limits::LARGEST_FILE,
    parse,
    pdn::{self, Collection},
};
use crate::{game::Record, progress::Progress};

/// Writes a game over the one that was read from `place`, or else after the last one.
pub fn file_game(path: &Path, record: &Record, place: Option<Place>) -> Result<Place, SaveError> {
    let game = pdn::write(record);
    pdn::check_limits(&game).map_err(SaveError::OverLimit)?;
    let bytes = disk::read(path, LARGEST_FILE).map_err(SaveError::Unreadable)?;
    let (games, encoding) = match read(bytes.clone()) {
        Err(FileError::Empty) if place.is_none() => {
            disk::write_atomically(path, game.as_bytes())?;
            return Ok(Place::of(0, &game));
        }
        other => other.map_err(SaveError::Unreadable)?,
    };
    let (index, range, text) = match place {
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
    let text = text.replace('\n', lines.usual_end());
    drop(games);

    // Letters that a code page lacks, or that would make it look like another, go in as UTF-8.
    for used in [encoding, UTF_8] {
        // A line has one encoding, so such a game shares none with its neighbours.
        let apart = |neighbour: Option<&u8>| match neighbour {
            Some(byte) if used != encoding && !b"\r\n".contains(byte) => lines.usual_end(),
            _ => "",
        };
        let text = [
            apart(bytes[..range.start].last()),
            &text,
            apart(bytes.get(range.end)),
        ]
        .concat();
        let Some(middle) = encode(&text, used) else {
            continue;
        };
        let new = [&bytes[..range.start], &middle, &bytes[range.end..]].concat();
        let (games, read_as) = read(new.clone()).map_err(SaveError::Unreadable)?;
        let is_whole = games.count() == count && games.source(index).contains(game.trim_end());
        if is_whole && (read_as == encoding || used == UTF_8) {
            disk::write_atomically(path, &new)?;
            return Ok(games.place(index));
        }
    }
    Err(SaveError::DoesNotFit)
}

fn read(bytes: Vec<u8>) -> Result<(Box<Collection>, &'static Encoding), FileError> {
    let (text, encoding) = decode_noting_encoding(bytes);
    match parse(text, &Progress::default())? {
        Contents::Collection(games) => Ok((games, encoding)),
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
