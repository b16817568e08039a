//! Names, counts, dates and times.

use std::path::Path;

use dama::{
    play::Name,
    rules::{Color, RULE_SETS, RuleSet, Rules, SquareSet},
};
use gettextrs::{gettext, pgettext};

use super::{fill, tr};

/// Text from a file or a user, safe for a label: one line, no NUL, and of a sane length.
pub fn shown(text: &str) -> String {
    const LONGEST: usize = 4100;
    text.chars()
        .take(LONGEST)
        .map(|c| if c.is_control() { ' ' } else { c })
        .collect()
}

/// A comment, safe for a label or a text field, whole and with its line breaks.
pub fn with_paragraphs(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', " ")
}

pub fn by_color(color: Color, white: String, black: String) -> String {
    if color == Color::White { white } else { black }
}

pub fn side(color: Color) -> String {
    by_color(color, gettext("White"), gettext("Black"))
}

pub fn player(name: &Name) -> String {
    match name {
        Name::Given(name) => shown(name),
        Name::Side(color) => side(*color),
        Name::Computer { level } => tr!("Computer, level {level}", level),
    }
}

/// For a card that shares its row with the other player's.
pub fn player_in_brief(name: &Name) -> String {
    match name {
        // Translators: the number is the computer's level.
        Name::Computer { level } => tr!("Computer {level}", level),
        _ => player(name),
    }
}

/// Fills `{name}` in a sentence about a player. A translation must suit any name: in Slovak that
/// means the nominative and the present tense, which has no gender.
pub fn about(name: &Name, template: String) -> String {
    const LONGEST: usize = 30;
    let mut word = match name {
        Name::Given(name) => {
            let name = shown(name.trim());
            match name.char_indices().nth(LONGEST) {
                Some((end, _)) => format!("{}…", &name[..end]),
                None => name,
            }
        }
        Name::Side(Color::White) => pgettext("inside a sentence", "White"),
        Name::Side(Color::Black) => pgettext("inside a sentence", "Black"),
        Name::Computer { .. } => pgettext("inside a sentence", "Computer"),
    };
    if template.starts_with("{name}") && !matches!(name, Name::Given(_)) {
        let mut letters = word.chars();
        let capital = letters.next().into_iter().flat_map(char::to_uppercase);
        word = capital.chain(letters).collect();
    }
    fill!(template, name = word)
}

pub fn squares(set: &RuleSet, squares: SquareSet) -> String {
    let names = set
        .in_name_order(squares)
        .into_iter()
        .map(|square| set.name_of(square).to_string());
    match &names.collect::<Vec<_>>()[..] {
        [first @ .., last] if !first.is_empty() => {
            // Translators: the end of a list of squares, as in "d2, f2 and f4".
            tr!("{first} and {last}", first = first.join(", "), last)
        }
        names => names.concat(),
    }
}

pub fn file_name(path: &Path) -> String {
    shown(&path.file_name().unwrap_or_default().to_string_lossy())
}

pub fn pieces(men: u32, kings: u32) -> String {
    let men_text = tr!("{n} man" | "{n} men" % men);
    let kings_text = tr!("{n} king" | "{n} kings" % kings);
    match (men, kings) {
        (0, 0) => gettext("No pieces"),
        (_, 0) => men_text,
        (0, _) => kings_text,
        _ => format!("{men_text}, {kings_text}"),
    }
}

/// Counted as in the move list, where a move is one turn of each side.
pub fn moves(turns: usize) -> String {
    let moves = turns.div_ceil(2);
    tr!("{n} move" | "{n} moves" % moves)
}

pub fn games(games: usize) -> String {
    tr!("{n} game" | "{n} games" % games)
}

pub fn rule_set(set: &RuleSet) -> String {
    let names: [_; RULE_SETS.len()] = [
        gettext("Slovak draughts"),
        gettext("Czech draughts"),
        gettext("English draughts"),
        gettext("Russian draughts"),
        gettext("Brazilian draughts"),
        gettext("Pool checkers"),
        gettext("Italian draughts"),
        gettext("Spanish draughts"),
        gettext("International draughts"),
        gettext("Giveaway"),
        gettext("Antidraughts (10 × 10)"),
        gettext("Breakthrough (10 × 10)"),
    ];
    let mut named = RULE_SETS.into_iter().zip(names);
    named
        .find(|(known, _)| *known == set)
        .map(|(_, name)| name)
        .unwrap_or_default()
}

/// A date in the language's own order, or as the file had it if it is not a whole date.
pub fn date(text: &str) -> String {
    let local = || {
        use chrono::Datelike;
        let day: chrono::NaiveDate = text.parse().ok()?;
        // Translators: a date. You can also use {day}, {month} and {year}.
        Some(tr!(
            "{iso}",
            iso = day,
            day = day.day(),
            month = day.month(),
            year = day.year()
        ))
    };
    local().unwrap_or_else(|| shown(text))
}

pub fn clock(left: std::time::Duration) -> String {
    // A file may claim any time at all, and the panel has only so much room.
    let seconds = left.as_millis().div_ceil(1000).min(100 * 3600 - 1);
    match seconds / 3600 {
        0 => format!("{}:{:02}", seconds / 60, seconds % 60),
        hours => format!("{hours}:{:02}:{:02}", seconds / 60 % 60, seconds % 60),
    }
}

/// The options that are not the rule set's own.
pub fn unusual_options(rules: Rules) -> Vec<String> {
    let Rules {
        set,
        blocked,
        captures,
        men,
        priority,
    } = rules;
    let (usual, count) = (Rules::new(set), u32::from(men.count()));
    let all = [
        (captures != usual.captures).then(|| gettext("Compulsory capture")),
        (blocked != usual.blocked).then(|| gettext("A side that cannot move loses")),
        (priority != usual.priority).then(|| gettext("The king has priority")),
        (men != usual.men).then(|| tr!("{n} man" | "{n} men" % count)),
    ];
    all.into_iter().flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_shows_zero_only_when_time_is_up() {
        let shown = [0, 1, 59_001, 3_600_000].map(|ms| clock(std::time::Duration::from_millis(ms)));
        assert_eq!(shown, ["0:00", "0:01", "1:00", "1:00:00"]);
    }
}
