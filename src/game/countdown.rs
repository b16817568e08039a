//! How long each move limit has been running. A search carries it on from turn to turn.

use itertools::chain;

use crate::rules::{Claims, Color, Ending, Position};

/// More than any rule set has.
const MOST_ENDINGS: usize = 6;
/// The most pieces in any `Ending::Unchanged`.
const LARGEST_ENDING: u32 = 7;

/// Counts turns, of which two make a move of each side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Countdown {
    quiet: u8,
    endings: [u8; MOST_ENDINGS],
}

impl Countdown {
    /// `earlier` gives the position before each move, latest first.
    pub fn of<'a>(
        claims: &Claims,
        now: &Position,
        earlier: impl Iterator<Item = &'a Position> + Clone,
    ) -> Self {
        let lasted = |test: &dyn Fn(&Position) -> bool| {
            let run = earlier.clone().take_while(|before| test(before));
            run.take(u8::MAX.into()).count() as u8
        };
        let mut countdown = Self {
            quiet: lasted(&|before| is_quiet(before, now)),
            ..Self::default()
        };
        for (turns, (ending, _)) in countdown.endings.iter_mut().zip(claims.endings) {
            if holds(ending, now, now) {
                *turns = lasted(&|before| holds(ending, before, now));
            }
        }
        countdown
    }

    #[inline(always)]
    pub fn after(self, claims: &Claims, before: &Position, now: &Position) -> Self {
        let mut next = Self::default();
        if before.kings().is_empty() {
            return next;
        }
        if is_quiet(before, now) {
            next.quiet = self.quiet.saturating_add(1);
        }
        if !may_be_an_ending(now) {
            return next;
        }
        for (index, (ending, _)) in claims.endings.iter().enumerate() {
            if holds(ending, now, now) && holds(ending, before, now) {
                next.endings[index] = self.endings[index].saturating_add(1);
            }
        }
        next
    }

    /// The turns since a man moved or a piece was taken.
    #[inline]
    pub fn quiet_turns(self) -> usize {
        self.quiet.into()
    }

    /// For each limit, the turns that it has run and those that it has left.
    #[inline]
    fn limits(self, claims: &Claims) -> impl Iterator<Item = (u8, u16)> {
        let quiet = claims.quiet_moves.map(|moves| (self.quiet, moves));
        let allowed = claims.endings.iter().map(|&(_, moves)| moves);
        chain(quiet, self.endings.into_iter().zip(allowed))
            .map(|(run, moves)| (run, turns_left(run, moves)))
    }

    /// The fewest turns in which a limit that is running can fall due. At 0 it has.
    #[inline]
    pub fn turns_left(self, claims: &Claims) -> u16 {
        if self == Self::default() {
            return u16::MAX;
        }
        let running = self.limits(claims).filter(|&(run, _)| run > 0);
        running.map(|(_, left)| left).min().unwrap_or(u16::MAX)
    }

    /// The same for any limit, even one that has not begun to run.
    pub fn turns_surely_left(self, claims: &Claims) -> u16 {
        let left = self.limits(claims).map(|(_, left)| left);
        left.min().unwrap_or(u16::MAX)
    }

    /// The turns left for catching a lone king, where a limit runs that no move of a man resets.
    pub fn turns_to_catch_king(self, claims: &Claims, now: &Position) -> Option<u16> {
        let endings = claims.endings.iter().zip(self.endings);
        endings
            .filter(|((ending, _), _)| {
                matches!(ending, Ending::AgainstKing { .. }) && holds(ending, now, now)
            })
            .map(|(&(_, moves), run)| turns_left(run, moves))
            .min()
    }
}

/// Every small ending has a lone king, or few pieces in all. This spares a search the closer look.
#[inline]
fn may_be_an_ending(position: &Position) -> bool {
    position.occupied().has_at_most(LARGEST_ENDING)
        || position.ours().has_at_most(1)
        || position.theirs().has_at_most(1)
}

#[inline]
fn turns_left(run: u8, moves: u16) -> u16 {
    (2 * moves).saturating_sub(run.into())
}

/// Men never go back and pieces never return, so equal men and counts mean king moves only.
#[inline]
pub(super) fn is_quiet(before: &Position, now: &Position) -> bool {
    before.men_of(Color::White) == now.men_of(Color::White)
        && before.men_of(Color::Black) == now.men_of(Color::Black)
        && before.kings().len() == now.kings().len()
}

#[inline]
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
