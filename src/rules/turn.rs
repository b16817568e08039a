//! Huffing: who offends by a move, and what the next side may do about it.

use super::{Move, Position, Priority, Rules, Square, SquareSet};

/// Everything that decides what can be played next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    pub position: Position,
    /// The pieces that missed a capture with the last move.
    pub offenders: SquareSet,
}

/// The pieces of the side to move that a huff may punish. Without huffing there are none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Obliged {
    /// Those that can capture.
    pub all: SquareSet,
    /// The kings among them, where those have priority.
    pub first: SquareSet,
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
    pub fn after(&self, mv: &Move, Obliged { all, first }: Obliged) -> Self {
        let offenders = if mv.taken.any() {
            let passed_over = if first.contains(mv.from) {
                SquareSet::EMPTY
            } else {
                first
            };
            if mv.stopped_short {
                passed_over | mv.to.set()
            } else {
                passed_over
            }
        } else if all.contains(mv.from) {
            (all - mv.from.set()) | mv.to.set()
        } else {
            all
        };
        Self {
            position: self.position.after(mv),
            offenders,
        }
    }
}

impl Rules {
    #[inline]
    pub fn obliged(&self, position: &Position) -> Obliged {
        if !self.huffing() {
            return Obliged::default();
        }
        let all = self.set.capturers(position);
        let first = match self.priority {
            Priority::None => SquareSet::EMPTY,
            Priority::King => all & position.kings(),
        };
        Obliged { all, first }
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
