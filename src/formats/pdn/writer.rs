//! Writes a game as PDN 3.0.

use chrono::NaiveDate;

use super::{
    command,
    lexer::{Lexer, Token},
    replay::OWN_TAGS,
    result,
    syntax::{braced, variation},
};
use crate::{
    game::{Event, Game, Note, Record},
    notation::fen,
    rules::{Color, Position, RoutedMove, Rules},
};

const LINE_WIDTH: usize = 80;

pub fn write(record: &Record) -> String {
    let (game, set) = (&record.game, record.game.rules().set);
    let stated = record.stated_result.as_deref();
    let winner = match stated {
        Some(stated) => result::winner(set, stated),
        None => game.outcome().map(|outcome| outcome.winner),
    };
    let terminator = winner.map_or("*", |winner| result::standard(set, winner));
    // A result that says more than who won stays in the tag as it was written.
    let result = stated.filter(|text| winner.is_none() || result::is_out_of_ten(text));
    let mut text = tags(record, result.unwrap_or(terminator)) + "\n";
    let mut width = 0;
    for word in move_text(game)
        .iter()
        .map(String::as_str)
        .chain([terminator])
    {
        if width > 0 {
            let wrap = width + 1 + word.len() > LINE_WIDTH;
            text.push(if wrap { '\n' } else { ' ' });
            width = if wrap { 0 } else { width + 1 };
        }
        text += word;
        width += word.len();
    }
    text + "\n"
}

fn tags(record: &Record, result: &str) -> String {
    let (game, rules) = (&record.game, record.game.first_rules());
    let date = match record.date.parse::<NaiveDate>() {
        Ok(day) => day.format("%Y.%m.%d").to_string(),
        Err(_) => record.date.clone(),
    };
    let foreign = record.tags.iter().map(|(name, value)| {
        // The game may have been played on since it was read.
        let value = if name == "PlyCount" {
            game.turns().to_string()
        } else {
            value.clone()
        };
        (tag_name(name), value)
    });
    let (mut tags, later): (Vec<_>, Vec<_>) =
        foreign.partition(|(name, _)| matches!(name.as_str(), "Event" | "Site" | "Round"));
    let mut add = |name: &str, value: String| tags.push((name.into(), value));
    if !date.is_empty() {
        add("Date", date);
    }
    add("White", record.name(Color::White).into());
    add("Black", record.name(Color::Black).into());
    add("Result", result.into());
    add("GameType", rules.set.game_type.into());
    if rules.set.written_as.is_some() || *game.start() != rules.start() {
        add("FEN", fen::write(rules.set, game.start()));
    }
    if rules.set.written_as.is_some() {
        add("DamaRules", rules.set.name.into());
        add("DamaBlocked", rules.blocked.to_string());
        add("DamaCaptures", rules.captures.to_string());
        add("DamaMen", rules.men.to_string());
    }
    let line = |(name, value): (String, String)| {
        let value = value
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace(char::is_control, " ");
        format!("[{name} \"{value}\"]\n")
    };
    tags.into_iter().chain(later).map(line).collect()
}

/// A name from a `.kpr` file may be anything, even one that would change the game's meaning.
fn tag_name(name: &str) -> String {
    let name = name.replace(|c: char| !c.is_alphanumeric(), "_");
    let reserved = OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(&name));
    if reserved || name.is_empty() {
        format!("Original{name}")
    } else {
        name
    }
}

fn move_text(game: &Game) -> Vec<String> {
    let set = game.rules().set;
    let mut words = Vec::new();
    add_notes(&mut words, &game.preface);
    let mut follows_move = false;
    for (index, (entry, number)) in game.log().iter().zip(game.move_numbers()).enumerate() {
        let [before, after] = [index, index + 1].map(|n| &game.standing_after(n).state.position);
        let standard = match &entry.event {
            Event::Move(mv) => standard_move(&game.rules(), before, mv),
            _ => None,
        };
        let is_standard = standard.is_some();
        match standard {
            Some(text) if before.turn() == set.first => words.push(format!("{number}. {text}")),
            Some(text) if follows_move => words.push(text),
            Some(text) => words.push(format!("{number}... {text}")),
            None => {
                words.extend(command::write(set, &entry.event));
                if matches!(
                    entry.event,
                    Event::Move(_) | Event::Huff(_) | Event::SetUp(_)
                ) {
                    words.push(format!("/FEN \"{}\"/", fen::write(set, after)));
                }
            }
        }
        add_notes(&mut words, &entry.notes);
        follows_move = is_standard && entry.notes.is_empty();
    }
    words
}

/// The move as any reader will understand it, or `None` if its game type forbids the move.
fn standard_move(rules: &Rules, position: &Position, mv: &RoutedMove) -> Option<String> {
    let (from, to) = (mv.effect.from, mv.effect.to);
    if let Some(borrowed) = rules.set.written_as
        && !Rules::new(borrowed)
            .routes_between(position, from, to)
            .contains(mv)
    {
        return None;
    }
    let ends_are_enough = rules.routes_between(position, from, to).len() == 1;
    let squares = if ends_are_enough {
        &[from, to][..]
    } else {
        &mv.route
    };
    Some(rules.set.write_squares(squares, mv.effect.taken.any()))
}

fn add_notes(words: &mut Vec<String>, notes: &[Note]) {
    for note in notes {
        match note {
            Note::Mark(mark) if is_mark(mark) => match words.last_mut() {
                Some(word)
                    if !mark.starts_with('$') && word.ends_with(|c: char| c.is_ascii_digit()) =>
                {
                    word.push_str(mark);
                }
                _ => words.push(mark.clone()),
            },
            Note::Comment(text) | Note::Mark(text) => words.push(braced(text)),
            Note::Variation(text) => {
                words.push(format!("({})", variation(&mut Lexer::new(text)).0));
            }
        }
    }
}

fn is_mark(text: &str) -> bool {
    Lexer::new(text)
        .next()
        .is_some_and(|first| first.token == Token::Mark(text))
}
