//! Which positions the tables cover.

use strum::EnumIter;

use crate::{
    game::Game,
    rules::{Position, Rules},
};

/// The tables are built in these parts, each of which needs those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, EnumIter)]
pub enum Stage {
    ThreePieces,
    FourPieces,
    FiveKings,
    FivePieces,
}

impl Stage {
    /// The last part that is built without anyone having asked for it.
    pub const UNASKED: Self = Self::FourPieces;

    /// The part that holds this position, if any does.
    #[inline]
    pub fn of(rules: &Rules, position: &Position) -> Option<Self> {
        if !position.occupied().has_at_most(5) {
            return None;
        }
        let men = position.occupied() - position.kings();
        Self::holding(position.occupied().len(), men.any())
            .filter(|&stage| stage <= Self::last(rules))
    }

    #[inline]
    pub(super) fn holding(pieces: u32, has_men: bool) -> Option<Self> {
        match pieces {
            0..=3 => Some(Self::ThreePieces),
            4 => Some(Self::FourPieces),
            5 if has_men => Some(Self::FivePieces),
            5 => Some(Self::FiveKings),
            _ => None,
        }
    }

    /// The part that a search from this position can use, if it has few enough pieces to reach any.
    pub fn near(rules: &Rules, position: &Position) -> Option<Self> {
        Self::of(rules, position).or(position.occupied().has_at_most(7).then_some(Self::UNASKED))
    }

    /// The last part that holds one of the game's positions.
    pub fn reached_in(game: &Game) -> Option<Self> {
        game.positions()
            .filter(|position| position.ours().any() && position.theirs().any())
            .filter_map(|position| Self::of(&game.rules(), position))
            .max()
    }

    /// Five pieces are solved where kings can go on for ever with no claim, so that players need to be told.
    #[inline]
    pub fn last(rules: &Rules) -> Self {
        if rules.set.has_claims() || !rules.set.plays_with_kings() {
            Self::FourPieces
        } else {
            Self::FivePieces
        }
    }
}
