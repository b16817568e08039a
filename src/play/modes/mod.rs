//! What the people at the board are doing, and so what a click and a finished move mean.

pub mod analysis;
mod common;
mod context;
pub mod game;
mod scratch_board;
pub mod set_up;
mod state;
pub mod switch;

pub use context::{Context, MistakeStart, Transition};
pub use scratch_board::{MoveAttempt, STEP, ScratchBoard};
pub use state::Modes;
