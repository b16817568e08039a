//! What an activity may use, and how it ends.

use std::time::Duration;

use crate::{
    game::Game,
    play::{
        endgames::Endgames,
        jobs::Outbox,
        protocol::{Action, Input},
        session::Session,
    },
    rules::Position,
};

pub struct Context<'a> {
    pub session: &'a mut Session,
    pub endgames: &'a mut Endgames,
    pub outbox: &'a mut Outbox,
    /// Monotonic time.
    pub now: Duration,
    /// For the computer's choices. It differs from message to message.
    pub seed: u64,
}

pub enum Transition {
    SetUp(Position),
    /// To the analysis board, where this action is then carried out.
    Study(Option<Action>),
    /// Goes into the mistake that is shown.
    Debrief(MistakeStart),
    /// Back to the game at the position that is shown, where this input is then dealt with.
    Leave(Input),
    /// Back to the activity that waits.
    Return,
    /// On to the lesson or the puzzle that comes next.
    NextExercise,
    /// Back to the game on the board.
    Match,
    /// Another game between the same players.
    Begin(Game),
}

/// How a debrief begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MistakeStart {
    Punishment,
    Trying,
}
