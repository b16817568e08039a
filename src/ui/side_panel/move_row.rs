//! An item of the move list, with the properties that `move-row.ui` binds to.

use dama::{
    game::Event,
    play::{Cell, Name, Row, RowNote, Step},
    rules::{ByColor, RuleSet},
};
use gettextrs::gettext;
use glib::prelude::*;

use crate::ui::{common::classes, text, view_object::view_object};

/// Pixels for each level of variation, and the last level that the panel has room for.
const INDENT: i32 = 9;
const DEEPEST_INDENT: usize = 5;

view_object! {
    MoveRow = "DamaMoveRow",
    Content {
        indent: i32,
        classes: Vec<String>,
        intro: String,
        has_intro: bool,
        number: String,
        has_number: bool,
        name: String,
        has_columns: bool,
        shares_width: bool,
        first: String,
        has_first: bool,
        first_node: Option<glib::Variant> as glib::VariantTy::UINT32,
        first_classes: Vec<String>,
        second: String,
        has_second: bool,
        second_node: Option<glib::Variant> as glib::VariantTy::UINT32,
        second_classes: Vec<String>,
        holds_notes: bool,
        first_mistakes: String,
        second_mistakes: String,
        has_mistakes: bool,
        comments: String,
        has_comments: bool,
        unplayed: String,
        has_unplayed: bool,
    }
}

impl Content {
    pub fn of(row: &Row, set: &RuleSet, names: &ByColor<Name>, is_wide: bool) -> Self {
        let cell = row.cells.first().filter(|_| !row.is_folded);
        let step = cell.and_then(|cell| cell.steps.first());
        let side = step.and_then(|step| step.side);
        let mut cells = row.cells.iter();
        let is_reply_alone = side.is_some_and(|side| side != set.first);
        let [first, second] = [
            (!is_reply_alone).then(|| cells.next()).flatten(),
            cells.next(),
        ];
        let words = |cell: Option<&Cell>| {
            cell.map(|cell| match cell.steps.first() {
                _ if row.is_folded => text::board::line(&cell.steps, row.goes_on, set),
                Some(Step {
                    event: Event::Resignation(loser),
                    ..
                }) => text::about(&names[*loser], gettext("{name} resigns")),
                Some(step) => text::board::step(step, set),
                None => gettext("Start"),
            })
        };
        let node =
            |cell: Option<&Cell>| Some(cell.map_or(u32::MAX, |cell| cell.node.into()).to_variant());
        let style = |cell: Option<&Cell>| {
            let event = cell
                .and_then(|cell| cell.steps.first())
                .map(|step| &step.event);
            classes([
                ("folded", row.is_folded),
                (
                    "huff",
                    !row.is_folded && matches!(event, Some(Event::Huff(_))),
                ),
                ("event", !row.is_folded && side.is_none()),
            ])
        };
        let [mut intro, mut comments, mut unplayed] = [const { Vec::new() }; 3];
        for note in &row.notes {
            match note {
                RowNote::Intro(words) => intro.push(text::with_paragraphs(words)),
                RowNote::Comment(words) => comments.push(text::with_paragraphs(words)),
                RowNote::Unplayed(moves) => unplayed.push(text::board::unplayed(moves)),
            }
        }
        if row.has_diagram {
            comments.insert(0, gettext("(Diagram)"));
        }
        if row.notes_left_out > 0 {
            comments.push(text::board::more_notes(row.notes_left_out));
        }
        let mistakes = row.mistakes.iter().copied();
        let mistakes: Vec<_> = mistakes.map(text::board::mistake).collect();
        let number = step
            .and_then(|step| step.number)
            .map(|number| format!("{number}."));
        let spoken = [number.clone(), words(first), words(second)]
            .into_iter()
            .flatten()
            .chain(row.holds_notes.then(|| gettext("with notes")))
            .chain(mistakes.clone())
            .chain(comments.clone());
        Self {
            indent: INDENT * row.level.min(DEEPEST_INDENT) as i32,
            classes: classes([("branch", row.level > 0), ("apart", row.is_folded)]),
            intro: intro.join("\n"),
            has_intro: !intro.is_empty(),
            name: spoken.collect::<Vec<_>>().join(" "),
            number: number.unwrap_or_default(),
            has_number: !row.is_folded,
            has_columns: side.is_some(),
            shares_width: !is_wide,
            first: words(first).unwrap_or_default(),
            has_first: first.is_some(),
            first_node: node(first),
            first_classes: style(first),
            second: words(second).unwrap_or_default(),
            has_second: second.is_some(),
            second_node: node(second),
            second_classes: style(second),
            holds_notes: row.holds_notes,
            // Under the move that they are about, which is the last of its row.
            first_mistakes: second.map_or(mistakes.join("\n"), |_| String::new()),
            second_mistakes: mistakes.join("\n"),
            has_mistakes: !mistakes.is_empty(),
            comments: comments.join("\n"),
            has_comments: !comments.is_empty(),
            unplayed: unplayed.join("\n"),
            has_unplayed: !unplayed.is_empty(),
        }
    }
}
