//! The part that only the autosave and the entries of My Games have.

use std::path::PathBuf;

use encoding_rs::Encoding;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::{Outline, outline::StoredOutline, read, writer::write_with};
use crate::{
    formats::{
        EntryName, FileError, Fingerprint, LocalState, Meeting, Origin, Place, SetUpHistory,
        Snapshot,
    },
    notation::{Strictness, fen},
    rules::{Piece, RuleSet},
};

#[skip_serializing_none]
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Extra {
    #[serialize_always]
    file: Option<PathBuf>,
    read_only: bool,
    place: Option<Place>,
    modified: bool,
    fingerprint: Option<Fingerprint>,
    encoding: Option<String>,
    saved_events: Option<usize>,
    #[serialize_always]
    recorded_events: Option<usize>,
    kept_events: usize,
    set_up: Option<StoredSetUp>,
    changed_here: Option<bool>,
    studied_events: Option<usize>,
    entry: Option<String>,
    meeting: Option<Meeting>,
    outline: Option<StoredOutline>,
}

#[derive(Serialize, Deserialize)]
struct StoredSetUp {
    position: String,
    brush: Option<Piece>,
    /// FENs with spaces between them. A list could be made to fill the memory.
    earlier: String,
    undone: String,
}

impl StoredSetUp {
    fn new(set: &RuleSet, history: &SetUpHistory) -> Self {
        let joined = |steps: &[_]| steps.iter().map(|step| fen::write(set, step)).join(" ");
        Self {
            position: fen::write(set, &history.position),
            brush: history.brush,
            earlier: joined(&history.earlier),
            undone: joined(&history.undone),
        }
    }

    fn load(&self, set: &RuleSet) -> Option<SetUpHistory> {
        let parse = |text: &str| fen::parse(set, text, Strictness::OwnNames).ok();
        let steps = |fens: &str| {
            let fens = fens.split_whitespace().take(SetUpHistory::MOST_STEPS);
            fens.filter_map(parse).collect()
        };
        Some(SetUpHistory {
            position: parse(&self.position)?,
            brush: self.brush,
            earlier: steps(&self.earlier),
            undone: steps(&self.undone),
        })
    }
}

pub fn write_snapshot(snapshot: &Snapshot) -> String {
    let (record, origin) = (&snapshot.record, &snapshot.origin);
    let set_up = snapshot.set_up.as_ref();
    let set = record.game.rules().set;
    let extra = Extra {
        // JSON cannot hold a path that is not UTF-8; the game then comes back unnamed.
        file: origin.file.clone().filter(|path| path.to_str().is_some()),
        read_only: origin.read_only,
        place: origin.place,
        modified: origin.saved_events != Some(record.game.events()),
        fingerprint: origin.fingerprint,
        encoding: origin.encoding.map(|encoding| encoding.name().into()),
        saved_events: origin.saved_events,
        kept_events: record.game.kept(),
        recorded_events: Some(record.game.recorded()),
        set_up: set_up.map(|history| StoredSetUp::new(set, history)),
        changed_here: Some(snapshot.local.is_changed),
        studied_events: snapshot.local.studied_events,
        entry: (snapshot.local.entry.as_ref()).map(|entry| entry.as_str().into()),
        meeting: snapshot.local.meeting,
        outline: Some(StoredOutline::new(&Outline::of(snapshot))),
    };
    write_with(record, Some(extra))
}

/// A fault in the extra part costs only that part.
pub fn read_snapshot(text: &str) -> Result<Snapshot, FileError> {
    #[derive(Deserialize)]
    struct Autosave {
        autosave: Extra,
    }
    let mut record = read(text)?;
    let extra = serde_json::from_str(text)
        .map(|file: Autosave| file.autosave)
        .unwrap_or_default();
    // Where the file does not say, a game with no sign of another source was played here.
    let was_opened = extra.file.is_some() || !record.tags.is_empty();
    if let Some(events) = extra.recorded_events.or((!was_opened).then_some(0)) {
        record.game.set_recorded(events);
    }
    record.game.set_kept(extra.kept_events);
    let is_unchanged = extra.file.is_some() && !extra.modified;
    let origin = Origin {
        file: extra.file,
        read_only: extra.read_only,
        place: extra.place,
        fingerprint: extra.fingerprint,
        encoding: (extra.encoding)
            .and_then(|name| Encoding::for_label_no_replacement(name.as_bytes())),
        saved_events: extra
            .saved_events
            .or(is_unchanged.then(|| record.game.events())),
    };
    let set_up = extra
        .set_up
        .and_then(|stored| stored.load(record.game.rules().set));
    let mut snapshot = Snapshot {
        record,
        origin,
        set_up,
        local: LocalState {
            is_changed: false,
            studied_events: extra.studied_events,
            entry: extra.entry.as_deref().and_then(EntryName::new),
            meeting: extra.meeting,
        },
    };
    // Dáma 2.0 does not say.
    let has_live_moves = snapshot.record.game.events() > snapshot.record.game.recorded();
    snapshot.local.is_changed =
        (extra.changed_here).unwrap_or(has_live_moves || !snapshot.is_unchanged());
    Ok(snapshot)
}
