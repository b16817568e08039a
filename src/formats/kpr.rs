//! Dáma's own file: versioned JSON, described in `docs/kpr.md`.

use std::{io, path::Path, time::Duration};

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Value, value::RawValue};

use super::{DEEPEST, FileError, MIB, disk};
use crate::{
    game::{Action, Clock, Entry, Event, Game, Note, Partner, Record, Times},
    notation::{MoveError, Strictness, excerpt, fen},
    rules::{Blocked, Captures, Color, Illegal, Men, RuleSet, Rules},
};

const FORMAT: &str = "dama-game";
const VERSION: u64 = 1;
pub const LARGEST: usize = 32 * MIB;

/// Read first, so that a newer file is refused as newer and not as damaged.
#[derive(Deserialize)]
struct Header {
    format: Option<Value>,
    version: Option<Value>,
}

#[derive(Serialize, Deserialize)]
struct File<Line> {
    format: String,
    version: u64,
    rules: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    options: Option<Options>,
    start: String,
    #[serde(default)]
    players: Sides<String>,
    #[serde(default)]
    date: String,
    #[serde(default)]
    clock: Option<StoredClock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    partner: Option<Partner>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stated_result: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<StoredNote>,
    log: Vec<Line>,
    /// Only the autosave has it, and only the store reads it.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    autosave: Option<Value>,
}

#[derive(Serialize, Deserialize)]
struct Options {
    blocked: Option<Blocked>,
    captures: Option<Captures>,
    men: Option<u8>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Sides<T: Default> {
    white: T,
    black: T,
}

#[derive(Serialize, Deserialize)]
struct StoredClock {
    minutes: u16,
    increment_seconds: u16,
    left_ms: [u64; 2],
    #[serde(default)]
    paused: bool,
}

/// A struct and not an enum, so that unknown fields are ignored here too.
#[derive(Default, Serialize, Deserialize)]
struct StoredNote {
    #[serde(skip_serializing_if = "Option::is_none")]
    comment: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variation: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mark: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
struct StoredEntry {
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    route: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    huff: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    resign: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    out_of_time: Option<Color>,
    #[serde(skip_serializing_if = "Option::is_none")]
    blocked: Option<Blocked>,
    #[serde(skip_serializing_if = "Option::is_none")]
    setup: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    left_ms: Option<[u64; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<StoredNote>,
}

pub fn write(record: &Record) -> String {
    write_with(record, None)
}

/// Writes a file atomically, unless it would be too large to open again.
pub(super) fn store(path: &Path, text: &str) -> io::Result<()> {
    if text.len() > LARGEST {
        return Err(io::Error::other(format!(
            "the game is over the limit of {} MiB",
            LARGEST / MIB
        )));
    }
    disk::write_atomically(path, text.as_bytes())
}

pub(super) fn write_with(record: &Record, autosave: Option<Value>) -> String {
    let (game, rules) = (&record.game, record.game.first_rules());
    // Raw values keep each event on a line of its own.
    let line = |(index, entry)| {
        let turn = game.standing_after(index).state.position.turn();
        serde_json::value::to_raw_value(&store_entry(rules.set, entry, turn)).unwrap_or_default()
    };
    let [white, black] = record.names.clone();
    let file = File::<Box<RawValue>> {
        format: FORMAT.into(),
        version: VERSION,
        rules: rules.set.name.into(),
        options: rules.set.offers_options.then_some(Options {
            blocked: Some(rules.blocked),
            captures: Some(rules.captures),
            men: Some(if rules.men == Men::Eight { 8 } else { 12 }),
        }),
        start: fen::write(rules.set, game.start()),
        players: Sides { white, black },
        date: record.date.clone(),
        clock: record.clock.map(|clock| StoredClock {
            minutes: clock.minutes,
            increment_seconds: clock.increment_seconds,
            left_ms: milliseconds(clock.left),
            paused: clock.paused,
        }),
        partner: record.partner,
        stated_result: record.stated_result.clone(),
        tags: record.tags.clone(),
        notes: store_notes(&game.preface),
        log: game.log().iter().enumerate().map(line).collect(),
        autosave,
    };
    serde_json::to_string_pretty(&file).expect("strings and numbers always serialise") + "\n"
}

fn milliseconds(times: Times) -> [u64; 2] {
    times.map(|time| u64::try_from(time.as_millis()).unwrap_or(u64::MAX))
}

fn store_entry(set: &RuleSet, entry: &Entry, turn: Color) -> StoredEntry {
    let mut stored = StoredEntry {
        left_ms: entry.times.map(milliseconds),
        notes: store_notes(&entry.notes),
        ..StoredEntry::default()
    };
    match &entry.event {
        Event::Move(mv) => stored.route = Some(set.write(mv)),
        Event::Huff(square) => stored.huff = Some(set.name_of(*square).to_string()),
        Event::Agreement | Event::Claim(_) => stored.draw = entry.event.draw_name().map(Into::into),
        Event::Resignation(loser) => stored.resign = Some(*loser),
        Event::OutOfTime => stored.out_of_time = Some(turn),
        Event::Blocked(blocked) => stored.blocked = Some(*blocked),
        Event::SetUp(position) => stored.setup = Some(fen::write(set, position)),
    }
    stored
}

fn store_notes(notes: &[Note]) -> Vec<StoredNote> {
    let store = |note: &Note| match note.clone() {
        Note::Comment(text) => StoredNote {
            comment: Some(text),
            ..StoredNote::default()
        },
        Note::Variation(text) => StoredNote {
            variation: Some(text),
            ..StoredNote::default()
        },
        Note::Mark(text) => StoredNote {
            mark: Some(text),
            ..StoredNote::default()
        },
    };
    notes.iter().map(store).collect()
}

fn load_notes(notes: Vec<StoredNote>) -> Vec<Note> {
    let load = |StoredNote {
                    comment,
                    variation,
                    mark,
                }| {
        [
            mark.map(Note::Mark),
            comment.map(Note::Comment),
            variation.map(Note::Variation),
        ]
    };
    notes.into_iter().flat_map(load).flatten().collect()
}

/// Reads a game by replaying its log through the referee.
pub fn read(text: &str) -> Result<Record, FileError> {
    check_header(text)?;
    let file: File<StoredEntry> = from_json(text)?;
    let set =
        RuleSet::named(&file.rules).map_err(|_| FileError::UnknownRules(excerpt(&file.rules)))?;
    let mut rules = Rules::new(set);
    if let Some(Options {
        blocked,
        captures,
        men,
    }) = file.options
    {
        let men = men.map(|men| men.to_string().parse()).transpose();
        rules = rules.with_options(
            blocked,
            captures,
            men.map_err(|_| FileError::BadValue("men"))?,
        );
    }
    if file
        .partner
        .is_some_and(|partner| !(1..=5).contains(&partner.level))
    {
        return Err(FileError::BadValue("level"));
    }
    if file.clock.as_ref().is_some_and(|clock| clock.minutes == 0) {
        return Err(FileError::BadValue("minutes"));
    }
    let mut game = Game::from_position(rules, fen::parse(set, &file.start, Strictness::OwnNames)?);
    game.preface = load_notes(file.notes);
    game.reserve(file.log.len());
    for entry in file.log {
        replay(&mut game, &entry)?;
        game.stamp(entry.left_ms.map(|times| times.map(Duration::from_millis)));
        *game.last_notes() = load_notes(entry.notes);
    }
    Ok(Record {
        game,
        names: [file.players.white, file.players.black],
        date: file.date,
        clock: file.clock.map(|clock| Clock {
            minutes: clock.minutes,
            increment_seconds: clock.increment_seconds,
            left: clock.left_ms.map(Duration::from_millis),
            paused: clock.paused,
        }),
        partner: file.partner,
        stated_result: file.stated_result,
        tags: file.tags,
    })
}

fn check_header(text: &str) -> Result<(), FileError> {
    if text.len() > LARGEST {
        return Err(FileError::TooLarge {
            limit_mib: LARGEST / MIB,
        });
    }
    if text.trim().is_empty() {
        return Err(FileError::Empty);
    }
    if is_too_deep(text) {
        return Err(FileError::TooDeep);
    }
    if !text.trim_start().starts_with('{') {
        return Err(FileError::Foreign);
    }
    let header: Header = from_json(text)?;
    if header.format.is_none_or(|format| format != FORMAT) {
        return Err(FileError::Foreign);
    }
    match header.version.and_then(|version| version.as_u64()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(FileError::Newer(version)),
        _ => Err(FileError::BadValue("version")),
    }
}

fn from_json<T: DeserializeOwned>(text: &str) -> Result<T, FileError> {
    serde_json::from_str(text).map_err(|error| {
        if error.is_eof() {
            return FileError::CutShort;
        }
        FileError::Damaged {
            line: error.line(),
            detail: error.to_string().chars().take(200).collect(),
        }
    })
}

/// serde skips unknown fields at any depth, so the limit needs a pass of its own.
fn is_too_deep(text: &str) -> bool {
    let (mut depth, mut in_string) = (0_usize, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'"' => in_string = !in_string,
            b'\\' if in_string => _ = bytes.next(),
            b'[' | b'{' if !in_string => depth += 1,
            b']' | b'}' if !in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        if depth > DEEPEST {
            return true;
        }
    }
    false
}

fn replay(game: &mut Game, entry: &StoredEntry) -> Result<(), FileError> {
    let number = game.log().len() + 1;
    let StoredEntry {
        route,
        huff,
        draw,
        resign,
        out_of_time,
        blocked,
        setup,
        ..
    } = entry;
    let (text, result) = match (route, huff, draw, resign, out_of_time, blocked, setup) {
        (Some(route), None, None, None, None, None, None) => {
            (&route[..], game.act(Action::Move(route)))
        }
        (None, Some(name), None, None, None, None, None) => {
            (&name[..], game.act(Action::Huff(name)))
        }
        (None, None, Some(word), None, None, None, None) => {
            let event = Event::draw_named(word).ok_or(FileError::UnknownEvent(number))?;
            ("draw", apply(game, event))
        }
        (None, None, None, Some(loser), None, None, None) => {
            ("resign", apply(game, Event::Resignation(*loser)))
        }
        (None, None, None, None, Some(loser), None, None) if *loser == game.turn() => {
            ("out_of_time", apply(game, Event::OutOfTime))
        }
        (None, None, None, None, Some(_), None, None) => {
            return Err(FileError::BadValue("out_of_time"));
        }
        (None, None, None, None, None, Some(blocked), None) => {
            ("blocked", apply(game, Event::Blocked(*blocked)))
        }
        (None, None, None, None, None, None, Some(text)) => {
            let position = fen::parse(game.rules().set, text, Strictness::OwnNames)?;
            ("setup", apply(game, Event::SetUp(position)))
        }
        _ => return Err(FileError::UnknownEvent(number)),
    };
    result.map_err(|cause| FileError::Event {
        entry: number,
        number: game.move_number(),
        text: excerpt(text),
        cause,
    })
}

fn apply(game: &mut Game, event: Event) -> Result<(), MoveError> {
    game.apply(event).map_err(Illegal::into)
}
