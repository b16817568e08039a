//! The evaluation, with a memory. Many orders of moves lead to the same leaf.

use super::transpositions::key;
use crate::{
    engine::{evaluation::Evaluator, score::Score},
    rules::Position,
};

/// Few enough to stay in the processor's cache.
const SLOTS: usize = 1 << 14;
/// A slot has the estimate in these bits, and the rest of the position's key in the others.
const SCORE: u64 = 0xffff;

pub struct Estimates {
    evaluator: Evaluator,
    slots: Vec<u64>,
}

impl Estimates {
    pub fn new(evaluator: Evaluator) -> Self {
        Self {
            evaluator,
            slots: vec![0; SLOTS],
        }
    }

    /// For the side to move.
    #[inline(always)]
    pub fn of(&mut self, position: &Position) -> Score {
        let key = key(position);
        let slot = &mut self.slots[key as usize % SLOTS];
        if (*slot ^ key) & !SCORE != 0 {
            *slot = key & !SCORE | u64::from(self.evaluator.evaluate(position) as u16);
        }
        (*slot as i16).into()
    }
}
