//! Learns a rule set's weights from nothing but its own games.
//!
//! Each round plays games with the weights so far, labels their positions, and fits the weights to
//! the later half of all examples. The same plan gives the same bytes, on any number of cores.

mod fit;
mod refinement;
mod rounds;
mod self_play;

pub use refinement::{Refinement, refine};
pub use rounds::{Plan, Report, train};
