//! What the people at the board are doing, and so what a click and a finished move mean.

mod action;
pub mod analysis;
mod common;
mod context;
pub mod game;
mod mode;
mod scratch_board;
pub mod set_up;
mod state;
mod switch;

pub use action::{BoardAction, CommonAction, ModeAction, TellAction};
pub use context::Context;
pub use mode::{Handover, MistakeStart, Mode, Transition};
pub use scratch_board::{MoveAttempt, STEP, ScratchBoard};
pub use state::{AnyMode, Modes};
