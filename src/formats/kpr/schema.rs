//! The fields of a `.kpr` file.

use std::time::Duration;

use ecow::{EcoString, EcoVec};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::to_raw_value;
use serde_with::skip_serializing_none;

use crate::{
    game::{Note, Partner, Times},
    rules::{Blocked, ByColor, Captures, Color, Priority},
};

pub const FORMAT: &str = "dama-game";
/// A game of one line. Every release reads it.
pub const PLAIN_VERSION: u64 = 1;
/// A game with lines that a reader of version 1 would drop.
pub const TREE_VERSION: u64 = 2;
/// A game under rules that a reader of version 2 does not know. It is the newest version.
pub const RULES_VERSION: u64 = 3;

/// White's and Black's.
pub type Milliseconds = [u64; 2];

pub fn to_milliseconds(times: Times) -> Milliseconds {
    times
        .map(|time| u64::try_from(time.as_millis()).unwrap_or(u64::MAX))
        .into()
}

pub fn from_milliseconds(times: Milliseconds) -> Times {
    times.map(Duration::from_millis).into()
}

/// `Extra` is the autosave's own part.
#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct File<Extra> {
    pub format: String,
    pub version: u64,
    pub rules: String,
    pub options: Option<Options>,
    pub start: String,
    pub first_move_number: Option<u16>,
    #[serde(default)]
    pub players: ByColor<String>,
    #[serde(default)]
    pub date: String,
    #[serialize_always]
    pub clock: Option<StoredClock>,
    pub partner: Option<Partner>,
    pub helped: Option<Color>,
    /// In hexadecimal, because many JSON tools round large numbers.
    pub game_id: Option<String>,
    pub is_try: Option<bool>,
    pub stated_result: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "a_line_each")]
    pub tags: Vec<(String, String)>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pub notes: Notes,
    #[serde(serialize_with = "a_line_each")]
    pub log: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "a_line_each")]
    pub undone: Vec<Entry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "a_line_each")]
    pub redo_stops: Vec<StoredStop>,
    pub chosen_blocked: Option<Blocked>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(serialize_with = "a_line_each")]
    pub variations: Vec<Variation>,
    pub autosave: Option<Extra>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Options {
    pub blocked: Option<Blocked>,
    pub captures: Option<Captures>,
    pub men: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority: Option<Priority>,
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct StoredClock {
    pub minutes: u16,
    /// White's and Black's, where they differ.
    pub uneven_minutes: Option<[u16; 2]>,
    pub increment_seconds: u16,
    pub left_ms: Milliseconds,
    #[serde(default)]
    pub paused: bool,
}

#[skip_serializing_none]
#[derive(Serialize, Deserialize)]
pub struct StoredStop {
    pub events: usize,
    pub left_ms: Option<Milliseconds>,
}

/// Variations stand in one flat list, so that no tree is too deep to store.
#[derive(Serialize, Deserialize)]
pub struct Variation {
    /// The line that it leaves: 0 for `log` and `undone`, or an earlier variation, from 1.
    pub line: usize,
    /// How many entries of that line are played first.
    pub after: usize,
    pub log: Vec<Entry>,
}

#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
pub struct Entry {
    #[serde(rename = "move")]
    pub route: Option<Box<str>>,
    pub huff: Option<Box<str>>,
    pub draw: Option<Box<str>>,
    pub resign: Option<Color>,
    pub out_of_time: Option<Color>,
    pub blocked: Option<Blocked>,
    pub setup: Option<Box<str>>,
    pub left_ms: Option<Milliseconds>,
    #[serde(default, skip_serializing_if = "Notes::is_empty")]
    pub notes: Notes,
}

impl Entry {
    /// A valid entry names exactly one event.
    pub fn event_count(&self) -> usize {
        let texts = [&self.route, &self.huff, &self.draw, &self.setup];
        texts.into_iter().flatten().count()
            + [self.resign, self.out_of_time].iter().flatten().count()
            + usize::from(self.blocked.is_some())
    }
}

/// A node's notes and its stated result, which the file keeps in one list.
#[derive(Default)]
pub struct Notes {
    pub notes: EcoVec<Note>,
    pub result: Option<String>,
}

/// A struct and not an enum, so that unknown fields are ignored here too.
#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
struct StoredNote<Text> {
    intro: Option<Text>,
    mark: Option<Text>,
    comment: Option<Text>,
    variation: Option<Text>,
    unplayed: Option<Text>,
    result: Option<Text>,
}

impl<'a> From<&'a Note> for StoredNote<&'a str> {
    fn from(note: &'a Note) -> Self {
        let mut stored = Self::default();
        match note {
            Note::Intro(text) => stored.intro = Some(text),
            Note::Mark(text) => stored.mark = Some(text),
            Note::Comment(text) => stored.comment = Some(text),
            Note::Variation(text) => stored.variation = Some(text),
            Note::Unplayed(text) => stored.unplayed = Some(text),
        }
        stored
    }
}

impl Notes {
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.result.is_none()
    }
}

impl Serialize for Notes {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let result = self.result.as_deref().map(|result| StoredNote {
            result: Some(result),
            ..StoredNote::default()
        });
        let notes = self.notes.iter().map(StoredNote::from);
        a_line_each(notes.chain(result), serializer)
    }
}

impl<'de> Deserialize<'de> for Notes {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut loaded = Self::default();
        for stored in Vec::<StoredNote<Box<str>>>::deserialize(deserializer)? {
            let note =
                |text: Option<Box<str>>, kind: fn(EcoString) -> Note| Some(kind((&*text?).into()));
            let notes = [
                note(stored.intro, Note::Intro),
                note(stored.mark, Note::Mark),
                note(stored.comment, Note::Comment),
                note(stored.variation, Note::Variation),
                note(stored.unplayed, Note::Unplayed),
            ];
            loaded.notes.extend(notes.into_iter().flatten());
            loaded.result = stored.result.map(String::from).or(loaded.result);
        }
        Ok(loaded)
    }
}

/// Keeps each item of a list on a line of its own in an indented file.
fn a_line_each<S: Serializer>(
    items: impl IntoIterator<Item: Serialize>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let line = |item| to_raw_value(&item).expect("strings and numbers always serialise");
    serializer.collect_seq(items.into_iter().map(line))
}
