//! What the search has already learnt about positions.

use super::Score;
use crate::rules::{Color, Position};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bound {
    #[default]
    Exact,
    AtLeast,
    AtMost,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Known {
    pub key: u64,
    pub score: i16,
    /// The best move's place in the generator's list.
    pub best: u16,
    pub depth: i8,
    pub bound: Bound,
}

impl Known {
    pub fn settles(&self, score: Score, alpha: Score, beta: Score) -> bool {
        match self.bound {
            Bound::Exact => true,
            Bound::AtLeast => score >= beta,
            Bound::AtMost => score <= alpha,
        }
    }
}

/// Each bucket keeps its deepest entry and its latest.
pub struct Transpositions(Vec<[Known; 2]>);

impl Transpositions {
    /// A table that suits a search of about this many nodes.
    pub fn for_nodes(nodes: u64) -> Self {
        let buckets = (nodes / 8).clamp(1 << 8, 1 << 19).next_power_of_two();
        Self(vec![[Known::default(); 2]; buckets as usize])
    }

    #[inline]
    fn place(&self, key: u64) -> usize {
        key as usize & (self.0.len() - 1)
    }

    #[inline]
    pub fn get(&self, key: u64) -> Option<Known> {
        self.0[self.place(key)]
            .into_iter()
            .find(|known| known.key == key)
    }

    #[inline]
    pub fn put(&mut self, known: Known) {
        let place = self.place(known.key);
        let bucket = &mut self.0[place];
        bucket[usize::from(bucket[0].key != known.key && bucket[0].depth > known.depth)] = known;
    }
}

#[inline]
pub fn key(position: &Position) -> u64 {
    let mix = |value: u64, odd: u64| {
        let product = u128::from(value) * u128::from(odd);
        (product >> 64) as u64 ^ product as u64
    };
    let white = mix(
        position.side(Color::White).0 ^ 0xa076_1d64_78bd_642f,
        0xe703_7ed1_a0b4_28db,
    );
    let both = mix(white ^ position.side(Color::Black).0, 0x8ebc_6af0_9c88_c6e3);
    mix(
        both ^ position.kings().0 ^ (position.turn() as u64) << 63,
        0x5899_65cc_7537_4cc3,
    )
}
