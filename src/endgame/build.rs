//! Retrograde analysis.
//!
//! Every position first gets the value that it would have if all unsolved positions were draws.
//! Round *n* then takes the values that end in *n* turns as final, and values again only the
//! positions that lead to them. Values always come from the forward move generator, so huffs need
//! no special case; moving backward only says where to look.

use std::{
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed},
};

use rayon::prelude::*;

use super::{
    Tables,
    index::Material,
    value::{DRAW, LONGEST, Merit, WON, at_end, one_turn_earlier, pack, unpack, with_huffs},
};
use crate::{
    progress::Progress,
    rules::{Color, Direction, Move, Position, SquareSet, State},
};

const CHUNK: usize = 4096;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BuildError {
    #[error("the work was cancelled")]
    Cancelled,
    #[error("a win takes more than {LONGEST} turns, which a table cannot hold")]
    TooLong,
}

impl Tables {
    /// Solves a material, given all that it can lead to. A plain move passes the turn, so the same
    /// pieces with the other side to move are solved with it.
    pub(super) fn solve(
        &self,
        material: Material,
        progress: &Progress,
    ) -> Result<Vec<(Material, Vec<u8>)>, BuildError> {
        let mut pair = vec![material, material.swapped()];
        pair.dedup();
        let parts = pair
            .into_iter()
            .map(|material| Part::new(material, self.index.places(material)));
        let solver = Solver {
            solved: self,
            parts: parts.collect(),
            progress,
            overflows: AtomicBool::new(false),
        };
        solver.solve()?;
        let finished = |part: Part| {
            let values = part.values.into_iter().map(AtomicU8::into_inner);
            (part.material, values.collect())
        };
        Ok(solver.parts.into_iter().map(finished).collect())
    }
}

struct Part {
    material: Material,
    values: Vec<AtomicU8>,
    stale: Vec<AtomicBool>,
    /// For each chunk: whether any of it is stale, and its largest value. Most rounds skip most chunks.
    chunks: Vec<(AtomicBool, AtomicU8)>,
}

impl Part {
    fn new(material: Material, places: usize) -> Self {
        Self {
            material,
            values: (0..places).map(|_| AtomicU8::new(0)).collect(),
            stale: (0..places).map(|_| AtomicBool::new(true)).collect(),
            chunks: (0..places.div_ceil(CHUNK))
                .map(|_| (AtomicBool::new(true), AtomicU8::new(0)))
                .collect(),
        }
    }

    fn places(&self, chunk: usize) -> Range<usize> {
        chunk * CHUNK..self.values.len().min((chunk + 1) * CHUNK)
    }
}

struct Solver<'a> {
    solved: &'a Tables,
    parts: Vec<Part>,
    progress: &'a Progress,
    overflows: AtomicBool,
}

impl Solver<'_> {
    fn solve(&self) -> Result<(), BuildError> {
        for round in 0..=LONGEST + 1 {
            self.chunks()
                .for_each(|(part, chunk)| self.revalue(part, chunk, round));
            if self.progress.is_cancelled() {
                return Err(BuildError::Cancelled);
            }
            if self.overflows.load(Relaxed) {
                return Err(BuildError::TooLong);
            }
            let is_ongoing =
                |&(part, chunk): &(&Part, usize)| part.chunks[chunk].1.load(Relaxed) > round;
            let mark = |(part, chunk)| self.mark_predecessors(part, chunk, round);
            if self.chunks().filter(is_ongoing).map(mark).count() == 0 {
                break;
            }
        }
        Ok(())
    }

    fn chunks(&self) -> impl ParallelIterator<Item = (&Part, usize)> {
        let parts = self.parts.par_iter();
        parts.flat_map(|part| {
            (0..part.chunks.len())
                .into_par_iter()
                .map(move |chunk| (part, chunk))
        })
    }

    /// Values the stale positions, trusting only values that end in fewer than `round` turns.
    /// It writes no such value, so threads cannot disturb each other.
    fn revalue(&self, part: &Part, chunk: usize, round: u8) {
        let (is_stale, largest) = &part.chunks[chunk];
        if !is_stale.swap(false, Relaxed) || self.progress.is_cancelled() {
            return;
        }
        let mut moves = Vec::new();
        let mut most = largest.load(Relaxed);
        let places = part.places(chunk);
        for place in places.filter(|&place| part.stale[place].load(Relaxed)) {
            part.stale[place].store(false, Relaxed);
            let Some(position) = self.solved.index.position(part.material, place) else {
                continue;
            };
            let Some(byte) = pack(self.best(position, &mut moves, round)) else {
                return self.overflows.store(true, Relaxed);
            };
            part.values[place].store(byte, Relaxed);
            most = most.max(byte);
        }
        largest.store(most, Relaxed);
    }

    #[inline]
    fn known(&self, position: &Position, round: u8) -> Merit {
        if let Some(end) = self.solved.rules.end_by_pieces(position) {
            return at_end(&self.solved.rules, end);
        }
        let (material, place) = self.solved.index.locate(position);
        let table = &self.solved.by_material[material.key()];
        let byte = match self.parts.iter().find(|part| part.material == material) {
            Some(part) => Some(part.values[place].load(Relaxed)).filter(|&byte| byte <= round),
            None => table.as_ref().map(|table| table[place]),
        };
        unpack(byte.unwrap_or(0))
    }

    fn best(&self, position: Position, moves: &mut Vec<Move>, round: u8) -> Merit {
        let rules = &self.solved.rules;
        rules.moves(&position, moves);
        if moves.is_empty() {
            return (rules.end_in(&position)).map_or(DRAW, |end| at_end(rules, end));
        }
        // An odd round can find no quicker win, and an even one asks only whether all is lost.
        let enough = match round {
            0 => WON - 1,
            _ if round.is_multiple_of(2) => DRAW,
            _ => WON - Merit::from(round),
        };
        let (state, obliged) = (State::from(position), rules.obliged(&position));
        let mut best = -WON;
        for mv in moves.iter() {
            let stays = mv.taken.is_empty() && !position.is_crowning(mv);
            best = best.max(if round == 0 && stays && obliged.all.is_empty() {
                DRAW
            } else {
                let next = state.after(mv, obliged);
                one_turn_earlier(with_huffs(rules, &next, |next| self.known(next, round)))
            });
            if best >= enough {
                break;
            }
        }
        best
    }

    /// Marks what leads to a value that ends in `round` turns, and may be changed by it.
    fn mark_predecessors(&self, part: &Part, chunk: usize, round: u8) {
        let earlier =
            &self.parts[usize::from(part.material == self.parts[0].material) % self.parts.len()];
        // A new loss can make a quicker win. A new win matters only to a side that has none.
        let is_open = |merit: Merit| {
            let is_final = merit != DRAW && WON - merit.abs() <= Merit::from(round);
            let best_possible = if round.is_multiple_of(2) {
                WON - Merit::from(round) - 2
            } else {
                DRAW
            };
            !is_final && merit <= best_possible
        };
        let ending = part
            .places(chunk)
            .filter(|&place| part.values[place].load(Relaxed) == round + 1);
        for position in ending.filter_map(|place| self.solved.index.position(part.material, place))
        {
            self.for_each_before(&position, |before| {
                let (_, place) = self.solved.index.locate(before);
                if is_open(unpack(earlier.values[place].load(Relaxed))) {
                    earlier.stale[place].store(true, Relaxed);
                    let is_stale = &earlier.chunks[place / CHUNK].0;
                    // Only reading keeps the threads from fighting over it.
                    if !is_stale.load(Relaxed) {
                        is_stale.store(true, Relaxed);
                    }
                }
            });
        }
    }

    /// The positions from which Black could have come here by a plain move.
    fn for_each_before(&self, position: &Position, mut visit: impl FnMut(&Position)) {
        let set = self.solved.rules.set;
        let empty = set.board.squares - position.occupied();
        for from in position.theirs() {
            let king = position.kings().contains(from);
            let mut origins = SquareSet::EMPTY;
            for direction in Direction::ALL {
                if king && set.kings_fly {
                    origins |= empty.run(from, direction);
                } else if king || !Color::Black.forward().contains(&direction) {
                    origins |= from.set().step(direction) & empty;
                }
            }
            for to in origins {
                let back = Move {
                    from,
                    to,
                    ends_as_king: king,
                    ..Move::default()
                };
                let before = position.with_turn(Color::Black).after(&back);
                visit(&before.with_turn(Color::Black));
            }
        }
    }
}
