//! Replaces, deletes and adds games in a PDN collection. Every byte around them stays as it was.

use std::{ops::Range, path::Path};

use encoding_rs::{Encoding, UTF_8};
use itertools::Itertools;

use super::{
    Contents, Decoding, FileError, Fingerprint, Place, SaveError, TextFile, disk,
    encoding::{Lines, decode_as, encode, with_plain_line_ends},
    limits::LARGEST_FILE,
    migration::FORMER_CODE_PAGES,
    parse,
    pdn::{self, Collection},
};
use crate::progress::Progress;

/// A save begins again so often if another program writes the file meanwhile.
const ATTEMPTS: usize = 8;

/// Games are given as PDN.
#[derive(Clone, Debug, Default)]
pub struct CollectionEdit {
    pub replaced: Vec<(Place, String)>,
    /// One that another program has changed stays.
    pub deleted: Vec<Place>,
    pub added: Vec<String>,
    /// The encoding in which the file was read, if it is not Unicode.
    pub encoding: Option<&'static Encoding>,
    /// The user has agreed that the whole file becomes UTF-8.
    pub converts: bool,
    pub on_conflict: OnConflict,
}

/// What becomes of a game's new text if another program has changed or removed the old one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OnConflict {
    #[default]
    Refuse,
    Add,
    LeaveOut,
}

pub struct EditedCollection {
    /// `None` if no game is left.
    pub games: Option<Collection>,
    pub file: TextFile,
    /// The new index of each replaced game, unless it was left out.
    pub replaced: Vec<Option<usize>>,
    pub added: Range<usize>,
}

/// A collection's file as it is now.
struct CollectionFile {
    games: Option<Collection>,
    encoding: &'static Encoding,
    is_unicode: bool,
}

/// An edit, fitted to the file as it is now.
#[derive(Default)]
struct Plan<'a> {
    /// By rising index. A game with no text is deleted.
    changed: Vec<(usize, Option<&'a str>)>,
    appended: Vec<&'a str>,
    /// As in [`EditedCollection`].
    replaced: Vec<Option<usize>>,
    count: usize,
}

pub fn edit_collection(path: &Path, edit: &CollectionEdit) -> Result<EditedCollection, SaveError> {
    for (_, text) in &edit.replaced {
        pdn::check_limits(text).map_err(SaveError::OverLimit)?;
    }
    let mut attempts = (0..ATTEMPTS).map(|_| attempt(path, edit));
    let settled = attempts.find(|result| !matches!(result, Err(SaveError::Changed)));
    settled.unwrap_or(Err(SaveError::Changed))
}

fn attempt(path: &Path, edit: &CollectionEdit) -> Result<EditedCollection, SaveError> {
    let on_disk = disk::read(path, LARGEST_FILE).map_err(SaveError::Unreadable)?;
    let mut old = read_for(&on_disk, edit).map_err(SaveError::Unreadable)?;
    let converted = (edit.converts && !old.is_unicode)
        .then(|| decode_as(on_disk.clone(), Decoding::Prefer(Some(old.encoding))).text);
    if let Some(text) = &converted {
        // Bytes that the encoding cannot read would be lost for good.
        if text.contains(char::REPLACEMENT_CHARACTER) {
            return Err(SaveError::DoesNotFit);
        }
        (old.encoding, old.is_unicode) = (UTF_8, true);
    }
    let bytes = converted.as_ref().map_or(&on_disk[..], String::as_bytes);
    let (encoding, is_unicode) = (old.encoding, old.is_unicode);
    let plan = Plan::new(&old, edit)?;
    let new = match old.games {
        Some(games) => plan.apply(&games, &Lines { bytes, encoding })?,
        None => plan.appended.join("\n").into(),
    };

    // A file that was guessed rightly must be so again, or the other games would read differently.
    let is_guessed = |bytes: &[u8]| decode_as(bytes.into(), Decoding::GUESS).encoding == encoding;
    if !is_unicode && !is_guessed(&new) && is_guessed(bytes) && !new.is_ascii() {
        return Err(SaveError::NeedsUtf8(encoding));
    }
    let written = read(&new, Some(encoding)).map_err(SaveError::Unreadable)?;
    if !plan.is_carried_out(edit, &written) {
        return Err(match is_unicode {
            true => SaveError::DoesNotFit,
            false => SaveError::NeedsUtf8(encoding),
        });
    }
    disk::save(path, &new, Some(&on_disk))?;
    Ok(EditedCollection {
        file: TextFile {
            path: path.into(),
            fingerprint: Fingerprint::of(&new),
            encoding: written.encoding,
            is_unicode: written.is_unicode,
        },
        games: written.games,
        replaced: plan.replaced,
        added: plan.count - edit.added.len()..plan.count,
    })
}

impl<'a> Plan<'a> {
    fn new(old: &CollectionFile, edit: &'a CollectionEdit) -> Result<Self, SaveError> {
        let places = edit.replaced.iter().map(|(place, _)| *place);
        let found = old.locate(places.chain(edit.deleted.iter().copied()));
        let (found, deleted) = found.split_at(edit.replaced.len());
        let deleted = deleted.iter().flatten().copied().sorted().collect_vec();
        // After a crash the file may hold a game already that still counts as unsaved.
        let present =
            old.locate((edit.replaced.iter()).map(|(old, text)| Place::of(old.index, text)));
        let survivors = old.games.as_ref().map_or(0, Collection::count) - deleted.len();
        let shifted = |index: usize| index - deleted.partition_point(|&gone| gone < index);
        let mut plan = Self::default();
        for (((_, text), &found), present) in edit.replaced.iter().zip(found).zip(present) {
            plan.changed
                .extend(found.map(|index| (index, Some(text.trim_end()))));
            let present = present.filter(|index| deleted.binary_search(index).is_err());
            let mut index = found.or(present).map(shifted);
            if index.is_none() && edit.on_conflict == OnConflict::Add {
                index = Some(survivors + plan.appended.len());
                plan.appended.push(text);
            }
            plan.replaced.push(index);
        }
        let conflicts = plan.replaced.iter().filter(|index| index.is_none()).count();
        if conflicts > 0 && edit.on_conflict == OnConflict::Refuse {
            return Err(SaveError::GamesGone(conflicts));
        }
        plan.changed
            .extend(deleted.iter().map(|&index| (index, None)));
        plan.changed.sort();
        plan.appended.extend(edit.added.iter().map(String::as_str));
        plan.count = survivors + plan.appended.len();
        Ok(plan)
    }

    fn apply(&self, games: &Collection, lines: &Lines) -> Result<Vec<u8>, SaveError> {
        let (end, is_line_ended) = games.end();
        // A deleted game takes the blanks after it along.
        let splice = |&(index, text): &(usize, Option<&'a str>)| match text {
            Some(text) => (games.span(index), text),
            None if index + 1 == games.count() => (games.span(index).start..end, ""),
            None => (games.span(index).start..games.span(index + 1).start, ""),
        };
        let mut splices = self.changed.iter().map(splice).collect_vec();
        let gap = if is_line_ended { "\n" } else { "\n\n" };
        let appended = format!("{gap}{}", self.appended.join("\n"));
        splices.extend((!self.appended.is_empty()).then_some((end..end, &*appended)));

        let bounds = splices
            .iter()
            .flat_map(|(range, _)| [range.start, range.end]);
        let bounds = (lines.offsets(games.text(), bounds)).ok_or(SaveError::DoesNotFit)?;
        let (mut new, mut copied) = (Vec::with_capacity(lines.bytes.len()), 0);
        let line_end = lines.usual_end();
        for ((start, end), (_, text)) in bounds.into_iter().tuples().zip(splices) {
            new.extend(&lines.bytes[std::mem::replace(&mut copied, end)..start]);
            let text = encode(&text.replace('\n', line_end), lines.encoding);
            new.extend(text.ok_or(SaveError::NeedsUtf8(lines.encoding))?);
        }
        new.extend(&lines.bytes[copied..]);
        Ok(new)
    }

    /// Whether the new bytes read as they were meant to.
    fn is_carried_out(&self, edit: &CollectionEdit, written: &CollectionFile) -> bool {
        let Some(games) = written.games.as_ref() else {
            return self.count == 0;
        };
        let has = |(index, text): (usize, &String)| games.source(index).contains(text.trim());
        let replaced = self.replaced.iter().zip(&edit.replaced);
        let replaced = replaced.filter_map(|(index, (_, text))| Some(((*index)?, text)));
        let added = (self.count - edit.added.len()..).zip(&edit.added);
        games.count() == self.count && replaced.chain(added).all(has)
    }
}

impl CollectionFile {
    fn locate(&self, places: impl Iterator<Item = Place>) -> Vec<Option<usize>> {
        match &self.games {
            Some(games) => games.locate(&places.collect_vec()),
            None => places.map(|_| None).collect(),
        }
    }
}

/// A game that Dáma 2.0 has stored names no encoding, so it is looked for in each that it may have
/// been read in.
fn read_for(bytes: &[u8], edit: &CollectionEdit) -> Result<CollectionFile, FileError> {
    let file = read(bytes, edit.encoding)?;
    let has_games = |file: &CollectionFile| {
        let places = edit.replaced.iter().map(|(place, _)| *place);
        file.locate(places).iter().all(Option::is_some)
    };
    if file.is_unicode || has_games(&file) {
        return Ok(file);
    }
    let mut others = FORMER_CODE_PAGES
        .iter()
        .flat_map(|&page| read(bytes, Some(page)));
    Ok(others.find(has_games).unwrap_or(file))
}

fn read(bytes: &[u8], encoding: Option<&'static Encoding>) -> Result<CollectionFile, FileError> {
    let decoded = decode_as(bytes.into(), Decoding::Prefer(encoding));
    let games = match parse(with_plain_line_ends(decoded.text), &Progress::default()) {
        Ok(Contents::Collection(games)) => Some(*games),
        Ok(Contents::Game(_)) => return Err(FileError::NoCollection),
        Err(FileError::Empty) => None,
        Err(cause) => return Err(cause),
    };
    Ok(CollectionFile {
        games,
        encoding: decoded.encoding,
        is_unicode: decoded.is_unicode,
    })
}
