//! Draws that a player may claim. They are worked out on demand, so replaying stays linear.

use super::{Claim, Event, Game};
use crate::rules::{Color, Ending, Position};

impl Game {
    pub fn claim(&self) -> Option<Claim> {
        [Claim::Repetition, Claim::MoveLimit]
            .into_iter()
            .find(|&claim| self.is_due(claim))
    }

    pub(super) fn is_due(&self, claim: Claim) -> bool {
        let (set, now) = (self.rules.set, self.position());
        if self.is_over() {
            return false;
        }
        let quiet = || {
            self.earlier_positions()
                .take_while(|before| is_quiet(before, now))
        };
        let lasted = |moves: u16, count: usize| count >= 2 * usize::from(moves);
        match claim {
            Claim::Repetition => {
                set.repetition_claim && quiet().filter(|&before| before == now).count() >= 2
            }
            Claim::MoveLimit => {
                set.quiet_moves
                    .is_some_and(|moves| lasted(moves, quiet().count()))
                    || set.endings.iter().any(|(ending, moves)| {
                        let held = |position: &&Position| holds(ending, position, now);
                        held(&now)
                            && lasted(*moves, self.earlier_positions().take_while(held).count())
                    })
            }
        }
    }

    /// The position before each move, latest first, back to the start or the last set-up.
    pub fn earlier_positions(&self) -> impl Iterator<Item = &Position> {
        let before_each = self.log.iter().zip(&self.standings).rev();
        before_each
            .take_while(|(entry, _)| !matches!(entry.event, Event::SetUp(_)))
            .filter(|(entry, _)| matches!(entry.event, Event::Move(_)))
            .map(|(_, standing)| &standing.state.position)
    }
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
