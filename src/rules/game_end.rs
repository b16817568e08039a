//! When a position ends the game. The referee, the search and the tables all ask here.

use super::{Blocked, Position, Rules, Victory};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameEnd {
    pub verdict: Verdict,
    pub cause: Cause,
}

/// For the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Won = 1,
    Drawn = 0,
    Lost = -1,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    NoPieces,
    Blocked,
    FirstKing,
}

impl Rules {
    /// It does not look at a huff, which may yet free a blocked side.
    #[inline(always)]
    pub fn end_in(&self, position: &Position) -> Option<GameEnd> {
        let blocked = || GameEnd {
            verdict: match (self.set.victory, self.blocked) {
                (Victory::NoMoveLeft, _) => Verdict::Won,
                (Victory::LastPiece | Victory::FirstKing, Blocked::Draw) => Verdict::Drawn,
                (Victory::LastPiece | Victory::FirstKing, Blocked::Loss) => Verdict::Lost,
            },
            cause: Cause::Blocked,
        };
        (self.end_by_pieces(position)).or_else(|| (!self.set.can_move(position)).then(blocked))
    }

    /// The ends that the pieces on the board tell, wherever they stand.
    #[inline(always)]
    pub fn end_by_pieces(&self, position: &Position) -> Option<GameEnd> {
        let (ours, theirs) = (position.ours(), position.theirs());
        let (is_won, cause) = if ours.is_empty() || theirs.is_empty() {
            (ours.is_empty() != self.set.values_pieces(), Cause::NoPieces)
        } else if !self.set.plays_with_kings() && position.kings().any() {
            ((theirs & position.kings()).is_empty(), Cause::FirstKing)
        } else {
            return None;
        };
        let verdict = match is_won {
            _ if position.occupied().is_empty() => Verdict::Drawn,
            true => Verdict::Won,
            false => Verdict::Lost,
        };
        Some(GameEnd { verdict, cause })
    }
}
