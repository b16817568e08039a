//! What can happen in a game, what can be noted of it, and how a game can end.

use std::borrow::Cow;

use ecow::EcoString;
use serde::Serialize;

use crate::{
    notation::{comment, marks},
    rules::{Blocked, Color, Position, RoutedMove, Square},
};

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

/// What an annotator added to a node. Copies of a note share its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// A comment that stands before the event, as at the start of a variation.
    Intro(EcoString),
    Comment(EcoString),
    /// `!`, `?!` or `$14`.
    Mark(EcoString),
    /// The PDN move text of a variation whose very first move cannot be played.
    Variation(EcoString),
    /// The PDN move text with which this line goes on, from a move that cannot be played.
    Unplayed(EcoString),
}

impl Note {
    /// What there is to read in it: no mark, and no command such as `[%eval 0.2]`.
    pub fn words(&self) -> Cow<'_, str> {
        match self {
            Self::Mark(_) => "".into(),
            Self::Intro(text) | Self::Comment(text) => comment::words(text),
            Self::Variation(text) | Self::Unplayed(text) => text.as_str().into(),
        }
    }

    pub fn is_for_readers(&self) -> bool {
        !self.words().is_empty()
    }

    /// The usual sign for a mark.
    pub fn sign(&self) -> Option<&str> {
        match self {
            Self::Mark(mark) => marks::sign(mark),
            _ => None,
        }
    }

    pub fn text(&self) -> &str {
        let (Self::Intro(text)
        | Self::Comment(text)
        | Self::Mark(text)
        | Self::Variation(text)
        | Self::Unplayed(text)) = self;
        text
    }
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
    FirstKing,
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

impl Outcome {
    pub fn result(self) -> GameResult {
        self.winner.map_or(GameResult::Drawn, GameResult::Won)
    }
}

/// How a game has ended, whatever the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won(Color),
    Drawn,
}

impl GameResult {
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Won(winner) => Some(winner),
            Self::Drawn => None,
        }
    }
}

impl Event {
    /// Where a king goes straight on, PDN names the square just behind the victim. So does the tree.
    pub(super) fn canonical(mut self) -> Self {
        if let Self::Move(mv) = &mut self {
            for index in 1..mv.route.len() - 1 {
                let [before, landing, after] = [index - 1, index, index + 1].map(|i| mv.route[i]);
                let victim = (before.between(landing) & mv.effect.taken).first();
                if let Some(victim) = victim
                    && let Some((arriving, _)) = before.line_to(landing)
                    && let Some((leaving, _)) = landing.line_to(after)
                    && arriving == leaving
                {
                    mv.route[index] = victim.step(arriving);
                }
            }
        }
        self
    }

    /// Whether pieces move or leave.
    pub fn changes_board(&self) -> bool {
        matches!(self, Self::Move(_) | Self::Huff(_) | Self::SetUp(_))
    }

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
