//! The tags that are written above a game.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

use super::{clocks, date, result, tags};
use crate::{
    game::{Game, Record},
    notation::fen,
    rules::Priority,
};

/// A value of `DamaBlocked` that keeps an older Dáma from reading a game by its borrowed GameType.
const REFUSED_BY_OLDER: &str = "win";

pub fn write(record: &Record, begins_with_move: bool) -> String {
    let (game, rules) = (&record.game, record.game.first_rules());
    let foreign = record.tags.iter().map(|tag| foreign(tag, record));
    let (mut tags, later): (Vec<_>, Vec<_>) =
        foreign.partition(|(name, _)| matches!(name.as_str(), "Event" | "Site" | "Round"));
    let mut add = |name: &str, value: String| tags.push((name.into(), value));
    if !record.date.is_empty() {
        add("Date", date::for_tag(&record.date));
    }
    add("White", record.names.white.clone());
    add("Black", record.names.black.clone());
    add("Result", result(game).into());
    add("GameType", rules.set.game_type.into());
    let first_number = game.tree().root().move_number();
    if rules.set.written_as.is_some() || *game.start() != rules.start() || first_number > 1 {
        let mut start = fen::write(rules.set, game.start());
        // The standard has no counters, so they are written only where no move can tell.
        if first_number > 1 && !begins_with_move {
            start += &format!(":H0:F{first_number}");
        }
        add("FEN", start);
    }
    for (name, value) in record.clock.iter().flat_map(clocks::write_control) {
        add(name, value);
    }
    if let Some(id) = record.id {
        add("DamaId", format!("{id:x}"));
    }
    if rules.set.written_as.is_some() {
        add("DamaRules", rules.set.name.into());
    }
    // An older Dáma overlooks an unknown tag or name, but refuses an unknown value of an option.
    if rules.set.offers_options {
        let priority = if rules.priority == Priority::King {
            tags::KING_FIRST
        } else {
            ""
        };
        add("DamaBlocked", rules.blocked.to_string());
        add("DamaCaptures", format!("{}{priority}", rules.captures));
        add("DamaMen", rules.men.to_string());
    } else if rules.set.written_as.is_some() {
        add("DamaBlocked", REFUSED_BY_OLDER.into());
    }
    let line = |(name, value): (String, String)| {
        let escaped = value.replace('\\', "\\\\").replace('"', "\\\"");
        format!("[{name} \"{}\"]\n", escaped.replace(char::is_control, " "))
    };
    tags.into_iter().chain(later).map(line).collect()
}

/// A result that says more than who won stays as it was written.
fn result(game: &Game) -> &str {
    let set = game.rules().set;
    let ending = match game.stated_result() {
        Some(stated) if result::is_plain(stated) => result::parse(set, stated),
        Some(stated) => return stated,
        None => game.outcome().map(|outcome| outcome.result()),
    };
    ending.map_or("*", |ending| result::standard(set, ending))
}

/// A name from a `.kpr` file may be anything, even one that would change the game's meaning.
fn foreign((name, value): &(String, String), record: &Record) -> (String, String) {
    let letters = name.nfkd().filter(|&c| !is_combining_mark(c));
    let mut standard: String = letters
        .map(|c| if c.is_alphanumeric() { c } else { '_' })
        .collect();
    if !standard.is_ascii() || !standard.starts_with(char::is_alphabetic) {
        return ("Tag".into(), format!("{name}: {value}"));
    }
    standard[..1].make_ascii_uppercase();
    match standard.as_str() {
        // The game may have been played on since it was read.
        "PlyCount" => (standard, record.game.turns().to_string()),
        name if tags::is_own(name) || clocks::TAGS.contains(&name) && record.clock.is_some() => {
            (format!("Original{name}"), value.clone())
        }
        _ => (standard, value.clone()),
    }
}
