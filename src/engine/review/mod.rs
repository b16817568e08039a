//! Goes through a game, finds where it turned, and shows why.
//!
//! Every position is searched once. A turn after which the chances drop is a suspect, and is marked
//! only if a deeper search of it and of the best turn agrees.

mod findings;
mod judge;
mod punishment;
mod survey;

pub use findings::{Finding, Mistake, Point, Review};
pub use judge::{Attempt, judge_attempt};
pub use punishment::{Punishment, Upshot};
pub use survey::{Thoroughness, review};
