//! Goes through a game, finds where it turned, and shows why.
//!
//! Every position is searched once. A turn after which the chances drop is a suspect, and is marked
//! only if a deeper search of it and of the best turn agrees.

mod annotate;
mod findings;
mod judge;
mod survey;
mod wording;

pub use annotate::{WordedFinding, write_findings};
pub use findings::{Finding, Mistake, Point, Review};
pub use judge::{Attempt, judge_attempt};
pub use survey::{Thoroughness, review};
