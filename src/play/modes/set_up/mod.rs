//! Setting up a position.

mod state;

pub use state::SetUpMode;
