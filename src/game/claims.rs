//! Draws that a player may claim. They are worked out on demand, so replaying stays linear.

use super::{Claim, Countdown, Standing, countdown::is_quiet};
use crate::rules::{Claims, Position};

/// `earlier` gives the position before each move, latest first.
pub fn is_due<'a>(
    claim: Claim,
    claims: &Claims,
    standing: &Standing,
    earlier: impl Iterator<Item = &'a Position> + Clone,
) -> bool {
    if standing.is_over() {
        return false;
    }
    let now = standing.position();
    match claim {
        Claim::Repetition => {
            let quiet = earlier.take_while(|before| is_quiet(before, now));
            let mut repeats = quiet.filter(|&before| before == now);
            claims
                .repetitions
                .is_some_and(|times| repeats.nth(usize::from(times) - 2).is_some())
        }
        Claim::MoveLimit => Countdown::of(claims, now, earlier).turns_left(claims) == 0,
    }
}
