//! The engine that is kept from move to move: it searches on any number of threads, and says what is
//! proved.

use std::{
    fmt,
    sync::{Arc, OnceLock},
    thread,
};

use super::{
    evaluation::Model,
    score::{LIKELY_WIN, Score, WIN, is_decided},
    search::{Aim, Candidate, Limits, Ranked, Search, Tuning, transpositions::Transpositions},
    turn::Turn,
};
use crate::{
    endgame::{Tables, Value},
    game::Situation,
    progress::Progress,
};

/// A drawn line is followed so far through the tables.
const DRAWN_LINE: usize = 4;
/// A line of so many turns shows what its first is good for.
pub(super) const ENOUGH_TURNS: usize = 9;
const NODES_FOR_EXTENDING: u64 = 30_000;

/// Copies share what has been learnt. The memory for that is taken with the first search.
#[derive(Clone)]
pub struct Engine {
    transpositions: Arc<OnceLock<Transpositions>>,
    expected_nodes: u64,
    pub threads: usize,
    pub tuning: Tuning,
    /// In place of the built-in weights.
    pub model: Option<Arc<Model>>,
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Engine({} threads)", self.threads)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    /// The best first, each with another first turn.
    pub lines: Vec<Line>,
    pub depth: i32,
    pub nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// Never empty.
    pub turns: Vec<Turn>,
    /// For the side that plays the first turn.
    pub score: Score,
    /// The result is certain, whatever draws could be claimed.
    pub is_proved: bool,
}

impl Engine {
    /// On one thread, with a table that suits searches within these limits.
    pub fn suited_to(limits: Limits) -> Self {
        Self {
            transpositions: Arc::default(),
            expected_nodes: limits.expected_nodes(),
            threads: 1,
            tuning: Tuning::PLAY,
            model: None,
        }
    }

    pub fn on_all_cores() -> Self {
        Self {
            threads: thread::available_parallelism().map_or(1, usize::from),
            ..Self::suited_to(Limits::default())
        }
    }

    /// Drops what earlier searches have found.
    pub fn forget(&mut self) {
        self.transpositions = Arc::default();
    }

    /// The best lines that begin with one of `turns`.
    pub fn analyse(
        &self,
        situation: &Situation,
        turns: Vec<Turn>,
        aim: Aim,
        tables: Option<&Tables>,
        progress: &Progress,
    ) -> Analysis {
        let tables = tables.filter(|tables| tables.suit(&situation.rules));
        let ranked = self.rank(situation, turns, aim, tables, progress);
        let line = |candidate| Line::of(candidate, situation, tables);
        let mut lines: Vec<_> = ranked.candidates.into_iter().map(line).collect();
        lines.sort_by_key(|line| -line.score);
        Analysis {
            lines,
            depth: ranked.depth,
            nodes: ranked.nodes,
        }
    }

    /// The line, carried on by short searches until it can be explained. A search often gives only
    /// its first few turns, or stops in the middle of an exchange.
    pub fn extended(
        &self,
        start: &Situation,
        mut line: Line,
        tables: Option<&Tables>,
        progress: &Progress,
    ) -> Line {
        let aim = Aim::best(Limits::nodes(NODES_FOR_EXTENDING));
        loop {
            let (end, length) = (start.after_all(&line.turns), line.turns.len());
            let can_take = end.rules.set.capturers(end.position()).any();
            let is_open = can_take || end.state.offenders.any();
            if length >= ENOUGH_TURNS * (1 + usize::from(is_open)) || end.is_claim_due() {
                return line;
            }
            let mut analysis = self.analyse(&end, end.turns(), aim, tables, progress);
            match analysis.lines.pop().filter(|_| analysis.depth > 0) {
                Some(sequel) => line.turns.extend(sequel.turns),
                None => return line,
            }
        }
    }

    /// Helper threads search the same position, and help only by filling the shared table.
    pub(super) fn rank(
        &self,
        situation: &Situation,
        turns: Vec<Turn>,
        mut aim: Aim,
        tables: Option<&Tables>,
        progress: &Progress,
    ) -> Ranked {
        let transpositions = self
            .transpositions
            .get_or_init(|| Transpositions::for_nodes(self.expected_nodes));
        transpositions.begin_search();
        let rules = situation.rules;
        let built_in = || Model::built_in(rules.set);
        let model = self.model.clone().unwrap_or_else(built_in);
        if let Some(nodes) = &mut aim.limits.nodes {
            *nodes /= self.threads.max(1) as u64;
        }
        let search = |turns, progress: &Progress| {
            Search::new(
                rules,
                model.clone(),
                self.tuning,
                transpositions,
                tables,
                progress,
            )
            .rank(situation, turns, aim)
        };
        let helping = Progress::default();
        thread::scope(|scope| {
            let start_helper = |number: usize| {
                // Another order of the turns makes it begin somewhere else.
                let (first, rest) = turns.split_at(number % turns.len().max(1));
                let turns = [rest, first].concat();
                thread::Builder::new()
                    .spawn_scoped(scope, || search(turns, &helping).nodes)
                    .ok()
            };
            let helpers: Vec<_> = (1..self.threads).filter_map(start_helper).collect();
            let mut ranked = search(turns, progress);
            helping.cancel();
            for helper in helpers {
                ranked.nodes += helper.join().unwrap_or(0);
            }
            ranked
        })
    }
}

impl Line {
    fn of(candidate: Candidate, situation: &Situation, tables: Option<&Tables>) -> Self {
        let next = situation.after(&candidate.turn);
        // A lost best line has to mean a lost position, though a shorter defence might reach a claim.
        let is_whole_truth = |&score: &Score| {
            score >= 0
                || tables.is_some_and(|tables| {
                    tables.probe(&situation.state).is_some()
                        && !tables.claim_may_come_first(situation)
                })
        };
        let exact = exact_score(&next, tables)
            .filter(|_| !is_decided(candidate.score))
            .filter(is_whole_truth);
        let mut score = exact.unwrap_or(candidate.score);
        let mut is_proved = exact.is_some() || is_decided(score);
        // The loser need not wait for the turn.
        if situation.is_claim_due() && is_decided(score) {
            (score, is_proved) = (score - score.signum() * (WIN - LIKELY_WIN), false);
        }
        let mut turns = vec![candidate.turn];
        turns.extend(Turn::from_steps(&next.rules, next.state, &candidate.sequel));
        if let Some(tables) = tables {
            follow_tables(&mut turns, situation, tables);
        }
        Self {
            turns,
            score,
            is_proved,
        }
    }
}

impl Situation {
    pub fn after(&self, turn: &Turn) -> Self {
        self.then(turn.after(&self.rules, &self.state))
    }

    pub fn after_all(&self, turns: &[Turn]) -> Self {
        turns.iter().fold(self.clone(), |at, turn| at.after(turn))
    }

    pub fn turns(&self) -> Vec<Turn> {
        if self.standing().is_over() {
            Vec::new()
        } else {
            Turn::all(&self.rules, &self.state)
        }
    }
}

/// The score of the turn that has led here, if it is certain without a search.
fn exact_score(next: &Situation, tables: Option<&Tables>) -> Option<Score> {
    if let Some(outcome) = next.standing().outcome {
        let sign = |winner| {
            if winner == next.position().turn() {
                -1
            } else {
                1
            }
        };
        return Some(outcome.winner.map_or(0, sign) * (WIN - 1));
    }
    if next.is_claim_due() {
        return Some(0);
    }
    let tables = tables?;
    let value = tables.probe(&next.state)?;
    (!tables.claim_may_come_first(next)).then(|| score_before(value))
}

fn score_before(value: Value) -> Score {
    match value {
        Value::Win(turns) => Score::from(turns) + 1 - WIN,
        Value::Draw => 0,
        Value::Loss(turns) => WIN - 1 - Score::from(turns),
    }
}

/// The search stops where the tables begin, and they give the rest of the line.
fn follow_tables(turns: &mut Vec<Turn>, start: &Situation, tables: &Tables) {
    let mut situation = start.after_all(turns);
    while let Some(value) = tables.probe(&situation.state) {
        let merit = |turn: &Turn| {
            let value = tables.probe(&turn.after(&situation.rules, &situation.state));
            (value.map(score_before), turn.taken().len())
        };
        let is_enough =
            value == Value::Draw && turns.len() >= DRAWN_LINE || situation.is_claim_due();
        let best = situation.turns().into_iter().max_by_key(merit);
        let Some(best) = best.filter(|_| !is_enough) else {
            return;
        };
        situation = situation.after(&best);
        turns.push(best);
    }
}
