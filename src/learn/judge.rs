//! Judges a try at a puzzle, and plays the defence.

use super::{
    discovery::best_lines,
    prover::{Prover, SLACK},
    puzzle::{Basis, Puzzle},
    ruling::{Ruling, Slip},
};
use crate::{
    endgame::{Tables, Value},
    engine::{Line, MAN, Score, Turn, chances},
    formats::store::Goal,
    game::Situation,
    progress::Progress,
    rules::State,
};

const NODES_FOR_REPLY: u64 = 30_000;
const NODES_FOR_JUDGING: u64 = 1_000_000;
/// The share of the points that a turn may give up where the engine is the judge.
const TOLERANCE: f64 = 0.12;
/// There, a draw counts as held after so many turns of both sides, and a win as missed.
const DRAW_IS_HELD: usize = 19;
const WIN_IS_MISSED: usize = 160;
/// So far behind, lasting is no draw.
const HOPELESS: Score = 3 * MAN;

/// Rules on the last of the turns that have been played. With none, it sets the puzzle going.
pub fn judge(
    puzzle: &Puzzle,
    played: &[Turn],
    tables: Option<&Tables>,
    progress: &Progress,
) -> Ruling {
    let start = Situation::new(puzzle.rules, puzzle.state());
    let judge = Judge {
        puzzle,
        played,
        before: start.after_all(&played[..played.len().saturating_sub(1)]),
        now: start.after_all(played),
        start,
        tables,
        progress,
    };
    match puzzle.basis {
        Basis::Engine => judge.by_engine(),
        _ if judge.is_on(&puzzle.solution, played.len()) => judge.follow_line(&puzzle.solution),
        Basis::Proof { .. } => judge.by_proof(),
        Basis::Line if judge.prover(Goal::Win).is_reached(&judge.now.state) => Ruling::solved(None),
        Basis::Line => (judge.by_alternative())
            .or_else(|| judge.by_tables())
            .unwrap_or_else(|| judge.by_line_alone()),
    }
}

struct Judge<'a> {
    puzzle: &'a Puzzle,
    played: &'a [Turn],
    start: Situation,
    /// Before and after the turn that is judged.
    before: Situation,
    now: Situation,
    tables: Option<&'a Tables>,
    progress: &'a Progress,
}

impl Judge<'_> {
    fn prover(&self, goal: Goal) -> Prover {
        let Puzzle { rules, solver, .. } = *self.puzzle;
        Prover::for_side(rules, &self.puzzle.state().position, solver, goal)
    }

    fn best(&self, situation: &Situation, turns: Vec<Turn>, nodes: u64) -> Option<Line> {
        best_lines(situation, turns, (1, nodes), self.tables, self.progress).pop()
    }

    fn best_turn(&self, situation: &Situation, turns: Vec<Turn>, nodes: u64) -> Option<Turn> {
        self.best(situation, turns, nodes)?.turns.into_iter().next()
    }

    fn is_defenders_turn(&self) -> bool {
        self.now.position().turn() != self.puzzle.solver
    }

    /// Whether so many of the turns played have led where a line does. Another order of the same
    /// jumps, or of the same moves, is the same solution.
    fn is_on(&self, line: &[Turn], turns: usize) -> bool {
        let after = |line: &[Turn]| Some(self.start.after_all(line.get(..turns)?).state);
        after(line) == after(self.played)
    }

    fn follow_line(&self, line: &[Turn]) -> Ruling {
        let mut rest = line[self.played.len()..].iter();
        let reply = self.is_defenders_turn().then(|| rest.next()).flatten();
        match rest.next() {
            Some(next) => Ruling::new(reply, Ok(Some(next.clone()))),
            None => self.solved(),
        }
    }

    /// A solver who has blocked its own pieces is shown the draw.
    fn solved(&self) -> Ruling {
        let draws = |turn: &Turn| {
            let outcome = self.now.after(turn).standing().outcome;
            outcome.is_some_and(|outcome| outcome.winner.is_none())
        };
        let replies = self.now.turns();
        Ruling::solved(replies.first().filter(|_| replies.iter().all(draws)))
    }

    fn by_proof(&self) -> Ruling {
        let (mut prover, state) = (self.prover(self.puzzle.goal), &self.now.state);
        let left = (self.puzzle.turns() + SLACK).saturating_sub(self.played.len().div_ceil(2));
        let after = |turn: &Turn| -> State { turn.after(&self.now.rules, state) };
        if prover.is_reached(state) {
            return self.solved();
        }
        if prover.holds(state, left)
            && let Some(reply) = prover.defence(state, left)
        {
            return Ruling::new(Some(&reply), Ok(prover.attack(&after(&reply), left)));
        }
        // The task names no number of turns for a draw, so a slower one counts.
        let value = self.tables.and_then(|tables| tables.probe(state));
        if self.puzzle.goal == Goal::Draw && matches!(value, Some(Value::Draw | Value::Loss(_))) {
            return Ruling::solved(None);
        }
        let mut refutations = self.now.turns();
        refutations.retain(|turn| !prover.can_force(&after(turn), left));
        self.refuted(self.best_turn(&self.now, refutations, NODES_FOR_REPLY))
    }

    fn refuted(&self, reply: Option<Turn>) -> Ruling {
        let last = self.played.last().and_then(|turn| turn.mv.as_ref());
        let slip = match reply.as_ref().map(|reply| (reply, reply.huff)) {
            None => Slip::Blocks,
            Some((_, Some(square))) => Slip::huffed(square, last),
            Some((reply, None)) => Slip::Answered(reply.clone()),
        };
        Ruling::new(reply.as_ref(), Err(slip))
    }

    /// The tried turn's line, and whether it is clearly worse than the best.
    fn weigh(&self, tried: &Turn) -> Option<(Line, bool)> {
        let best = self.best(&self.before, self.before.turns(), NODES_FOR_JUDGING)?;
        if best.turns[0].steps() == tried.steps() {
            return Some((best, false));
        }
        let line = self.best(&self.before, vec![tried.clone()], NODES_FOR_JUDGING)?;
        let is_worse = chances(best.score) - chances(line.score) >= TOLERANCE;
        Some((line, is_worse))
    }

    fn by_alternative(&self) -> Option<Ruling> {
        let (turns, mut all) = (self.played.len(), self.puzzle.alternatives.iter());
        let given = all.find(|given| self.is_on(&given.turns, turns))?;
        let fails = given.doubted == Some(turns) && self.weigh(self.played.last()?)?.1;
        (!fails).then(|| self.follow_line(&given.turns))
    }

    /// Accepts a turn that the tables prove as good as the book's: the same result, and a win no
    /// later. The tables then defend, for as long as the book's line would have gone on.
    fn by_tables(&self) -> Option<Ruling> {
        let tables = self
            .tables
            .filter(|tables| tables.suit(&self.start.rules))?;
        let merit = |turn: &Turn| {
            let next = self.before.after(turn);
            Some(match tables.probe(&next.state) {
                _ if self.prover(Goal::Win).is_reached(&next.state) => i32::MAX,
                Some(Value::Loss(turns)) => 1000 - i32::from(turns),
                Some(Value::Draw) => 0,
                Some(Value::Win(turns)) => i32::from(turns) - 1000,
                None => return None,
            })
        };
        let (solution, earlier) = (&self.puzzle.solution, self.played.len().checked_sub(1)?);
        let wanted = match solution
            .get(earlier)
            .filter(|_| self.is_on(solution, earlier))
        {
            Some(given) => merit(given)?,
            None => self.before.turns().iter().filter_map(merit).max()?,
        };
        if merit(&self.played[earlier])? < wanted.max(0) {
            return None;
        }
        let best = |at: &Situation| self.best_turn(at, at.turns(), NODES_FOR_REPLY);
        Some(match best(&self.now) {
            Some(reply) if self.played.len() < solution.len() => {
                Ruling::new(Some(&reply), Ok(best(&self.now.after(&reply))))
            }
            _ => self.solved(),
        })
    }

    /// A turn that is as good as the book's is not called a mistake.
    fn by_line_alone(&self) -> Ruling {
        match self.played.last().and_then(|tried| self.weigh(tried)) {
            Some((_, true)) => {
                self.refuted(self.best_turn(&self.now, self.now.turns(), NODES_FOR_REPLY))
            }
            _ => Ruling::new(None, Err(Slip::NotTheLine)),
        }
    }

    fn by_engine(&self) -> Ruling {
        let weighed = self.played.last().and_then(|tried| self.weigh(tried));
        let defence = || self.best_turn(&self.now, self.now.turns(), NODES_FOR_JUDGING / 2);
        let reply = self.is_defenders_turn().then(defence).flatten();
        let next = (reply.as_ref()).map_or(self.now.clone(), |reply| self.now.after(reply));
        let (goal, turns) = (self.puzzle.goal, self.played.len());
        let ending = self.prover(goal).ending(&next.state);
        if let Some((line, is_worse)) = weighed {
            let has_gained = self.now.rules.set.values_pieces()
                && self.prover(Goal::Gain).is_reached(&self.now.state);
            let is_drawn_out = self.now.is_claim_due() || next.is_claim_due();
            let is_done = match goal {
                Goal::Win | Goal::Gain => has_gained && line.score >= 2 * MAN,
                Goal::Draw => {
                    let has_held = turns >= DRAW_IS_HELD && line.score > -HOPELESS;
                    is_drawn_out || has_held || line.score >= 2 * MAN
                }
                Goal::Best => true,
            };
            match ending {
                Some(true) => return Ruling::solved(reply.as_ref()),
                _ if is_worse => return self.refuted(reply),
                Some(false) if goal != Goal::Best => return self.refuted(reply),
                _ if is_done => return Ruling::solved(None),
                _ if is_drawn_out || turns >= WIN_IS_MISSED => {
                    return Ruling::new(None, Err(Slip::TooSlow));
                }
                _ => {}
            }
        }
        if ending == Some(false) {
            return self.refuted(reply);
        }
        let advice = self.best_turn(&next, next.turns(), NODES_FOR_JUDGING / 2);
        Ruling::new(reply.as_ref(), Ok(advice))
    }
}
