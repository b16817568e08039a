//! How good a position is, in hundredths of a man.

pub type Score = i32;

pub const MAN: Score = 100;
/// A win now. Each turn before the win takes one off.
pub const WIN: Score = 30_000;
/// The same for a win in the tables that a draw claim might spoil.
pub const LIKELY_WIN: Score = 20_000;
pub const MOST_ESTIMATED: Score = 10_000;
pub const INFINITY: Score = WIN + 1;

/// Whether the score is a proof that one side wins.
#[inline]
pub fn is_decided(score: Score) -> bool {
    score.abs() > WIN - 1000
}

/// For a decided score.
pub fn turns_to_end(score: Score) -> u32 {
    (WIN - score.abs()).unsigned_abs()
}

/// Whether the score counts turns, and not men.
#[inline]
pub fn counts_turns(score: Score) -> bool {
    score.abs() > LIKELY_WIN - 1000
}

/// A score that counts turns, as seen from so many turns later.
#[inline]
pub fn shifted(score: Score, turns: Score) -> Score {
    if counts_turns(score) {
        score + score.signum() * turns
    } else {
        score
    }
}

/// The score as a lead that can be shown. A win counts as ten men.
pub fn in_men(score: Score) -> f64 {
    f64::from(score.clamp(-10 * MAN, 10 * MAN)) / f64::from(MAN)
}

/// The share of the points that a player can expect. A lead of one man makes it four fifths.
pub fn chances(score: Score) -> f64 {
    1.0 / (1.0 + 0.25_f64.powf(in_men(score)))
}
