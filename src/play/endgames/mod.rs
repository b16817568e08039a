//! The endgame tables in memory, and loading or building more.

mod jobs;
mod state;

pub use jobs::{BuildTables, LoadTables};
pub use state::Endgames;
