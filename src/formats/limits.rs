//! The limits that keep the time and the memory for any file bounded. `docs/kpr.md` states them.

use crate::rules::MOST_EVENTS;

pub const MIB: usize = 1 << 20;
/// The deepest nesting of JSON values or of PDN variations.
pub const DEEPEST: usize = 64;
/// The bytes of one game, in either format.
pub const LARGEST_GAME: usize = 32 * MIB;
/// The bytes of a PDN file.
pub const LARGEST_FILE: usize = 256 * MIB;
/// The moves, comments, marks, variations and tags of one game, taken together.
pub const MOST_PARTS: usize = 1_000_000;
pub const MOST_GAMES: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Limit {
    #[error("the game is over the limit of {} MiB", self.figure())]
    GameSize,
    #[error("the game is over the limit of {MOST_EVENTS} moves")]
    Events,
    #[error("the game is over the limit of {MOST_PARTS} moves, notes and tags")]
    Parts,
    #[error("the file is over the limit of {MOST_GAMES} games")]
    Games,
}

impl Limit {
    /// In the unit that messages use: MiB for a size.
    pub fn figure(self) -> usize {
        match self {
            Self::GameSize => LARGEST_GAME / MIB,
            Self::Events => MOST_EVENTS,
            Self::Parts => MOST_PARTS,
            Self::Games => MOST_GAMES,
        }
    }
}
