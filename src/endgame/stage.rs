//! Which positions the tables cover.

use crate::rules::{Position, Rules, SLOVAK};

/// The tables are built, and cached, in these two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    FourPieces,
    FiveKings,
}

impl Stage {
    /// The part that holds this position, if any does.
    #[inline]
    pub fn of(rules: &Rules, position: &Position) -> Option<Self> {
        let stage = match position.occupied().len() {
            0..=4 => Self::FourPieces,
            5 if position.occupied() == position.kings() => Self::FiveKings,
            _ => return None,
        };
        Self::exists_for(rules).then_some(stage)
    }

    #[inline]
    pub fn exists_for(rules: &Rules) -> bool {
        *rules.set == SLOVAK
    }
}
