//! How good a position is, in hundredths of a man.

pub type Score = i32;

pub const MAN: Score = 100;
/// A win now. Each turn before the win takes one off.
pub const WIN: Score = 30_000;

pub fn is_decided(score: Score) -> bool {
    score.abs() > WIN - 1000
}
