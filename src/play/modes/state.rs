//! What the people at the board are doing, and so what a click and a finished move mean.

use std::time::Duration;

use super::{
    Context, MoveAttempt, Transition, analysis::AnalysisMode, game::GameMode, set_up::SetUpMode,
};
use crate::{
    formats::SetUpHistory,
    game::{Event, NodeId},
    play::{
        learn::ExerciseMode,
        protocol::{Action, Availability, Input},
        review::MistakeReview,
        session::Session,
    },
    rules::{Position, Rules},
};

#[derive(Debug)]
pub enum Modes {
    Match(GameMode),
    SetUp(SetUpMode),
    Study(Box<AnalysisMode>),
    /// With the activity that waits, and goes on afterwards.
    Debrief(Box<MistakeReview>, Box<Modes>),
    Practice(Box<ExerciseMode>, Box<Modes>),
}

impl Default for Modes {
    fn default() -> Self {
        Self::Match(GameMode::default())
    }
}

impl Modes {
    /// Goes on with what was stored beside a game.
    pub fn resume(set_up: Option<SetUpHistory>) -> Self {
        set_up.map_or_else(Self::default, |history| {
            Self::SetUp(SetUpMode::resume(history))
        })
    }

    /// What goes on after a debrief or an exercise.
    pub fn into_waiting(self) -> Self {
        match self {
            Self::Debrief(_, waiting) | Self::Practice(_, waiting) => *waiting,
            other => other,
        }
    }

    /// Whether a move on the board would start a variation, and so lead to the analysis board.
    pub fn would_branch(&self, session: &Session) -> bool {
        matches!(self, Self::Match(_))
            && !session.is_at_present()
            && session.game().is_record()
            && !session.document.is_paused()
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

    pub fn check(&self, action: Action, context: &Context) -> Availability {
        match self {
            Self::Match(game) => game.check(action, context),
            Self::SetUp(set_up) => set_up.check(action),
            Self::Study(study) => study.check(action, context),
            Self::Debrief(debrief, waiting) => debrief
                .check(action)
                .unwrap_or_else(|| waiting.check(action, context)),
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
            Self::Debrief(debrief, _) => debrief.attempt(MoveAttempt::Typed(text), context),
            Self::Practice(practice, _) => practice.attempt(MoveAttempt::Typed(text), context),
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
    pub fn take_position(&mut self, position: Position, session: &mut Session) -> bool {
        match self {
            Self::Match(_) | Self::Study(_) | Self::Debrief(..) | Self::Practice(..) => false,
            Self::SetUp(set_up) => {
                set_up.change(position, session);
                true
            }
        }
    }

    /// Takes the answers of the mode's jobs.
    pub fn receive(&mut self, context: &mut Context) {
        match self {
            Self::Match(game) => game.receive(),
            Self::Study(study) => study.receive(context),
            Self::Debrief(debrief, _) => debrief.receive(context),
            Self::Practice(practice, _) => practice.receive(context),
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
    pub fn advance(&mut self, context: &mut Context) {
        match self {
            Self::Match(game) => game.advance(context),
            Self::Study(study) => study.advance(context),
            Self::Debrief(debrief, _) => debrief.advance(context),
            Self::Practice(practice, _) => practice.advance(context),
            Self::SetUp(_) => {}
        }
    }

    /// Stops the clock until the next `settle`.
    pub fn suspend(&mut self) {
        match self {
            Self::Match(game) => game.suspend(),
            Self::Study(study) => study.suspend(),
            _ => {}
        }
    }

    pub fn next_wake(&self, session: &Session) -> Option<Duration> {
        match self {
            Self::Match(game) => game.next_wake(session),
            Self::Debrief(debrief, _) => debrief.next_wake(),
            Self::Practice(practice, _) => practice.next_wake(),
            Self::SetUp(_) | Self::Study(_) => None,
        }
    }

    pub fn clock_runs(&self) -> bool {
        matches!(self, Self::Match(game) if game.clock_runs())
    }

    /// Positions from the board, without any unfinished move. `None` while it is hidden.
    pub fn position(&self, session: &Session) -> Option<Position> {
        match self {
            Self::Match(_) => (!session.document.is_paused()).then(|| session.shown_position()),
            Self::SetUp(set_up) => Some(set_up.history().position),
            Self::Study(_) => Some(session.shown_position()),
            Self::Debrief(debrief, _) => Some(debrief.board().position()),
            Self::Practice(practice, _) => Some(practice.board().position()),
        }
    }

    /// The rules of that position.
    pub fn rules(&self, session: &Session) -> Rules {
        self.practice()
            .map_or(session.game(), |practice| practice.board().line())
            .rules()
    }

    pub fn practice(&self) -> Option<&ExerciseMode> {
        match self {
            Self::Practice(practice, _) => Some(practice),
            _ => None,
        }
    }

    /// Whether the collection's moves are shown beside the board.
    pub fn explores(&self, session: &Session) -> bool {
        matches!(self, Self::Study(_)) && session.shows_collection_moves && !session.hides_solution
    }
}
