//! What the people at the board are doing, and so what a click and a finished move mean.

mod context;
mod game_match;
mod partner;
mod set_up;

use std::time::Duration;

pub use context::{Context, Transition};
pub use game_match::{Match, Offer};
pub use set_up::SetUp;

use super::{Action, Answer, Crash, Input, desk::Desk, outbox::Outbox, remark::Availability};
use crate::{formats::SetUpHistory, rules::Position};

#[derive(Debug)]
pub enum Activity {
    Match(Match),
    SetUp(SetUp),
}

impl Activity {
    /// Goes on with what was stored beside a game.
    pub fn resume(set_up: Option<SetUpHistory>) -> Self {
        match set_up {
            Some(history) => Self::SetUp(SetUp::resume(history)),
            None => Self::Match(Match::default()),
        }
    }

    /// What is to be stored beside the game.
    pub fn stored(&self) -> Option<SetUpHistory> {
        match self {
            Self::Match(_) => None,
            Self::SetUp(set_up) => Some(set_up.history().clone()),
        }
    }

    pub fn check(&self, action: Action, desk: &Desk, outbox: &Outbox) -> Availability {
        match self {
            Self::Match(game) => game.check(action, desk, outbox),
            Self::SetUp(set_up) => set_up.check(action),
        }
    }

    /// An action arrives only if `check` allows it.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        match self {
            Self::Match(game) => game.handle(input, context),
            Self::SetUp(set_up) => set_up.handle(input, context),
        }
    }

    /// Offers a pasted position. Returns whether the activity has taken it.
    pub fn take_position(&mut self, position: Position, desk: &mut Desk) -> bool {
        let Self::SetUp(set_up) = self else {
            return false;
        };
        set_up.change(position, desk);
        true
    }

    /// Hands over the computer's answer.
    pub fn receive(&mut self, result: Result<Answer, Crash>) {
        if let Self::Match(game) = self {
            game.receive(result);
        }
    }

    /// Lets the time up to now pass. It runs before every message.
    pub fn catch_up(&mut self, context: &mut Context) {
        if let Self::Match(game) = self {
            game.charge_clock(context);
        }
    }

    /// Does what is due without any input. It runs after every message.
    pub fn settle(&mut self, context: &mut Context) {
        if let Self::Match(game) = self {
            game.settle(context);
        }
    }

    /// Stops the clock until the next `settle`.
    pub fn suspend(&mut self) {
        if let Self::Match(game) = self {
            game.suspend();
        }
    }

    pub fn next_wake(&self, desk: &Desk) -> Option<Duration> {
        match self {
            Self::Match(game) => game.next_wake(desk),
            Self::SetUp(_) => None,
        }
    }

    pub fn clock_runs(&self) -> bool {
        matches!(self, Self::Match(game) if game.clock_runs())
    }

    /// The position on the board, without any unfinished move. `None` while it is hidden.
    pub fn position(&self, desk: &Desk) -> Option<Position> {
        match self {
            Self::Match(_) => (!desk.document.is_paused()).then(|| desk.shown_position()),
            Self::SetUp(set_up) => Some(set_up.history().position),
        }
    }
}
