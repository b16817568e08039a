//! Results in each federation's spelling. The first figure is always the first player's.

use std::cmp::Ordering;

use crate::{
    game::Game,
    rules::{Color, RuleSet},
};

fn points(text: &str) -> Option<(f32, f32)> {
    let number = |part: &str| match part.trim() {
        "1/2" | "½" | "0,5" => Some(0.5),
        "1 1/2" | "11/2" | "1½" | "1 ½" => Some(1.5),
        digits => digits.parse().ok(),
    };
    match text {
        "+:-" | "+/-" => Some((1.0, 0.0)),
        "-:+" | "-/+" => Some((0.0, 1.0)),
        "1/2" | "½" | "=" => Some((0.5, 0.5)),
        "1+ - 1-" | "1+-1-" => Some((1.01, 0.99)),
        "1- - 1+" | "1--1+" => Some((0.99, 1.01)),
        _ => text
            .strip_prefix('-')
            .unwrap_or(text)
            .split_once(['-', '–', ':'])
            .and_then(|(a, b)| number(a).zip(number(b))),
    }
}

/// The Delft way: ten points shared by how the game stood.
pub(super) fn is_out_of_ten(text: &str) -> bool {
    !text.contains(':') && points(text).is_some_and(|(a, b)| a + b == 10.0)
}

/// Who won by a written result: `Some(None)` for a draw, `None` if it names no result.
pub fn winner(set: &RuleSet, text: &str) -> Option<Option<Color>> {
    let (first, second) = points(text).filter(|&points| points != (0.0, 0.0))?;
    // Some formats share out the two points of a draw by how the game stood.
    if first.min(second) > 0.0 && first.max(second) < 2.0 {
        return Some(None);
    }
    Some(match first.partial_cmp(&second)? {
        Ordering::Greater => Some(set.first),
        Ordering::Less => Some(set.first.other()),
        Ordering::Equal => None,
    })
}

/// Who won a game by its record, or else on the board.
pub fn winner_of(game: &Game) -> Option<Option<Color>> {
    let stated = game
        .stated_result()
        .and_then(|text| winner(game.rules().set, text));
    stated.or(game.outcome().map(|outcome| outcome.winner))
}

/// Whether a result says no more than who won, so that the standard spelling can stand for it.
pub(super) fn is_plain(text: &str) -> bool {
    let plain = [(1.0, 0.0), (2.0, 0.0), (0.5, 0.5), (1.0, 1.0)];
    !text.contains('+') && points(text).is_some_and(|(a, b)| plain.contains(&(a.max(b), a.min(b))))
}

pub fn standard(set: &RuleSet, winner: Option<Color>) -> &'static str {
    match (
        winner.map(|color| color == set.first),
        set.two_point_results,
    ) {
        (Some(true), false) => "1-0",
        (Some(false), false) => "0-1",
        (None, false) => "1/2-1/2",
        (Some(true), true) => "2-0",
        (Some(false), true) => "0-2",
        (None, true) => "1-1",
    }
}
