//! Huffing: who offends by a move, and what the next side may do about it.

use super::{Move, Position, Rules, Square, SquareSet};

/// Everything that decides what can be played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub position: Position,
    /// The pieces that missed a capture with the last move.
    pub offenders: SquareSet,
}

impl From<Position> for State {
    #[inline]
    fn from(position: Position) -> Self {
        Self {
            position,
            offenders: SquareSet::EMPTY,
        }
    }
}

impl State {
    /// The state after a huff: the same side moves, and may not huff again.
    #[inline]
    pub fn after_huff(&self, square: Square) -> Self {
        self.position.without(square.set()).into()
    }

    /// The state after a move, given [`Rules::obliged`] for this position.
    #[inline]
    pub fn after(&self, mv: &Move, obliged: SquareSet) -> Self {
        let offenders = if mv.stopped_short {
            mv.to.set()
        } else if mv.taken.any() {
            SquareSet::EMPTY
        } else if obliged.contains(mv.from) {
            (obliged - mv.from.set()) | mv.to.set()
        } else {
            obliged
        };
        Self {
            position: self.position.after(mv),
            offenders,
        }
    }
}

impl Rules {
    /// The pieces that a move without a capture would leave open to a huff.
    #[inline]
    pub fn obliged(&self, position: &Position) -> SquareSet {
        if self.huffing() {
            self.set.capturers(position)
        } else {
            SquareSet::EMPTY
        }
    }

    #[inline]
    pub fn after(&self, state: &State, mv: &Move) -> State {
        state.after(mv, self.obliged(&state.position))
    }

    /// The offenders that may be huffed. A side with no move must free itself or win.
    #[inline]
    pub fn huffable(&self, state: &State) -> SquareSet {
        if state.offenders.is_empty() || self.set.can_move(&state.position) {
            return state.offenders;
        }
        let helps = |&square: &Square| {
            let position = state.after_huff(square).position;
            position.theirs().is_empty() || self.set.can_move(&position)
        };
        state.offenders.into_iter().filter(helps).collect()
    }
}
