//! The rules: board geometry, rule sets as data, positions and the one move generator.

mod explain;
mod generator;
mod geometry;
mod jumps;
mod perft;
mod position;
mod rule_set;
mod rule_sets;
mod turn;

pub use explain::{Illegal, Partial};
pub use generator::{Duty, Move, Route, RoutedMove};
pub use geometry::{Direction, Square, SquareSet};
pub use perft::perft;
pub use position::{Color, Impossible, Piece, Position};
pub use rule_set::{
    Blocked, Captures, Crowning, Ending, Men, Naming, Precedence, RuleSet, Rules, UnknownValue,
};
pub use rule_sets::*;
pub use turn::State;
