//! What comes of a learner's try.

use crate::{
    engine::Turn,
    game::Event,
    rules::{RoutedMove, Square},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ruling {
    /// What the other side does about it, to be shown on the board.
    pub reply: Vec<Event>,
    /// `Ok` has the learner's next turn, or none if the task is done.
    pub verdict: Result<Option<Turn>, Slip>,
}

/// Why a legal try is taken back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Slip {
    /// The piece on this square is huffed for it.
    MissedCapture(Square),
    StoppedShort(Square),
    /// The other side has no move, which draws.
    Blocks,
    /// This reply puts the goal out of reach.
    Answered(Turn),
    /// It may be good, but it is not the move that was asked for.
    NotTheLine,
    /// A draw can be claimed, or the play has gone on for too long.
    TooSlow,
    /// A lesson has words of its own for it: an English sentence, which the window translates.
    Told(&'static str),
}

impl Slip {
    /// Why the piece on a square is huffed after a move.
    pub(super) fn huffed(square: Square, after: Option<&RoutedMove>) -> Self {
        match after {
            Some(mv) if mv.effect.stopped_short => Self::StoppedShort(square),
            _ => Self::MissedCapture(square),
        }
    }
}

impl Ruling {
    pub(super) fn solved(reply: Option<&Turn>) -> Self {
        Self::new(reply, Ok(None))
    }

    pub(super) fn new(reply: Option<&Turn>, verdict: Result<Option<Turn>, Slip>) -> Self {
        Self {
            reply: reply.into_iter().flat_map(Turn::events).collect(),
            verdict,
        }
    }
}
