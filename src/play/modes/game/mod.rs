//! Playing a game: clocks, draw offers, Undo and the computer.

mod action;
mod clock_timer;
mod computer;
mod handler;
mod jobs;
mod message;
mod new_game;
mod offers;
mod state;
mod undo_redo;
mod view;

pub use action::GameAction;
pub use clock_timer::{ClockTimer, SHORT_OF_TIME};
pub use computer::{ComputerPlayer, ComputerTask};
pub use jobs::{ChooseTurn, ConsiderDraw, Decision, ProbeTables, Verdict};
pub use message::{game_heading, game_message, game_prompt};
pub use new_game::NewGame;
pub use offers::{DrawOffer, Proposal, Proposals, RefereeStatus};
pub use state::GameMode;
