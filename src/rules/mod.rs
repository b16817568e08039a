//! The rules: board geometry, rule sets as data, positions and the one move generator.

mod color;
mod explain;
mod game_end;
mod generator;
mod geometry;
mod jumps;
mod moves;
mod options;
mod perft;
mod position;
mod rule_set;
mod rule_sets;
mod settled;
mod sink;
mod turn;

pub use color::{ByColor, Color, Piece};
pub use explain::{Illegal, MOST_EVENTS, Partial};
pub use game_end::{Cause, GameEnd, Verdict};
pub use geometry::{Direction, Square, SquareSet};
pub use moves::{Candidates, Duty, Move, Route, RoutedMove, distinct_moves};
pub use options::{Blocked, Captures, Men, Priority, UnknownValue};
pub use perft::perft;
pub use position::{Impossible, Position};
pub use rule_set::{Claims, Crowning, Ending, Naming, Precedence, RuleSet, Victory};
pub use rule_sets::*;
pub use settled::{RuleOptions, Rules};
pub use turn::{Obliged, State};
