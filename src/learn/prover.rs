//! Proves that a goal can be reached in a few turns. It tries every defence, huffs and declined
//! captures included, and knows no evaluation.

use std::{cmp::Reverse, collections::HashMap};

use smallvec::SmallVec;

use crate::{
    engine::Turn,
    formats::store::Goal,
    game::Standing,
    rules::{Color, Position, Rules, State},
};

/// The solver's turns in the longest puzzle.
pub const MOST_TURNS: usize = 4;
/// A solver may take so many turns longer. No other first turn gets there even so.
pub const SLACK: usize = 1;
/// Positions. It keeps a board full of kings from costing more than some seconds.
const BUDGET: u64 = 40_000_000;
/// One piece that has not trapped a flying king in so many turns never will.
const TURNS_TO_TRAP: usize = 2;

type States = SmallVec<[State; 24]>;

pub struct Prover {
    rules: Rules,
    solver: Color,
    goal: Goal,
    first_lead: i32,
    /// Whether the solver, to move, gets there in so many turns.
    known: HashMap<(State, usize), bool>,
    budget: u64,
}

/// The solution, if exactly one first turn reaches the goal.
pub fn prove(rules: Rules, state: &State, goal: Goal) -> Option<Vec<Turn>> {
    let mut prover = Prover::new(rules, &state.position, goal);
    let turns = prover.distance(state, MOST_TURNS)?;
    let all = Turn::all(&rules, state);
    for allowed in [turns, turns + SLACK] {
        let works = |turn: &&Turn| prover.holds(&turn.after(&rules, state), allowed - 1);
        if all.iter().filter(works).take(2).count() > 1 {
            return None;
        }
    }
    prover.line(*state, turns).filter(|_| prover.budget > 0)
}

impl Prover {
    /// The solver is the side to move at the start.
    pub fn new(rules: Rules, start: &Position, goal: Goal) -> Self {
        Self::for_side(rules, start, start.turn(), goal)
    }

    pub(super) fn for_side(rules: Rules, start: &Position, solver: Color, goal: Goal) -> Self {
        Self {
            rules,
            solver,
            goal,
            first_lead: lead(start, solver),
            known: HashMap::new(),
            budget: BUDGET,
        }
    }

    /// Whether the goal is reached, now that the solver has moved.
    pub fn is_reached(&self, state: &State) -> bool {
        if let Some(is_good) = self.ending(state) {
            return is_good;
        }
        let keeps_gain = |state: &State| lead(&state.position, self.solver) > self.first_lead;
        match self.goal {
            Goal::Win | Goal::Best => false,
            Goal::Gain => {
                let is_kept = |next: &State| self.ending(next).unwrap_or_else(|| keeps_gain(next));
                keeps_gain(state) && self.successors(state).iter().all(is_kept)
            }
            Goal::Draw => {
                let ends_well = |next: &State| self.ending(next) == Some(true);
                self.is_king_out_of_danger(state) || self.successors(state).iter().all(ends_well)
            }
        }
    }

    fn is_king_out_of_danger(&self, state: &State) -> bool {
        let position = &state.position;
        let is_lone_king = position.theirs().len() == 1 && position.kings_of(self.solver).any();
        let mut hunter = Self::new(self.rules, position, Goal::Win);
        self.rules.set.kings_fly
            && is_lone_king
            && position.ours().len() == 1
            && !hunter.can_force(state, TURNS_TO_TRAP)
    }

    /// If the game is over, whether that suits the solver.
    pub(super) fn ending(&self, state: &State) -> Option<bool> {
        let outcome = Standing::judge(self.rules, *state).outcome?;
        match outcome.winner {
            Some(winner) => Some(winner == self.solver),
            None => Some(self.goal == Goal::Draw),
        }
    }

    /// With the defender to move: whether so many more turns of the solver are enough.
    pub fn holds(&mut self, state: &State, turns: usize) -> bool {
        if self.is_reached(state) {
            return true;
        }
        turns > 0 && self.ending(state).is_none() && {
            let replies = self.successors(state);
            replies.iter().all(|next| self.can_force(next, turns))
        }
    }

    /// The same, with the solver to move.
    pub fn can_force(&mut self, state: &State, turns: usize) -> bool {
        if let Some(is_good) = self.ending(state) {
            return is_good;
        }
        if turns == 0 || self.budget == 0 {
            return false;
        }
        if let Some(&known) = self.known.get(&(*state, turns)) {
            return known;
        }
        let successors = self.successors(state);
        self.budget = self.budget.saturating_sub(successors.len() as u64);
        let is_forced = successors.iter().any(|next| self.holds(next, turns - 1));
        // The last turn is quicker to work out than to keep.
        if turns > 1 {
            self.known.insert((*state, turns), is_forced);
        }
        is_forced
    }

    /// The fewest turns that the solver needs.
    fn distance(&mut self, state: &State, most: usize) -> Option<usize> {
        (0..=most).find(|&turns| self.can_force(state, turns))
    }

    /// The quickest way, and of those the one that takes most.
    pub(super) fn attack(&mut self, state: &State, most: usize) -> Option<Turn> {
        let (turns, rules) = (self.distance(state, most)?.checked_sub(1)?, self.rules);
        let mut all = Turn::all(&rules, state);
        all.sort_by_key(|turn| Reverse(turn.taken().len()));
        all.into_iter()
            .find(|turn| self.holds(&turn.after(&rules, state), turns))
    }

    /// The defence that holds out longest, and of those one that takes what it is offered.
    pub(super) fn defence(&mut self, state: &State, most: usize) -> Option<Turn> {
        let rules = self.rules;
        Turn::all(&rules, state).into_iter().max_by_key(|turn| {
            let next = turn.after(&rules, state);
            let distance = self.distance(&next, most).unwrap_or(usize::MAX);
            let finish = (distance == 1).then(|| self.attack(&next, 1)).flatten();
            let lost = finish.map_or(0, |finish| finish.taken().len());
            let is_dutiful = next.offenders.is_empty();
            (distance, is_dutiful, turn.taken().len(), Reverse(lost))
        })
    }

    /// Both sides' turns, ending with the solver's.
    fn line(&mut self, mut state: State, turns: usize) -> Option<Vec<Turn>> {
        let mut line = Vec::new();
        for left in (0..turns).rev() {
            let attack = self.attack(&state, left + 1)?;
            state = attack.after(&self.rules, &state);
            line.push(attack);
            if left > 0 {
                let defence = self.defence(&state, left)?;
                state = defence.after(&self.rules, &state);
                line.push(defence);
            }
        }
        Some(line).filter(|line| !line.is_empty())
    }

    /// The state after each whole turn, captures first. It is `Turn::all` without the routes.
    fn successors(&self, state: &State) -> States {
        let (mut states, mut moves) = (States::new(), Vec::with_capacity(24));
        let huffs = self.rules.huffable(state).into_iter();
        for from in huffs.map(|square| state.after_huff(square)).chain([*state]) {
            let position = from.position;
            if position.theirs().is_empty() {
                states.push(position.with_turn(position.turn().other()).into());
                continue;
            }
            moves.clear();
            self.rules.moves(&position, &mut moves);
            let obliged = self.rules.obliged(&position);
            states.extend(moves.iter().map(|mv| from.after(mv, obliged)));
        }
        states.sort_by_key(|next| next.position.occupied().len());
        states
    }
}

/// In pieces, whatever their kind.
pub(super) fn lead(position: &Position, side: Color) -> i32 {
    position.side(side).len() as i32 - position.side(side.other()).len() as i32
}
