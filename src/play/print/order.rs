//! The games that a person has asked to print.

use std::path::PathBuf;

use crate::{engine::review::Finding, play::collection::GameSource};

/// The games of one document. All its pages may have to be in memory at once.
pub const MOST_PRINTED: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Destination {
    Printer,
    Pdf,
}

#[derive(Debug)]
pub struct PrintOrder {
    pub games: GameSource,
    /// What the review shows of a single game. It is printed as if it had been written in.
    pub findings: Vec<Finding>,
    pub destination: Destination,
    /// The file that the games are from.
    pub file: Option<PathBuf>,
}
