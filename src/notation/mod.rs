//! Text for squares, moves and positions.

mod chart;
pub mod comment;
pub mod fen;
pub mod marks;
mod moves;
mod short;
mod squares;

pub use chart::{Chart, Corner};
pub use moves::{LONGEST_ROUTE, MoveError, MoveText};
pub use short::ShortMove;
pub use squares::{SquareName, Strictness};

/// The start of a piece of foreign text, short and safe to show in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 48;
    let printable = |c: char| if c.is_control() { '\u{fffd}' } else { c };
    let mut shown: String = text.chars().take(LONGEST).map(printable).collect();
    if text.chars().nth(LONGEST).is_some() {
        shown.push('…');
    }
    shown
}
