//! What a move is: its effect, and the route that it takes.

use smallvec::SmallVec;

use super::{Square, SquareSet};

/// The effect of a move. Routes with the same effect are the same move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    pub from: Square,
    pub to: Square,
    pub taken: SquareSet,
    pub ends_as_king: bool,
    /// A capture whose piece could have taken more.
    pub stopped_short: bool,
}

/// The starting square and every landing square of a move.
pub type Route = SmallVec<[Square; 16]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RoutedMove {
    pub effect: Move,
    pub route: Route,
}

/// Whether to generate only the moves that do the duty to capture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Duty {
    Enforced,
    /// The same, and a man captures only if no king can.
    KingsFirst,
    Ignored,
}

/// The moves that fit some description. There is nearly always just one.
pub type Candidates = SmallVec<[RoutedMove; 2]>;

/// Keeps the first route of each move.
pub fn distinct_moves(routes: &mut Candidates) {
    if routes.len() > 1 {
        routes.sort_by_key(|mv| mv.effect);
        routes.dedup_by_key(|mv| mv.effect);
    }
}
