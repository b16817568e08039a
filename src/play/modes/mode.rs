//! What every mode implements.

use std::time::Duration;

use super::{Context, ModeAction, analysis::AnalysisAction};
use crate::{
    formats::SetUpHistory,
    game::Game,
    play::{
        protocol::{Availability, Input},
        session::Session,
    },
    rules::Position,
};

pub trait Mode {
    /// Whether an action is on. `None` says that it has no meaning in this mode.
    fn check(&self, action: ModeAction, context: &Context) -> Option<Availability>;

    /// Carries out an action that `check` has allowed.
    fn act(&mut self, action: ModeAction, context: &mut Context) -> Option<Transition>;

    fn input(&mut self, input: Input, context: &mut Context) -> Option<Transition>;

    fn typed(&mut self, _text: &str, _: &mut Context) {}

    /// The position on the board, without any unfinished move. `None` while a pause hides it.
    fn position(&self, session: &Session) -> Option<Position>;

    /// Takes the answers of the mode's jobs.
    fn receive(&mut self, _: &mut Context) {}

    /// Does what has fallen due. It runs after every message.
    fn advance(&mut self, _: &mut Context) {}

    /// Stops the mode's clock and jobs until the next `advance`.
    fn suspend(&mut self) {}

    /// When `advance` next has something to do.
    fn next_wake(&self, _: &Session) -> Option<Duration> {
        None
    }
}

/// How a mode asks for another.
pub enum Transition {
    Game,
    /// Setting up begins with this position.
    SetUp(Position),
    /// Setting up is cancelled, with these steps made.
    CancelSetUp(SetUpHistory),
    /// To the analysis board, where this action is then carried out.
    Analysis(Option<AnalysisAction>),
    /// Into the mistake that is shown.
    Mistake(MistakeStart),
    /// Back to the mode that waits, which then gets this input.
    Return(Option<Input>),
    Handover(Handover),
}

/// What a mode needs another feature for.
pub enum Handover {
    NextExercise,
    /// Another game between the same players, from the position that was set up.
    StartGame(Game),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeStart {
    Punishment,
    Trying,
}
