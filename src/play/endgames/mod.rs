//! The endgame tables in memory, and loading or building more.

mod state;

pub use state::Endgames;
