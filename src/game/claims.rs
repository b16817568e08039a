//! Draws that a player may claim. They are worked out on demand, so replaying stays linear.

use super::{Claim, Standing};
use crate::rules::{Claims, Color, Ending, Position};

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
    let quiet = earlier.clone().take_while(|before| is_quiet(before, now));
    match claim {
        Claim::Repetition => {
            let mut repeats = quiet.filter(|&before| before == now);
            claims
                .repetitions
                .is_some_and(|times| repeats.nth(usize::from(times) - 2).is_some())
        }
        Claim::MoveLimit => {
            let ending_lasted = |(ending, moves): &(Ending, u16)| {
                let held = earlier
                    .clone()
                    .take_while(|before| holds(ending, before, now));
                holds(ending, now, now) && lasts(held, *moves)
            };
            claims.quiet_moves.is_some_and(|moves| lasts(quiet, moves))
                || claims.endings.iter().any(ending_lasted)
        }
    }
}

/// Whether there are enough positions for so many moves of each side.
fn lasts<'a>(positions: impl Iterator<Item = &'a Position>, moves: u16) -> bool {
    let turns = 2 * usize::from(moves);
    positions.take(turns).count() == turns
}

/// Men never go back and pieces never return, so equal men and counts mean king moves only.
fn is_quiet(before: &Position, now: &Position) -> bool {
    Color::BOTH
        .into_iter()
        .all(|color| before.men_of(color) == now.men_of(color))
        && before.kings().len() == now.kings().len()
}

fn holds(ending: &Ending, position: &Position, now: &Position) -> bool {
    match ending {
        Ending::AgainstKing { pieces, kings }
        | Ending::AgainstKingOnLongDiagonal { pieces, kings } => {
            let anywhere = matches!(ending, Ending::AgainstKing { .. });
            Color::BOTH.into_iter().any(|strong| {
                let lone = position.kings_of(strong.other()).first();
                position.side(strong.other()).len() == 1
                    && lone.is_some_and(|king| anywhere || king.row() == king.column())
                    && pieces.contains(&position.side(strong).len())
                    && position.kings_of(strong).len() >= *kings
            })
        }
        Ending::Unchanged { pieces } => {
            let material =
                |position: &Position| (position.occupied().len(), position.kings().len());
            Color::BOTH
                .into_iter()
                .all(|color| position.kings_of(color).any())
                && pieces.contains(&position.occupied().len())
                && material(position) == material(now)
        }
    }
}
