//! A state with as much of its past as can still make a draw: all that a judge needs of a game.

use std::collections::HashMap;

use super::{Countdown, Game, NodeId, Standing, countdown::is_quiet};
use crate::rules::{Position, Rules, State};

/// Where repeating a position is no draw, so many are remembered, only to avoid shuffling.
const RECENT: usize = 32;
/// Otherwise so many, which keeps the review of an endless shuffle linear.
const MOST: usize = 1000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Situation {
    pub rules: Rules,
    pub state: State,
    pub countdown: Countdown,
    /// The earlier positions that could come up again, the latest last.
    earlier: Vec<Position>,
}

impl Situation {
    /// With no past.
    pub fn new(rules: Rules, state: State) -> Self {
        Self {
            rules,
            state,
            countdown: Countdown::default(),
            earlier: Vec::new(),
        }
    }

    pub fn of(game: &Game) -> Self {
        Self {
            rules: game.rules(),
            ..Self::at(game, game.present())
        }
    }

    pub fn at(game: &Game, id: NodeId) -> Self {
        let Standing { rules, state, .. } = *game.tree()[id].standing();
        let (claims, now) = (&rules.set.claims, &state.position);
        let past = game.tree().earlier_positions(id);
        let most = if claims.repetitions.is_some() {
            MOST
        } else {
            RECENT
        };
        let quiet = past.clone().take_while(|before| is_quiet(before, now));
        let mut earlier: Vec<_> = quiet.take(most).copied().collect();
        earlier.reverse();
        Self {
            rules,
            state,
            countdown: Countdown::of(claims, now, past),
            earlier,
        }
    }

    pub fn position(&self) -> &Position {
        &self.state.position
    }

    pub fn standing(&self) -> Standing {
        Standing::judge(self.rules, self.state)
    }

    /// The situation once a turn has led to `next`.
    pub fn then(&self, next: State) -> Self {
        let now = *self.position();
        let mut earlier = Vec::new();
        if is_quiet(&now, &next.position) {
            earlier = [&self.earlier[..], &[now]].concat();
        }
        let countdown = self
            .countdown
            .after(&self.rules.set.claims, &now, &next.position);
        Self {
            rules: self.rules,
            state: next,
            countdown,
            earlier,
        }
    }

    pub fn earlier(&self) -> &[Position] {
        &self.earlier
    }

    /// The positions that would allow a claim if they came up once more.
    pub fn spent_positions(&self) -> Vec<Position> {
        let times = match self.rules.set.claims.repetitions {
            Some(times) if !self.earlier.is_empty() => usize::from(times),
            _ => return Vec::new(),
        };
        let mut counts = HashMap::new();
        let is_spent = |position: &Position| {
            let count = counts.entry(*position).or_insert(0);
            *count += 1;
            *count + 1 == times
        };
        let positions = self.earlier.iter().chain([self.position()]);
        positions.copied().filter(is_spent).collect()
    }

    pub fn is_claim_due(&self) -> bool {
        let claims = &self.rules.set.claims;
        let now = self.position();
        let repeats = self.earlier.iter().filter(|&before| before == now).count();
        let is_repeated = claims
            .repetitions
            .is_some_and(|times| repeats + 1 >= times.into());
        (is_repeated || self.countdown.turns_left(claims) == 0) && !self.standing().is_over()
    }

    /// For players who go on past a claim: they play as if none were due.
    pub fn played_on(self) -> Self {
        if self.is_claim_due() {
            Self::new(self.rules, self.state)
        } else {
            self
        }
    }
}
