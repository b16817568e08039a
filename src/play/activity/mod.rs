//! What the people at the board are doing, and so what a click and a finished move mean.

mod common;
mod context;
mod debrief;
mod game_match;
mod history;
mod live_analysis;
mod offers;
mod pen;
mod practice;
mod rehearsal;
mod set_up;
mod study;
pub mod switch;
mod thinker;
mod timekeeper;

use std::time::Duration;

pub use context::{Context, Transition};
pub use debrief::{Debrief, Phase};
pub use game_match::Match;
pub use live_analysis::ANALYSED_LINES;
pub use offers::{Offer, Proposal, Referral};
pub use practice::{Exercise, HintStep, Practice, Stage};
use rehearsal::Try;
pub use set_up::SetUp;
pub use study::Study;
pub use timekeeper::SHORT_OF_TIME;

use super::{Action, Answer, Crash, Input, Task, desk::Desk, outbox::Outbox, remark::Availability};
use crate::{
    formats::SetUpHistory,
    game::{Event, NodeId},
    rules::{Position, Rules},
};

#[derive(Debug)]
pub enum Activity {
    Match(Match),
    SetUp(SetUp),
    Study(Box<Study>),
    /// With the activity that waits, and goes on afterwards.
    Debrief(Box<Debrief>, Box<Activity>),
    Practice(Box<Practice>, Box<Activity>),
}

impl Default for Activity {
    fn default() -> Self {
        Self::Match(Match::default())
    }
}

impl Activity {
    /// Goes on with what was stored beside a game.
    pub fn resume(set_up: Option<SetUpHistory>) -> Self {
        set_up.map_or_else(Self::default, |history| Self::SetUp(SetUp::resume(history)))
    }

    /// What goes on after a debrief or an exercise.
    pub fn into_waiting(self) -> Self {
        match self {
            Self::Debrief(_, waiting) | Self::Practice(_, waiting) => *waiting,
            other => other,
        }
    }

    /// Whether a move on the board would start a variation, and so lead to the analysis board.
    pub fn would_branch(&self, desk: &Desk) -> bool {
        matches!(self, Self::Match(_))
            && !desk.is_at_present()
            && desk.game().is_record()
            && !desk.document.is_paused()
    }

    /// Tells it of a new review. Returns whether it can go on.
    pub fn follow_review(&mut self, context: &mut Context) -> bool {
        match self {
            Self::Match(_) | Self::SetUp(_) | Self::Study(_) | Self::Practice(..) => true,
            Self::Debrief(debrief, _) => debrief.follow_review(context),
        }
    }

    /// What is to be stored beside the game.
    pub fn stored(&self) -> Option<SetUpHistory> {
        match self {
            Self::Match(_) | Self::Study(_) | Self::Debrief(..) => None,
            Self::SetUp(set_up) => Some(set_up.history().clone()),
            Self::Practice(_, waiting) => waiting.stored(),
        }
    }

    pub fn check(&self, action: Action, desk: &Desk, outbox: &Outbox) -> Availability {
        match self {
            Self::Match(game) => game.check(action, desk, outbox),
            Self::SetUp(set_up) => set_up.check(action),
            Self::Study(study) => study.check(action, desk, outbox),
            Self::Debrief(debrief, waiting) => debrief
                .check(action)
                .unwrap_or_else(|| waiting.check(action, desk, outbox)),
            Self::Practice(practice, _) => practice.check(action),
        }
    }

    /// An action arrives only if `check` allows it.
    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        match self {
            Self::Match(game) => game.handle(input, context),
            Self::SetUp(set_up) => set_up.handle(input, context),
            Self::Study(study) => study.handle(input, context),
            Self::Debrief(debrief, _) => debrief.handle(input, context),
            Self::Practice(practice, _) => practice.handle(input, context),
        }
    }

    pub fn typed(&mut self, text: &str, context: &mut Context) {
        match self {
            Self::Match(game) => game.typed(text, context),
            Self::Study(study) => study.typed(text, context),
            Self::Debrief(debrief, _) => debrief.attempt(Try::Typed(text), context),
            Self::Practice(practice, _) => practice.attempt(Try::Typed(text), context),
            Self::SetUp(_) => {}
        }
    }

    /// Plays a line that the view has offered at a node.
    pub fn play_line(&mut self, from: NodeId, events: Vec<Event>, context: &mut Context) {
        if let Self::Study(study) = self {
            study.play_line(from, events, context);
        }
    }

    /// Offers a pasted position. Returns whether the activity has taken it.
    pub fn take_position(&mut self, position: Position, desk: &mut Desk) -> bool {
        match self {
            Self::Match(_) | Self::Study(_) | Self::Debrief(..) | Self::Practice(..) => false,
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
            Self::Study(study) => study.receive(result, context),
            Self::Debrief(debrief, _) => debrief.receive(result, context),
            Self::Practice(practice, _) => practice.receive(result, context),
            Self::SetUp(_) => {}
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
        match self {
            Self::Match(game) => game.settle(context),
            Self::Study(study) => study.settle(context),
            Self::Debrief(debrief, _) => debrief.settle(context),
            Self::Practice(practice, _) => practice.settle(context),
            Self::SetUp(_) => {}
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
            Self::Debrief(debrief, _) => debrief.next_wake(),
            Self::Practice(practice, _) => practice.next_wake(),
            Self::SetUp(_) | Self::Study(_) => None,
        }
    }

    pub fn clock_runs(&self) -> bool {
        matches!(self, Self::Match(game) if game.clock_runs())
    }

    /// Positions from the board, without any unfinished move. `None` while it is hidden.
    pub fn position(&self, desk: &Desk) -> Option<Position> {
        match self {
            Self::Match(_) => (!desk.document.is_paused()).then(|| desk.shown_position()),
            Self::SetUp(set_up) => Some(set_up.history().position),
            Self::Study(_) => Some(desk.shown_position()),
            Self::Debrief(debrief, _) => Some(debrief.board().position()),
            Self::Practice(practice, _) => Some(practice.board().position()),
        }
    }

    /// The rules of that position.
    pub fn rules(&self, desk: &Desk) -> Rules {
        self.practice()
            .map_or(desk.game(), |practice| practice.board().line())
            .rules()
    }

    pub fn practice(&self) -> Option<&Practice> {
        match self {
            Self::Practice(practice, _) => Some(practice),
            _ => None,
        }
    }

    /// Whether the collection's moves are shown beside the board.
    pub fn explores(&self, desk: &Desk) -> bool {
        matches!(self, Self::Study(_)) && desk.shows_collection_moves && !desk.hides_solution
    }
}
