//! Recognises a piece that cannot be saved, and a side that has no safe move.

use super::{Fact, replay::Replay};
use crate::{
    engine::Turn,
    game::Standing,
    rules::{Rules, Square, SquareSet, State},
};

/// With more replies than this nothing is hemmed in, and trying them all could take long.
const MOST_REPLIES: usize = 64;

/// Why the side's captures within this length could not be avoided, if that has a name.
pub(super) fn trap(replay: &Replay, length: usize) -> Option<Fact> {
    let own_turns = (replay.first + 2..length).step_by(2);
    let mut capturing = own_turns.filter(|&turn| replay.turns[turn].taken().any());
    capturing.find_map(|turn| trap_before(replay, turn))
}

fn trap_before(replay: &Replay, turn: usize) -> Option<Fact> {
    let (rules, state) = (&replay.rules, &replay.states[turn - 1]);
    let replies = Turn::all(rules, state);
    if replies.len() > MOST_REPLIES {
        return None;
    }
    let at_risk: Vec<_> = (replies.iter())
        .map(|reply| takeable(rules, &reply.after(rules, state)))
        .collect();
    let is_lost = |&square: &Square| {
        replay.turns[turn]
            .taken()
            .contains(moved(square, &replay.turns[turn - 1]))
            && (replies.iter().zip(&at_risk))
                .all(|(reply, at_risk)| at_risk.contains(moved(square, reply)))
    };
    let position = &state.position;
    let kings = position.kings_of(position.turn()) - replay.new_kings[turn - 1];
    if kings.into_iter().any(|square| is_lost(&square)) {
        return Some(Fact::Traps { is_king: true });
    }
    // A man that falls after a sacrifice falls to a combination.
    let is_quiet = |turn: &Turn| turn.taken().is_empty();
    if !(replay.turns[replay.first..turn].iter().chain(&replies)).all(is_quiet) {
        return None;
    }
    let attacked = attacked(rules, state);
    if attacked.is_empty() {
        return (at_risk.iter().all(|at_risk| at_risk.any())).then_some(Fact::Blockade);
    }
    let mut men = (attacked - position.kings()).into_iter();
    men.any(|square| is_lost(&square))
        .then_some(Fact::Traps { is_king: false })
}

/// Where the piece on a square stands after its side's turn.
fn moved(square: Square, turn: &Turn) -> Square {
    let own_move = turn.mv.as_ref().filter(|mv| mv.effect.from == square);
    own_move.map_or(square, |mv| mv.effect.to)
}

/// The pieces that the side to move can huff or jump.
fn takeable(rules: &Rules, state: &State) -> SquareSet {
    let standing = Standing::judge(*rules, *state);
    let moves = standing.moves().into_iter();
    moves.fold(standing.huffable(), |all, mv| all | mv.effect.taken)
}

/// The mover's pieces that could be jumped if it were the other side's turn.
pub(super) fn attacked(rules: &Rules, state: &State) -> SquareSet {
    let position = &state.position;
    takeable(rules, &position.with_turn(position.turn().other()).into())
}
