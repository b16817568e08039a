//! An annotated game: its heading across the page, and its moves in two columns.

use dama::{
    formats::pdn,
    game::Record,
    play::{Name, outline},
    rules::Rules,
};
use itertools::Itertools;

use super::{
    flow::{COLUMN, Flow, Strip, WIDTH},
    notation::Notation,
    text::{BODY, Style, Text, Typesetter},
};
use crate::ui::text::{self, tr};

/// A heading must leave room on its page, whatever a file has in its tags.
const LONGEST_TAG: usize = 200;

pub fn add(flow: &mut Flow, typesetter: &Typesetter, record: &Record, number: Option<usize>) {
    let (game, set) = (&record.game, record.game.rules().set);
    let notation = Notation {
        typesetter,
        set,
        width: COLUMN,
    };
    let mut strips = notation.strips(&outline(game));
    if let Some(result) = pdn::result_of(game) {
        let result = pdn::written_result(set, result).replace("1/2", "½");
        if let Some(last) = strips.last_mut() {
            last.keeps_next = true;
        }
        let result = Text::of(&result, BODY + 1.0, Style::BOLD).centred();
        strips.push(typesetter.block(result, COLUMN).below(5.0));
    }
    let number = number.map(|number| format!("{number}. "));
    let names = number.unwrap_or_default() + &title(record);
    let line =
        |words: &str, size, style| typesetter.block(Text::of(words, size, style).centred(), WIDTH);
    let heading = vec![
        line(&names, 14.0, Style::BOLD),
        line(&occasion(record), BODY, Style::ITALIC).below(1.0),
        Strip::rule(5.0, WIDTH, 0.5),
    ];
    flow.add_section(Strip::stack(heading).below(26.0), &strips);
}

fn known(tag: &str) -> Option<String> {
    pdn::is_known(tag).then(|| text::shown(tag).chars().take(LONGEST_TAG).collect())
}

/// The player who moves first is named first, as in the result. A problem has only its event.
pub fn title(record: &Record) -> String {
    let first = record.game.rules().set.first;
    let name = |side| match Name::of(side, record) {
        Name::Given(name) => known(&name),
        Name::Side(_) => None,
        computer => Some(text::player(&computer)),
    };
    match (
        [first, first.other()].map(name),
        record.event().and_then(known),
    ) {
        ([None, None], Some(event)) => event,
        _ => ([first, first.other()].iter())
            .map(|&side| name(side).unwrap_or_else(|| text::side(side)))
            .join(" – "),
    }
}

fn occasion(record: &Record) -> String {
    let (tag, set) = (
        |name| record.tag(name).and_then(known),
        record.game.rules().set,
    );
    let parts = [
        tag("Event").filter(|event| *event != title(record)),
        tag("Site"),
        tag("Round").map(|round| tr!("Round {round}", round)),
        known(&record.date).map(|date| text::date(&date)),
        tag("Annotator").map(|name| tr!("Notes: {name}", name)),
    ];
    let mut parts: Vec<_> = parts.into_iter().flatten().collect();
    if set != Rules::default().set || parts.is_empty() {
        parts.push(text::rule_set(set));
    }
    parts.extend(text::unusual_options(record.game.rules()));
    parts.join(" · ")
}
