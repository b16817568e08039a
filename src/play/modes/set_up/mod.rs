//! Setting up a position.

mod action;
mod state;
mod view;

pub use action::SetUpAction;
pub use state::SetUpMode;
