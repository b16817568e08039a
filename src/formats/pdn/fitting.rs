//! The legal moves that a written move may mean.

use itertools::Itertools;

use crate::rules::{Candidates, Position, Route, Rules, SquareSet, distinct_moves};

/// The moves that written squares may mean. One that they spell out in full comes first.
pub fn fitting(
    rules: &Rules,
    position: &Position,
    squares: &Route,
    capture_sign: bool,
) -> Candidates {
    let (from, to) = (squares[0], squares[squares.len() - 1]);
    let mut moves = rules.routes_between(position, from, to);
    // Signs are often wrong, so they only choose between moves that both fit.
    if moves.len() > 1 && moves.iter().any(|mv| mv.effect.taken.any() == capture_sign) {
        moves.retain(|mv| mv.effect.taken.any() == capture_sign);
    }
    let exact = moves.iter().position(|mv| mv.route == *squares);
    if squares.len() > 2 {
        if let Some(exact) = exact {
            return Candidates::from_iter([moves.swap_remove(exact)]);
        }
        moves.retain(|mv| {
            let mut route = mv.route.iter();
            squares.iter().all(|square| route.contains(square))
        });
        if moves.is_empty() {
            // Engines write the start, the end, and then the pieces taken.
            let taken: SquareSet = squares[2..].iter().copied().collect();
            moves = rules.routes_between(position, from, squares[1]);
            moves.retain(|mv| mv.effect.taken == taken);
        }
    }
    if let Some(exact) = exact.filter(|_| moves.len() > 1) {
        moves.swap(0, exact);
        let mut others: Candidates = moves.drain(1..).collect();
        others.retain(|mv| mv.effect != moves[0].effect);
        distinct_moves(&mut others);
        moves.extend(others);
    } else {
        distinct_moves(&mut moves);
    }
    moves
}
