//! Counts the move tree, to check the generator against published figures.

use super::{Move, Rules, State};

/// The number of ways to play `depth` turns. A turn is a huff or none, then a move.
pub fn perft(rules: &Rules, state: &State, depth: u8) -> u64 {
    count(rules, state, &mut vec![Vec::new(); depth.into()])
}

/// `lists` holds one move list for each level that is left.
fn count(rules: &Rules, state: &State, lists: &mut [Vec<Move>]) -> u64 {
    if lists.is_empty() {
        return 1;
    }
    if rules.end_by_pieces(&state.position).is_some() {
        return 0;
    }
    let mut nodes = count_after_huff(rules, state, lists);
    for square in rules.huffable(state) {
        let huffed = state.after_huff(square);
        nodes += if huffed.position.theirs().is_empty() {
            u64::from(lists.len() == 1)
        } else {
            count_after_huff(rules, &huffed, lists)
        };
    }
    nodes
}

#[inline]
fn count_after_huff(rules: &Rules, state: &State, lists: &mut [Vec<Move>]) -> u64 {
    match lists {
        [] => 1,
        [scratch] => rules.count_moves(&state.position, scratch),
        [moves, scratch] if !rules.huffing() && rules.set.plays_with_kings() => {
            rules.moves(&state.position, moves);
            let mut nodes = 0;
            for mv in moves {
                nodes += rules.count_moves(&state.position.after(mv), scratch);
            }
            nodes
        }
        [moves, deeper @ ..] => {
            rules.moves(&state.position, moves);
            let obliged = rules.obliged(&state.position);
            moves
                .iter()
                .map(|mv| count(rules, &state.after(mv, obliged), deeper))
                .sum()
        }
    }
}
