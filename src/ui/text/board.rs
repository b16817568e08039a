//! Text for squares, positions and moves.

use dama::{
    engine::review::Mistake,
    game::{Claim, Event, Times},
    play::{Mark, PlayerInfo, Scene, Step},
    rules::{Blocked, ByColor, Color, Piece, RuleSet, Square},
};
use gettextrs::gettext;
use itertools::Itertools;

use super::{about, by_color, clock, fill, review::Gettext, shown, squares, tr};

pub fn piece(piece: Piece) -> String {
    match (piece.color, piece.king) {
        (Color::White, false) => gettext("white man"),
        (Color::White, true) => gettext("white king"),
        (Color::Black, false) => gettext("black man"),
        (Color::Black, true) => gettext("black king"),
    }
}

/// A square's accessible name: its coordinate, what stands there, and then any marks.
pub fn square(scene: &Scene, square: Square) -> String {
    let empty = || {
        if scene.hidden {
            gettext("hidden")
        } else {
            gettext("empty")
        }
    };
    let mut parts = vec![
        scene.set.name_of(square).to_string(),
        scene.piece_at(square).map_or_else(empty, piece),
    ];
    if scene.jumped.contains(square) {
        // Translators: follows the name of a piece of either gender.
        parts.push(gettext("jumped"));
    }
    let marks = scene.marks.iter().filter(|&&(at, _)| at == square);
    parts.extend(marks.filter_map(|(_, mark)| match mark {
        // Translators: follows the name of a piece of either gender.
        Mark::Movable => Some(gettext("chosen")),
        Mark::Blocked => Some(gettext("cannot move")),
        Mark::Huffable => Some(gettext("can be huffed")),
        Mark::MustCapture => Some(gettext("must capture")),
        Mark::Target => Some(gettext("possible step")),
        Mark::Drawn(_) => Some(gettext("marked")),
        Mark::LastMove | Mark::Trail | Mark::Winner => None,
    }));
    parts.join(", ")
}

/// Where the pieces of these sides stand.
pub fn position(scene: &Scene, sides: &[Color]) -> String {
    let kinds = [
        (Color::White, false, gettext("White men: {squares}.")),
        (Color::White, true, gettext("White kings: {squares}.")),
        (Color::Black, false, gettext("Black men: {squares}.")),
        (Color::Black, true, gettext("Black kings: {squares}.")),
    ];
    let sentence = |(color, king, template)| {
        let pieces = scene
            .pieces
            .iter()
            .filter(|(_, piece)| *piece == Piece { color, king });
        let names = squares(scene.set, pieces.map(|&(square, _)| square).collect());
        (sides.contains(&color) && !names.is_empty()).then(|| fill!(template, squares = names))
    };
    kinds.into_iter().filter_map(sentence).join(" ")
}

pub fn clocks(players: &ByColor<PlayerInfo>, times: Times) -> String {
    let sentence = |color| {
        about(
            &players[color].name,
            tr!("{name} has {time} left.", time = clock(times[color])),
        )
    };
    Color::BOTH.map(sentence).join(" ")
}

/// A line of the move list.
pub fn event(set: &RuleSet, event: &Event) -> String {
    match event {
        Event::Move(mv) => set.write(mv),
        Event::Huff(square) => tr!("Huff on {square}", square = set.name_of(*square)),
        Event::Agreement => gettext("Draw agreed"),
        Event::Claim(Claim::Repetition | Claim::MoveLimit) => gettext("Draw claimed"),
        Event::Resignation(loser) => {
            by_color(*loser, gettext("White resigns"), gettext("Black resigns"))
        }
        Event::OutOfTime => gettext("Out of time"),
        Event::Blocked(Blocked::Draw) => gettext("A blocked side now draws"),
        Event::Blocked(Blocked::Loss) => gettext("A blocked side now loses"),
        Event::SetUp(_) => gettext("New position"),
    }
}

pub fn unplayed(moves: &str) -> String {
    tr!("Cannot be played: {moves}", moves = shown(moves))
}

pub fn more_notes(notes: usize) -> String {
    tr!("…and {n} more note" | "…and {n} more notes" % notes)
}

pub fn mistake(mistake: Mistake) -> String {
    mistake.name(&Gettext)
}

pub fn step(step: &Step, set: &RuleSet) -> String {
    event(set, &step.event) + &shown(&step.marks).replace(' ', "\u{a0}")
}

/// A line's first moves, as a book prints them.
pub fn line(steps: &[Step], goes_on: bool, set: &RuleSet) -> String {
    let numbered = |step: &Step| {
        // A word joiner keeps a line from breaking at the dash of a move.
        let event = self::step(step, set).replace('-', "-\u{2060}");
        match step.number {
            Some(number) if step.side == Some(set.first) => format!("{number}.\u{a0}{event}"),
            Some(number) => format!("{number}…\u{a0}{event}"),
            None => event,
        }
    };
    let words: Vec<_> = steps.iter().map(numbered).collect();
    words.join(" ") + if goes_on { "\u{a0}…" } else { "" }
}
