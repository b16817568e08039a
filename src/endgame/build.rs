//! Retrograde analysis.
//!
//! Every position first gets the value that it would have if all unsolved positions were draws.
//! Round *n* then takes the values that end in *n* turns as final, and values again only the
//! positions that lead to them. Values always come from the forward move generator, so huffs need
//! no special case; moving backward only says where to look.

use std::sync::atomic::{AtomicBool, AtomicI8, Ordering::Relaxed};

use rayon::prelude::*;

use super::{
    Stage, Tables,
    index::{Material, locate},
    value::{DRAW, Packed, one_turn_earlier, turns_to_end, with_huffs},
};
use crate::{
    progress::Progress,
    rules::{Direction, Move, Position, SquareSet, State},
};

const CHUNK: usize = 4096;

impl Stage {
    pub(super) fn places(self) -> usize {
        Material::of_stage(self)
            .into_iter()
            .map(Material::places)
            .sum()
    }
}

impl Tables {
    /// Adds the next stage. Returns `None` if cancelled.
    pub(super) fn build(mut self, stage: Stage, progress: &Progress) -> Option<Self> {
        for material in Material::of_stage(stage) {
            if self.by_material[material.key()].is_some() {
                continue;
            }
            // A plain move passes the turn, so the two sides' tables are solved together.
            let mut pair = vec![material, material.swapped()];
            pair.dedup();
            let parts: Vec<_> = pair.into_iter().map(Part::new).collect();
            Solver {
                solved: &self,
                parts: &parts,
                progress,
            }
            .solve()?;
            for Part {
                material, values, ..
            } in parts
            {
                let values = values.into_iter().map(AtomicI8::into_inner).collect();
                self.by_material[material.key()] = Some(values);
                progress.advance(material.places());
            }
        }
        self.stage = Some(stage);
        Some(self)
    }
}

struct Part {
    material: Material,
    values: Vec<AtomicI8>,
    stale: Vec<AtomicBool>,
}

impl Part {
    fn new(material: Material) -> Self {
        let places = 0..material.places();
        let values = places.clone().map(|_| AtomicI8::new(DRAW)).collect();
        Self {
            material,
            values,
            stale: places.map(|_| AtomicBool::new(true)).collect(),
        }
    }
}

struct Solver<'a> {
    solved: &'a Tables,
    parts: &'a [Part],
    progress: &'a Progress,
}

impl Solver<'_> {
    fn solve(&self) -> Option<()> {
        for round in 0..=u8::MAX {
            self.revalue(round);
            if self.progress.is_cancelled() {
                return None;
            }
            if !self.mark_predecessors(round) {
                break;
            }
        }
        Some(())
    }

    fn chunks(&self) -> impl ParallelIterator<Item = (&Part, std::ops::Range<usize>)> {
        self.parts.par_iter().flat_map(|part| {
            let places = part.values.len();
            let starts = (0..places).into_par_iter().step_by(CHUNK);
            starts.map(move |start| (part, start..places.min(start + CHUNK)))
        })
    }

    /// Values the stale positions, trusting only values that end in fewer than `round` turns.
    /// It writes no such value, so threads cannot disturb each other.
    fn revalue(&self, round: u8) {
        let is_final = |value| turns_to_end(value).is_some_and(|turns| turns < round);
        let known = |position: &Position| {
            if position.ours().is_empty() {
                return self.solved.packed(position);
            }
            let (material, index) = locate(position);
            match self.parts.iter().find(|part| part.material == material) {
                Some(part) => Some(part.values[index].load(Relaxed)).filter(|&v| is_final(v)),
                None => self.solved.by_material[material.key()]
                    .as_ref()
                    .map(|table| table[index]),
            }
            .unwrap_or(DRAW)
        };
        self.chunks()
            .filter(|_| !self.progress.is_cancelled())
            .for_each(|(part, places)| {
                let mut moves = Vec::new();
                for index in places.filter(|&index| part.stale[index].load(Relaxed)) {
                    part.stale[index].store(false, Relaxed);
                    if !is_final(part.values[index].load(Relaxed))
                        && let Some(position) = part.material.position(index)
                    {
                        part.values[index].store(self.best(position, &mut moves, known), Relaxed);
                    }
                }
            });
    }

    fn best(
        &self,
        position: Position,
        moves: &mut Vec<Move>,
        known: impl Fn(&Position) -> Packed,
    ) -> Packed {
        let rules = &self.solved.rules;
        rules.moves(&position, moves);
        let (state, obliged) = (State::from(position), rules.obliged(&position));
        let values = moves
            .iter()
            .map(|mv| with_huffs(rules, &state.after(mv, obliged), &known));
        values
            .map(one_turn_earlier)
            .max()
            .unwrap_or_else(|| self.solved.blocked_value())
    }

    /// Marks what leads to a value that ends in `round` turns. Returns whether work is left.
    fn mark_predecessors(&self, round: u8) -> bool {
        let mark_chunk = |(part, places): (&Part, std::ops::Range<usize>)| {
            let mut work_left = false;
            for index in places {
                let turns = turns_to_end(part.values[index].load(Relaxed));
                work_left |= turns >= Some(round);
                if turns == Some(round)
                    && let Some(position) = part.material.position(index)
                {
                    self.mark_before(&position);
                }
            }
            work_left
        };
        self.chunks()
            .map(mark_chunk)
            .reduce(|| false, |a, b| a || b)
    }

    fn mark_before(&self, position: &Position) {
        let mover = position.turn().other();
        let empty = self.solved.rules.set.board.squares - position.occupied();
        for from in position.theirs() {
            let king = position.kings().contains(from);
            let mut origins = SquareSet::EMPTY;
            for direction in Direction::ALL {
                if king {
                    origins |= empty.run(from, direction);
                } else if !mover.forward().contains(&direction) {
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
                let (material, index) =
                    locate(&position.with_turn(mover).after(&back).with_turn(mover));
                if let Some(part) = self.parts.iter().find(|part| part.material == material) {
                    part.stale[index].store(true, Relaxed);
                }
            }
        }
    }
}
