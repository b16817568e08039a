//! What a game's log holds, and how a game can end.

use serde::Serialize;

use super::Times;
use crate::rules::{Blocked, Color, Position, RoutedMove, Square};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    Move(RoutedMove),
    Huff(Square),
    Agreement,
    Claim(Claim),
    Resignation(Color),
    /// The side to move ran out of time.
    OutOfTime,
    /// The option `blocked` changed.
    Blocked(Blocked),
    /// A record jumps to a position that no move reaches.
    SetUp(Position),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub event: Event,
    /// The clocks just after the event, so that Undo can set them back.
    pub times: Option<Times>,
    pub notes: Vec<Note>,
}

/// What an annotator added to a record.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    Comment(String),
    /// PDN move text, without its outer brackets.
    Variation(String),
    /// `!`, `?!` or `$14`.
    Mark(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Claim {
    Repetition,
    MoveLimit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    NoPieces,
    Blocked,
    Agreement,
    Resignation,
    Time,
    Repetition,
    MoveLimit,
}

impl From<Claim> for Reason {
    fn from(claim: Claim) -> Self {
        match claim {
            Claim::Repetition => Self::Repetition,
            Claim::MoveLimit => Self::MoveLimit,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Color>,
    pub reason: Reason,
}

impl Event {
    /// The drawing event that files call by this word.
    pub fn draw_named(word: &str) -> Option<Self> {
        [
            Self::Agreement,
            Self::Claim(Claim::Repetition),
            Self::Claim(Claim::MoveLimit),
        ]
        .into_iter()
        .find(|event| event.draw_name() == Some(word))
    }

    pub fn draw_name(&self) -> Option<&'static str> {
        match self {
            Self::Agreement => Some("agreement"),
            Self::Claim(Claim::Repetition) => Some("repetition"),
            Self::Claim(Claim::MoveLimit) => Some("move-limit"),
            _ => None,
        }
    }
}
