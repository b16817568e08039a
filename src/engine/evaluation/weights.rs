//! All that training decides. It trains on fractions, and stores and plays with whole numbers.
//!
//! A file is the values of [`Weights::sections`] in order, as little-endian 16-bit numbers in which
//! [`ONE`] stands for 1. Sums are in logits: the natural logarithm of the odds of winning.

use super::inputs::{ARRANGEMENTS, HEADS, INPUTS, Windows};
use crate::rules::RuleSet;

pub const ONE: i32 = 512;
/// The sizes of the network's two layers.
pub const FIRST: usize = 128;
pub const SECOND: usize = 16;
/// The first layer's values are cut off at 0 and 1, and the second's at 0 and this.
pub const SECOND_CEILING: i32 = 8;

#[derive(Clone, Debug, PartialEq)]
#[repr(C, align(64))]
pub struct Head<T> {
    pub second: [[T; FIRST]; SECOND],
    pub bias: [T; SECOND],
    pub output: [T; SECOND],
    /// How much the patterns count.
    pub patterns: [T; 1],
}

#[derive(Clone, Debug, PartialEq)]
pub struct Weights<T> {
    /// What a man is worth.
    pub man: [T; 1],
    pub first: Box<[[T; FIRST]; INPUTS]>,
    pub heads: Box<[Head<T>; HEADS]>,
    /// For each table and arrangement: its weight on a full board, and on an empty one.
    pub patterns: Vec<[T; 2]>,
}

impl<T: Copy + Default> Weights<T> {
    pub fn zero(set: &RuleSet) -> Self {
        let zero = T::default();
        let head = |_| Head {
            second: [[zero; FIRST]; SECOND],
            bias: [zero; SECOND],
            output: [zero; SECOND],
            patterns: [zero],
        };
        Self {
            man: [zero],
            first: Box::new([[zero; FIRST]; INPUTS]),
            heads: Box::new(std::array::from_fn(head)),
            patterns: vec![[zero; 2]; Windows::tables(set) * ARRANGEMENTS],
        }
    }

    /// The first layer, then the four parts of each head.
    pub fn network(&mut self) -> Vec<&mut [T]> {
        let mut sections = self.sections();
        sections.truncate(sections.len() - 2);
        sections
    }

    pub fn sections(&mut self) -> Vec<&mut [T]> {
        let mut sections = vec![self.first.as_flattened_mut()];
        for head in self.heads.iter_mut() {
            sections.extend([
                head.second.as_flattened_mut(),
                &mut head.bias,
                &mut head.output,
                &mut head.patterns,
            ]);
        }
        sections.extend([self.patterns.as_flattened_mut(), &mut self.man]);
        sections
    }

    /// Values that are missing stay zero.
    pub fn from_values(set: &RuleSet, mut values: impl Iterator<Item = T>) -> Self {
        let mut weights = Self::zero(set);
        for section in weights.sections() {
            section.fill_with(|| values.next().unwrap_or_default());
        }
        weights
    }

    pub fn values(mut self) -> Vec<T> {
        let sections = self.sections();
        sections.concat()
    }
}

impl Weights<i16> {
    pub fn from_bytes(set: &RuleSet, bytes: &[u8]) -> Self {
        let (pairs, _) = bytes.as_chunks();
        Self::from_values(set, pairs.iter().map(|&pair| i16::from_le_bytes(pair)))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let values = self.clone().values();
        values.into_iter().flat_map(i16::to_le_bytes).collect()
    }

    pub fn fractions(&self, set: &RuleSet) -> Weights<f32> {
        let values = self.clone().values().into_iter();
        Weights::from_values(set, values.map(|value| f32::from(value) / ONE as f32))
    }
}

impl Weights<f32> {
    pub fn rounded(&self, set: &RuleSet) -> Weights<i16> {
        let values = self.clone().values().into_iter();
        Weights::from_values(set, values.map(|value| (value * ONE as f32).round() as i16))
    }
}
