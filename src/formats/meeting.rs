//! What is stored beside a game that is played apart. Its secret lies elsewhere, in the store.

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::rules::Color;

/// What takes the consent of both players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Proposition {
    Draw,
    /// Of this side's last turn, and of any reply.
    TakeBack(Color),
    PlayAgain,
}

/// One invitation's series of games, as this end sees it.
#[skip_serializing_none]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Meeting {
    /// It names the secret on this computer.
    pub id: u32,
    pub is_inviter: bool,
    pub allows_help: bool,
    /// How many games came before this one.
    pub round: u32,
    pub take_backs: u32,
    /// The length of the log just after the last of those.
    pub back_to: Option<usize>,
    /// How often this end has asked for something, which is also the number of `asks`.
    pub requests: u32,
    /// The number of the other end's last request that was declined.
    pub declined: u32,
    /// These two hold until the game goes on or back.
    pub asks: Option<Proposition>,
    pub agrees: Option<Proposition>,
    /// This player has resigned out of turn, which the side to move has yet to write down.
    pub resigns: bool,
    /// The game is over, and the other end knows it.
    pub is_settled: bool,
    /// The next game has been begun.
    pub is_continued: bool,
}

impl Meeting {
    /// The side that is played here.
    pub fn side(&self) -> Color {
        match self.is_inviter == self.round.is_multiple_of(2) {
            true => Color::White,
            false => Color::Black,
        }
    }

    pub fn consents(&self) -> impl Iterator<Item = Proposition> + use<> {
        self.asks.into_iter().chain(self.agrees)
    }

    pub fn ask(&mut self, proposition: Proposition) {
        (self.asks, self.requests) = (Some(proposition), self.requests.saturating_add(1));
    }

    pub fn withdraw_request(&mut self) {
        self.asks = None;
    }

    pub fn agree(&mut self, proposition: Option<Proposition>) {
        self.agrees = proposition;
    }

    pub fn decline(&mut self, request: u32) {
        self.declined = request;
    }

    pub fn resign(&mut self) {
        self.resigns = true;
    }

    pub fn take_back_to(&mut self, events: usize) {
        (self.take_backs, self.back_to) = (self.take_backs.saturating_add(1), Some(events));
        self.forget_consents();
    }

    pub fn settle(&mut self) {
        self.is_settled = true;
    }

    pub fn continue_series(&mut self) {
        (self.is_settled, self.is_continued) = (true, true);
    }

    pub fn forget_consents(&mut self) {
        (self.asks, self.agrees) = (None, None);
    }

    pub fn next_round(self) -> Self {
        Self {
            round: self.round.saturating_add(1),
            take_backs: 0,
            back_to: None,
            asks: None,
            agrees: None,
            resigns: false,
            is_settled: false,
            is_continued: false,
            ..self
        }
    }
}
