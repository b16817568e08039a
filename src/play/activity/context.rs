//! What an activity may use, and how it ends.

use std::time::Duration;

use crate::{
    game::Game,
    play::{desk::Desk, endgames::Endgames, outbox::Outbox},
    rules::Position,
};

pub struct Context<'a> {
    pub desk: &'a mut Desk,
    pub endgames: &'a mut Endgames,
    pub outbox: &'a mut Outbox,
    /// Monotonic time.
    pub now: Duration,
    /// For the computer's choices. It differs from message to message.
    pub seed: u64,
}

pub enum Transition {
    SetUp(Position),
    /// Back to the game on the board.
    Match,
    /// Another game between the same players.
    Begin(Game),
}
