//! Iterative-deepening alpha-beta, on one thread.
//!
//! No move is ever skipped outright, no shortcut returns a decided score, and a line in which a
//! draw could be claimed scores as a draw. So a decided score is a proof.

mod draws;
mod estimates;
mod node;
mod ordering;
mod root;
mod state;
pub mod transpositions;
mod tuning;

pub use root::{Aim, Candidate, Ranked};
pub use state::{DEEPEST, Limits, Search};
pub use tuning::Tuning;
