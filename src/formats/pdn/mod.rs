//! Portable Draughts Notation, as people really write it. `docs/pdn.md` lists what is accepted.
//!
//! Text becomes tokens (`scanner`, `lexer`), which mark out the games (`split`) and their parts (`syntax`). A
//! game finds its rule set (`infer`), its main line goes through the referee (`line`), and its
//! notes and variations follow (`annotate`).

mod annotate;
mod clocks;
mod collection;
mod command;
mod date;
mod details;
mod fitting;
mod header;
mod infer;
mod lexer;
mod line;
mod positions;
mod replay;
mod report;
mod result;
mod scanner;
mod spelling;
mod split;
mod syntax;
mod tags;
mod writer;

pub(super) use annotate::Annotator;
pub use collection::{Collection, Summary};
pub use details::Details;
pub use positions::{Hit, Occurrences, PositionIndex, Tally};
pub(super) use report::MOST_WARNINGS;
pub use report::{Fault, GameError, Reading, Warning};
pub use result::{parse as parse_result, result_of, standard as written_result};
pub(super) use spelling::braced;
pub use syntax::{check_limits, is_known};
pub use writer::{as_comment, write};
