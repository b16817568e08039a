//! What an activity may use, and how it ends.

use std::time::Duration;

use crate::{
    engine::Engine,
    game::Game,
    play::{
        endgames::Endgames,
        jobs::Jobs,
        protocol::{Action, Commands, Input},
        review::Advice,
        session::Session,
    },
    rules::Position,
};

#[derive(Debug)]
pub struct Context {
    pub session: Session,
    pub commands: Commands,
    pub jobs: Jobs,
    pub endgames: Endgames,
    pub advice: Advice,
    pub engine: Engine,
    pub now: Duration,
    pub seed: u64,
}

impl Context {
    pub fn find_hint(&mut self) {
        (self.advice).find_hint(
            &self.engine,
            &self.session,
            &mut self.endgames,
            &mut self.jobs,
        );
    }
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
