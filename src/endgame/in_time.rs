//! Whether a win in the tables comes before any draw that the loser could claim.

use std::collections::HashMap;

use super::{
    Tables,
    value::{DRAW, Merit, WON, one_turn_earlier},
};
use crate::{
    game::{Countdown, Situation},
    rules::{Position, State},
};

/// After so many positions the question is given up, and the win counts as doubtful.
const MOST_POSITIONS: usize = 200_000;

impl Tables {
    /// Whether the tables show a win, for either side, that a claim may spoil. It is false only if
    /// the quickest win ends the game before any claim, against every defence.
    pub fn claim_may_come_first(&self, situation: &Situation) -> bool {
        let Some(merit) = self.merit(&situation.state).filter(|&merit| merit != DRAW) else {
            return false;
        };
        let mut race = Race {
            tables: self,
            spent: situation.spent_positions(),
            known: HashMap::new(),
        };
        situation.is_claim_due() || !race.is_won(&situation.state, situation.countdown, merit)
    }
}

/// The quickest win never repeats a position of its own, so only the game's earlier ones matter.
struct Race<'a> {
    tables: &'a Tables,
    spent: Vec<Position>,
    known: HashMap<(State, Countdown), bool>,
}

impl Race<'_> {
    fn is_won(&mut self, state: &State, countdown: Countdown, merit: Merit) -> bool {
        let rules = self.tables.rules;
        let (claims, turns) = (&rules.set.claims, (WON - merit.abs()).unsigned_abs());
        if turns <= 1 || self.spent.is_empty() && turns <= countdown.turns_surely_left(claims) {
            return true;
        }
        if let Some(&is_won) = self.known.get(&(*state, countdown)) {
            return is_won;
        }
        if self.known.len() >= MOST_POSITIONS {
            return false;
        }
        let tables = self.tables;
        let mut moves = Vec::new();
        // No rule set has both huffs and claims.
        rules.moves(&state.position, &mut moves);
        let successors = moves.iter().map(|mv| rules.after(state, mv));
        let mut successors = successors.map(|next| (next, tables.merit(&next).unwrap_or(DRAW)));
        let mut stays_won = |(next, merit): (State, Merit)| {
            let countdown = countdown.after(claims, &state.position, &next.position);
            let is_drawn = countdown.turns_left(claims) == 0 || self.spent.contains(&next.position);
            !is_drawn && self.is_won(&next, countdown, merit)
        };
        let is_won = if merit > DRAW {
            successors.any(|next| one_turn_earlier(next.1) == merit && stays_won(next))
        } else {
            successors.all(stays_won)
        };
        self.known.insert((*state, countdown), is_won);
        is_won
    }
}
