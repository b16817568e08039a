//! What can be said of a line.

use derive_more::Add;

use crate::{
    engine::Turn,
    rules::{Color, Square},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Whom the facts are about. The line begins with this side's turn.
    pub side: Color,
    /// The line follows the other side's mistake. Otherwise it begins with a good turn.
    pub is_punishment: bool,
    /// Empty only if the mistake itself ends the game or allows a claim.
    pub turns: Vec<Turn>,
    /// Never empty.
    pub facts: Vec<Fact>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Add)]
pub struct Pieces {
    pub men: u32,
    pub kings: u32,
}

impl Pieces {
    pub fn is_empty(self) -> bool {
        self == Self::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Huffs {
        square: Square,
        is_king: bool,
    },
    /// All that the side loses in the line, and all that it jumps.
    Takes {
        given: Pieces,
        taken: Pieces,
    },
    /// It has a new king at the end, beside what it has won.
    Crowns,
    /// The new king is the point. `given` is the price, where nothing is taken in return.
    BreaksThrough {
        given: Pieces,
    },
    /// A piece that it takes could be taken after every reply.
    Traps {
        is_king: bool,
    },
    /// No piece was attacked, yet every reply let one be taken.
    Blockade,
    TakesLastPiece,
    /// These three end the games that are won in other ways.
    GivesLastPiece,
    WinsByBeingBlocked,
    GetsFirstKing,
    /// The other side is left with no move.
    Blocks {
        wins: bool,
    },
    /// It is left with no move, which draws.
    IsBlocked,
    ClaimsDraw,
    LosesNothing,
    /// The same, although a piece of its own was attacked.
    MeetsThreat,
    /// It takes at least as much as it gives.
    KeepsMaterial,
    /// It comes out with more than after the mistake.
    LosesLess,
    /// The other side gets no king in as many turns as it would have needed.
    StopsBreakthrough,

    // These two are proved.
    Wins,
    Draws,

    // The rest are the engine's estimates.
    GetsUpperHand,
    /// It was in trouble, and has got out of the worst of it.
    Escapes,
    KeepsUpperHand,
    KeepsLevel,
    FightsOn,
}

impl Explanation {
    /// Whether the line ends with more pieces, a king or a won game to show for it.
    pub fn shows_gain(&self) -> bool {
        self.facts.iter().any(|fact| match *fact {
            Fact::Takes { given, taken } => {
                taken.men + taken.kings > given.men + given.kings || taken.kings > given.kings
            }
            Fact::Huffs { .. }
            | Fact::Crowns
            | Fact::BreaksThrough { .. }
            | Fact::TakesLastPiece
            | Fact::GivesLastPiece
            | Fact::WinsByBeingBlocked
            | Fact::GetsFirstKing
            | Fact::Blocks { wins: true } => true,
            _ => false,
        })
    }

    pub(super) fn breaks_through(&self) -> bool {
        (self.facts.iter()).any(|fact| matches!(fact, Fact::BreaksThrough { .. }))
    }
}
