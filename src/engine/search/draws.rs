//! Scores that need no search: the end of the game, draw claims, and the tables.

use super::{
    Search,
    transpositions::{key, mix},
};
use crate::{
    endgame::{Tables, Value},
    engine::score::{LIKELY_WIN, MAN, Score, WIN},
    game::{Countdown, Situation},
    rules::{Position, Rules},
};

const SALT: u64 = 0x9e37_79b9_7f4a_7c15;
/// With so few turns left before a claim, a position is another one for each of them.
const LAST_TURNS: u16 = 16;

impl Search<'_> {
    /// Takes in the game's past.
    pub(super) fn remember(&mut self, situation: &Situation, shuns_repetition: bool) {
        self.frames[0].position = *situation.position();
        self.frames[0].countdown = situation.countdown;
        self.spent = situation.spent_positions();
        self.shunned.clear();
        if shuns_repetition {
            self.shunned
                .extend(situation.earlier().iter().rev().take(32));
        }
        // Every field is named, so that a new option cannot be left out of the salt.
        let Rules {
            set,
            blocked,
            captures,
            priority,
            men: _,
        } = self.rules;
        let options = [
            set.index(),
            blocked as usize,
            captures as usize + 2 * priority as usize,
        ];
        let parts = options
            .into_iter()
            .map(|part| part as u64 + 1)
            .chain(self.spent.iter().map(key));
        self.salt = parts.fold(0, |salt, part| mix(salt ^ part, SALT));
    }

    /// Enters a position, and gives its score if that is known without a search.
    #[inline]
    pub(super) fn enter(&mut self, position: &Position, ply: usize) -> Option<Score> {
        let set = self.rules.set;
        if let Some(end) = self.rules.end_in(position) {
            return Some(end.verdict as Score * (WIN - ply as Score));
        }
        let before = &self.frames[ply - 1];
        let countdown = before
            .countdown
            .after(&set.claims, &before.position, position);
        let frame = &mut self.frames[ply];
        (frame.position, frame.countdown) = (*position, countdown);
        if countdown == Countdown::default() {
            return self.table_score(position, ply);
        }
        if countdown.turns_left(&set.claims) == 0 || self.spent.contains(position) {
            return Some(0);
        }
        self.table_score(position, ply)
            .or_else(|| self.goes_in_circles(position, ply).then_some(0))
    }

    fn goes_in_circles(&self, position: &Position, ply: usize) -> bool {
        let quiet = self.frames[ply].countdown.quiet_turns();
        let line = &self.frames[ply.saturating_sub(quiet)..ply];
        line.iter().any(|frame| frame.position == *position)
            || quiet > ply && self.shunned.contains(position)
    }

    #[inline(always)]
    fn table_score(&self, position: &Position, ply: usize) -> Option<Score> {
        self.score_in(self.tables?, position, ply)
    }

    fn score_in(&self, tables: &Tables, position: &Position, ply: usize) -> Option<Score> {
        let (sign, turns) = match tables.probe(&(*position).into())? {
            Value::Win(turns) => (1, u16::from(turns)),
            Value::Draw => return Some(0),
            Value::Loss(turns) => (-1, u16::from(turns)),
        };
        let (countdown, claims) = (self.frames[ply].countdown, &self.rules.set.claims);
        let distance = ply as Score + Score::from(turns);
        let is_too_slow = countdown
            .turns_to_catch_king(claims, position)
            .is_some_and(|left| turns > left);
        let score = if self.spent.is_empty() && turns <= countdown.turns_surely_left(claims) {
            WIN - distance
        } else if is_too_slow {
            // It is a draw with best play, but the nearer the win, the easier it is to go wrong.
            (MAN / 2 - Score::from(turns) / 2).max(1)
        } else {
            LIKELY_WIN - distance
        };
        Some(sign * score)
    }

    /// Asks early for the entry of a position that is about to be searched. Shortly before a claim
    /// it is the wrong entry, which does no harm.
    #[inline]
    pub(super) fn prefetch(&self, position: &Position) {
        self.transpositions.prefetch(key(position) ^ self.salt);
    }

    /// The position's key in the table, and how long a stored win may take.
    #[inline]
    pub(super) fn key_and_turns_left(&self, position: &Position, ply: usize) -> (u64, Score) {
        let left = self.frames[ply]
            .countdown
            .turns_left(&self.rules.set.claims);
        let urgency = if left <= LAST_TURNS {
            mix(left.into(), SALT)
        } else {
            0
        };
        (key(position) ^ self.salt ^ urgency, left.into())
    }
}
