//! The players' names, and the running score of each pair.

mod state;

pub use state::Scores;
