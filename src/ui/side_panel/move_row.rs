//! An item of the move list, with the properties that `move-row.ui` binds to.

use dama::{
    game::Event,
    play::{Row, RowNote, Step},
    rules::{Color, RuleSet},
};
use gettextrs::gettext;

use crate::ui::{common::classes, shown::shown_object, text};

/// Pixels for each level of variation, and the last level that the panel has room for.
const INDENT: i32 = 9;
const DEEPEST_INDENT: usize = 5;

shown_object! {
    MoveRow = "DamaMoveRow",
    Content {
        indent: i32,
        classes: Vec<String>,
        intro: String,
        has_intro: bool,
        number: String,
        has_number: bool,
        dot_classes: Vec<String>,
        text: String,
        text_classes: Vec<String>,
        mistakes: String,
        has_mistakes: bool,
        comments: String,
        has_comments: bool,
        unplayed: String,
        has_unplayed: bool,
    }
}

impl Content {
    pub fn of(row: &Row, set: &RuleSet) -> Self {
        let step = row.steps.first().filter(|_| !row.is_folded);
        let side = step.and_then(|step| step.side);
        let [mut intro, mut comments, mut unplayed] = [const { Vec::new() }; 3];
        for note in &row.notes {
            match note {
                RowNote::Intro(words) => intro.push(text::shown(words)),
                RowNote::Comment(words) => comments.push(text::shown(words)),
                RowNote::Unplayed(moves) => unplayed.push(text::board::unplayed(moves)),
            }
        }
        if row.notes_left_out > 0 {
            comments.push(text::board::more_notes(row.notes_left_out));
        }
        let mistakes: Vec<_> = row
            .mistakes
            .iter()
            .copied()
            .map(text::board::mistake)
            .collect();
        let number = step.and_then(|step| step.number);
        Self {
            indent: INDENT * row.level.min(DEEPEST_INDENT) as i32,
            classes: classes([("branch", row.level > 0), ("apart", row.is_folded)]),
            intro: intro.join("\n"),
            has_intro: !intro.is_empty(),
            number: number
                .map(|number| format!("{number}."))
                .unwrap_or_default(),
            has_number: !row.is_folded,
            dot_classes: classes([
                ("dot", true),
                ("white", side == Some(Color::White)),
                ("black", side == Some(Color::Black)),
            ]),
            text: match step {
                _ if row.is_folded => preview(row, set),
                Some(step) => event(step, set),
                None => gettext("Start"),
            },
            text_classes: classes([
                ("folded", row.is_folded),
                (
                    "huff",
                    step.is_some_and(|step| matches!(step.event, Event::Huff(_))),
                ),
                ("event", !row.is_folded && side.is_none()),
            ]),
            mistakes: mistakes.join("\n"),
            has_mistakes: !mistakes.is_empty(),
            comments: comments.join("\n"),
            has_comments: !comments.is_empty(),
            unplayed: unplayed.join("\n"),
            has_unplayed: !unplayed.is_empty(),
        }
    }
}

fn event(step: &Step, set: &RuleSet) -> String {
    text::board::event(set, &step.event) + &text::shown(&step.marks).replace(' ', "\u{a0}")
}

/// A variation's first moves, as a book prints them.
fn preview(row: &Row, set: &RuleSet) -> String {
    let numbered = |step: &Step| {
        // A word joiner keeps a line from breaking at the dash of a move.
        let event = event(step, set).replace('-', "-\u{2060}");
        match step.number {
            Some(number) if step.side == Some(set.first) => format!("{number}.\u{a0}{event}"),
            Some(number) => format!("{number}…\u{a0}{event}"),
            None => event,
        }
    };
    let words: Vec<_> = row.steps.iter().map(numbered).collect();
    words.join(" ") + if row.goes_on { "\u{a0}…" } else { "" }
}
