//! A line played out, and counted for one side. A length is a number of its turns.

use super::{Fact, Pieces};
use crate::{
    engine::{MAN, Score, Turn, evaluation::inputs::king_value},
    game::{Reason, Situation, Standing},
    rules::{Color, Rules, SquareSet, State},
};

pub(super) struct Replay<'a> {
    pub rules: Rules,
    pub side: Color,
    pub turns: &'a [Turn],
    /// The side's first turn: 1 if the line begins with the other side's mistake, and otherwise 0.
    pub first: usize,
    /// Before each turn, and after the last.
    pub states: Vec<State>,
    /// For each state, the kings that were men when the line began.
    pub new_kings: Vec<SquareSet>,
    /// It is added to every gain.
    pub head_start: Score,
}

impl<'a> Replay<'a> {
    pub fn new(start: &Situation, turns: &'a [Turn], first: usize) -> Self {
        let (mut state, mut kings) = (start.state, SquareSet::EMPTY);
        let (mut states, mut new_kings) = (vec![state], vec![kings]);
        for turn in turns {
            kings = kings - turn.taken();
            if let Some(mv) = &turn.mv
                && (kings.contains(mv.effect.from) || turn.crowns(&state.position))
            {
                kings = (kings - mv.effect.from.set()) | mv.effect.to.set();
            }
            state = turn.after(&start.rules, &state);
            states.push(state);
            new_kings.push(kings);
        }
        Self {
            rules: start.rules,
            side: states[first].position.turn(),
            turns,
            first,
            states,
            new_kings,
            head_start: 0,
        }
    }

    pub fn is_own(&self, turn: usize) -> bool {
        turn % 2 == self.first
    }

    /// The lengths, from `least` on, at which nothing is left hanging, so that a count can be believed.
    pub fn settled(&self, least: usize) -> impl Iterator<Item = usize> {
        (least.max(self.first + 1)..=self.turns.len()).filter(|&length| {
            let state = &self.states[length];
            length == self.turns.len()
                || self.rules.set.capturers(&state.position).is_empty()
                    && state.offenders.is_empty()
        })
    }

    /// What the captures have brought, counted from before a mistake, which may itself have taken
    /// something. A man that is crowned and then taken was only ever a man's worth.
    pub fn gain(&self, length: usize) -> Score {
        let worth = |turn: usize| {
            let taken = self.turns[turn].taken();
            let kings = (taken & self.states[turn].position.kings()) - self.new_kings[turn];
            let worth = MAN * (taken - kings).len() as Score
                + king_value(self.rules.set) * kings.len() as Score;
            if self.is_own(turn) { worth } else { -worth }
        };
        self.head_start + (0..length).map(worth).sum::<Score>()
    }

    pub fn has_new_king(&self, side: Color, length: usize) -> bool {
        (self.new_kings[length] & self.states[length].position.side(side)).any()
    }

    /// What the side has lost, and what it has jumped.
    pub fn given_and_taken(&self, length: usize) -> (Pieces, Pieces) {
        let count = |is_own: bool, squares: fn(&Turn) -> SquareSet| {
            let turns = (self.first..length).filter(|&turn| self.is_own(turn) == is_own);
            turns.fold(Pieces::default(), |sum, turn| {
                let (all, position) = (squares(&self.turns[turn]), &self.states[turn].position);
                let kings = (all & position.kings()).len();
                let men = all.len() - kings;
                sum + Pieces { men, kings }
            })
        };
        (count(false, Turn::taken), count(true, Turn::jumped))
    }

    /// The side's huffs and the exchange. Huffs before the first jump come first.
    pub fn captures(&self, length: usize) -> Vec<Fact> {
        let huff = |turn: usize| {
            let square = self.turns[turn].huff?;
            let is_king = self.states[turn].position.kings().contains(square);
            Some(Fact::Huffs { square, is_king })
        };
        let mut facts: Vec<_> = (self.first..length).step_by(2).filter_map(huff).collect();
        let (given, taken) = self.given_and_taken(length);
        if !(given + taken).is_empty() {
            let jumps = |&turn: &usize| self.turns[turn].jumped().any();
            let begins = (self.first..length).find(jumps).unwrap_or(self.first);
            let place = (self.first..=begins).step_by(2).filter_map(huff).count();
            facts.insert(place, Fact::Takes { given, taken });
        }
        facts
    }

    /// How the game has ended, unless it goes on or the side has lost.
    pub fn ending(&self, length: usize) -> Option<Fact> {
        let standing = Standing::judge(self.rules, self.states[length]);
        let outcome = standing.outcome?;
        Some(match (outcome.reason, outcome.winner) {
            (_, Some(winner)) if winner != self.side => return None,
            (Reason::NoPieces, _) if !self.rules.set.values_pieces() => Fact::GivesLastPiece,
            (Reason::NoPieces, _) => Fact::TakesLastPiece,
            (Reason::FirstKing, _) => Fact::GetsFirstKing,
            (_, Some(winner)) if standing.turn() == winner => Fact::WinsByBeingBlocked,
            _ if standing.turn() == self.side => Fact::IsBlocked,
            (_, winner) => Fact::Blocks {
                wins: winner.is_some(),
            },
        })
    }
}
