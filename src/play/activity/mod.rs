//! What the people at the board are doing, and so what a click and a finished move mean.

mod context;
mod debrief;
mod game_match;
mod history;
mod offers;
mod set_up;
mod thinker;
mod timekeeper;

use std::time::Duration;

pub use context::{Context, Transition};
pub use debrief::{Debrief, Phase};
pub use game_match::Match;
pub use offers::{Offer, Proposal, Referral};
pub use set_up::SetUp;
pub use timekeeper::SHORT_OF_TIME;

use super::{Action, Answer, Crash, Input, Task, desk::Desk, outbox::Outbox, remark::Availability};
use crate::{formats::SetUpHistory, rules::Position};

#[derive(Debug)]
pub enum Activity {
    Match(Match),
    SetUp(SetUp),
    Debrief(Box<Debrief>),
}

impl Activity {
    /// Goes on with what was stored beside a game.
    pub fn resume(set_up: Option<SetUpHistory>) -> Self {
        match set_up {
            Some(history) => Self::SetUp(SetUp::resume(history)),
            None => Self::Match(Match::default()),
        }
    }

    /// Gives up the match that is going on or waiting, or else a fresh one.
    pub fn take_match(&mut self) -> Match {
        match self {
            Self::Match(game) => std::mem::take(game),
            Self::SetUp(_) => Match::default(),
            Self::Debrief(debrief) => std::mem::take(&mut debrief.game_match),
        }
    }

    /// Tells it of a new review. Returns whether it can go on.
    pub fn follow_review(&mut self, context: &mut Context) -> bool {
        match self {
            Self::Match(_) | Self::SetUp(_) => true,
            Self::Debrief(debrief) => debrief.follow_review(context),
        }
    }

    /// What is to be stored beside the game.
    pub fn stored(&self) -> Option<SetUpHistory> {
        match self {
            Self::Match(_) | Self::Debrief(_) => None,
            Self::SetUp(set_up) => Some(set_up.history().clone()),
        }
    }

    pub fn check(&self, action: Action, desk: &Desk, outbox: &Outbox) -> Availability {
        match self {
            Self::Match(game) => game.check(action, desk, outbox),
            Self::SetUp(set_up) => set_up.check(action),
            Self::Debrief(debrief) => debrief.check(action, desk, outbox),
        }
    }

    /// An action arrives only if `check` allows it.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        match self {
            Self::Match(game) => game.handle(input, context),
            Self::SetUp(set_up) => set_up.handle(input, context),
            Self::Debrief(debrief) => debrief.handle(input, context),
        }
    }

    pub fn typed(&mut self, text: &str, context: &mut Context) {
        match self {
            Self::Match(game) => game.typed(text, context),
            Self::Debrief(debrief) => debrief.typed(text, context),
            Self::SetUp(_) => {}
        }
    }

    /// Offers a pasted position. Returns whether the activity has taken it.
    pub fn take_position(&mut self, position: Position, desk: &mut Desk) -> bool {
        match self {
            Self::Match(_) | Self::Debrief(_) => false,
            Self::SetUp(set_up) => {
                set_up.change(position, desk);
                true
            }
        }
    }

    /// Hands over the answer to a job that the activity has started.
    pub fn receive(&mut self, task: Task, result: Result<Answer, Crash>, context: &mut Context) {
        match self {
            Self::Match(game) => game.receive(task, result),
            Self::Debrief(debrief) => debrief.receive(result, context),
            Self::SetUp(_) => {}
        }
    }

    /// Lets the time up to now pass. It runs before every message.
    pub fn catch_up(&mut self, context: &mut Context) {
        match self {
            Self::Match(game) => game.charge_clock(context),
            Self::SetUp(_) | Self::Debrief(_) => {}
        }
    }

    /// Does what is due without any input. It runs after every message.
    pub fn settle(&mut self, context: &mut Context) {
        match self {
            Self::Match(game) => game.settle(context),
            Self::Debrief(debrief) => debrief.settle(context),
            Self::SetUp(_) => {}
        }
    }

    /// Stops the clock until the next `settle`.
    pub fn suspend(&mut self) {
        match self {
            Self::Match(game) => game.suspend(),
            Self::SetUp(_) | Self::Debrief(_) => {}
        }
    }

    pub fn next_wake(&self, desk: &Desk) -> Option<Duration> {
        match self {
            Self::Match(game) => game.next_wake(desk),
            Self::Debrief(debrief) => debrief.next_wake(),
            Self::SetUp(_) => None,
        }
    }

    pub fn clock_runs(&self) -> bool {
        match self {
            Self::Match(game) => game.clock_runs(),
            Self::SetUp(_) | Self::Debrief(_) => false,
        }
    }

    /// The position on the board, without any unfinished move. `None` while it is hidden.
    pub fn position(&self, desk: &Desk) -> Option<Position> {
        match self {
            Self::Match(_) => (!desk.document.is_paused()).then(|| desk.shown_position()),
            Self::SetUp(set_up) => Some(set_up.history().position),
            Self::Debrief(debrief) => Some(*debrief.line().tree()[debrief.shown_node()].position()),
        }
    }
}
