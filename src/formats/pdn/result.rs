//! Results in each federation's spelling. The first figure is always the first player's.

use std::cmp::Ordering;

use crate::{
    game::{Game, GameResult, Outcome},
    rules::RuleSet,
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

/// `None` if the text names no result.
pub fn parse(set: &RuleSet, text: &str) -> Option<GameResult> {
    let (first, second) = points(text).filter(|&points| points != (0.0, 0.0))?;
    // Some formats share out the two points of a draw by how the game stood.
    if first.min(second) > 0.0 && first.max(second) < 2.0 {
        return Some(GameResult::Drawn);
    }
    Some(match first.partial_cmp(&second)? {
        Ordering::Greater => GameResult::Won(set.first),
        Ordering::Less => GameResult::Won(set.first.other()),
        Ordering::Equal => GameResult::Drawn,
    })
}

/// How a game ended by its record, or else on the board.
pub fn result_of(game: &Game) -> Option<GameResult> {
    let stated = game
        .stated_result()
        .and_then(|text| parse(game.rules().set, text));
    stated.or(game.outcome().map(Outcome::result))
}

/// Whether a result says no more than who won, so that the standard spelling can stand for it.
pub(super) fn is_plain(text: &str) -> bool {
    let plain = [(1.0, 0.0), (2.0, 0.0), (0.5, 0.5), (1.0, 1.0)];
    !text.contains('+') && points(text).is_some_and(|(a, b)| plain.contains(&(a.max(b), a.min(b))))
}

pub fn standard(set: &RuleSet, result: GameResult) -> &'static str {
    let first_has_won = (result != GameResult::Drawn).then(|| result == GameResult::Won(set.first));
    match (first_has_won, set.two_point_results) {
        (Some(true), false) => "1-0",
        (Some(false), false) => "0-1",
        (None, false) => "1/2-1/2",
        (Some(true), true) => "2-0",
        (Some(false), true) => "0-2",
        (None, true) => "1-1",
    }
}
