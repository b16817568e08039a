//! Says what a line of play comes to, for the review and for hints.
//!
//! An [`Explanation`] is the line, cut where its point has been made, and [`Fact`]s that hold when
//! it is replayed. `wording` turns those into sentences.

mod build;
mod fact;
mod replay;
mod trap;
mod wording;

pub(super) use build::piece_given_away;
pub use fact::{Explanation, Fact, Pieces};
pub use wording::{English, Language};
