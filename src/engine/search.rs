//! Iterative-deepening alpha-beta.
//!
//! No move is ever skipped outright and no shortcut returns a decided score, so a decided score is
//! a proof.

use std::time::{Duration, Instant};

use smallvec::SmallVec;

use super::{
    Turn,
    evaluation::Evaluator,
    score::{MAN, Score, WIN, is_decided},
    transpositions::{Bound, Known, Transpositions, key},
};
use crate::{
    endgame::{Tables, Value},
    progress::Progress,
    rules::{Blocked, Duty, Move, Position, Rules, State},
};

const INFINITY: Score = WIN + 1;
const DEEPEST_PLY: usize = 120;
pub const DEEPEST: i32 = 60;
/// The first iteration may take so many nodes whatever the limits, so that even no time at all
/// gives a sane answer. Only a board full of kings needs more.
const GRACE: u64 = 2_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

/// The turns of the root after the deepest iteration, the best first.
pub struct Ranked {
    /// Only the first score is exact, unless all were asked for.
    pub turns: Vec<(Turn, Score)>,
    /// 0 if not even the first iteration ended, and the scores are from a glance.
    pub depth: i32,
}

pub struct Search<'a> {
    rules: Rules,
    evaluator: Evaluator,
    tables: Option<&'a Tables>,
    progress: &'a Progress,
    deadline: Option<Instant>,
    node_limit: u64,
    pub nodes: u64,
    /// The limits apply from this node on.
    grace_until: u64,
    stopped: bool,
    transpositions: Transpositions,
    /// How often a plain move, by its squares, has refuted something lately.
    history: Vec<i32>,
    /// The positions before the present one, to notice going round in circles.
    path: Vec<u64>,
    lists: Vec<Vec<Move>>,
}

impl<'a> Search<'a> {
    pub fn new(
        rules: Rules,
        limits: Limits,
        tables: Option<&'a Tables>,
        progress: &'a Progress,
    ) -> Self {
        let deadline = limits
            .time
            .and_then(|time| Instant::now().checked_add(time));
        let by_time = limits.time.map(|time| (time.as_secs_f64() * 8e6) as u64);
        let expected = by_time.into_iter().chain(limits.nodes).min().unwrap_or(0);
        Self {
            rules,
            evaluator: Evaluator::new(rules.set),
            tables: tables.filter(|tables| tables.suit(&rules)),
            progress,
            deadline,
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            nodes: 0,
            grace_until: 0,
            stopped: false,
            transpositions: Transpositions::for_nodes(expected),
            history: vec![0; 2 * 64 * 64],
            path: Vec::new(),
            lists: vec![Vec::new(); DEEPEST_PLY + 1],
        }
    }

    /// Tells the search of earlier positions, latest first, so that it avoids repeating them.
    pub fn remember<'p>(&mut self, earlier: impl Iterator<Item = &'p Position>) {
        self.path = earlier.take(32).map(key).collect();
        self.path.reverse();
    }

    /// The score of a turn with no look ahead at all.
    pub fn glance(&self, state: &State, turn: &Turn) -> Score {
        let next = turn.after(&self.rules, state).position;
        if next.ours().is_empty() {
            WIN - 1
        } else {
            -self.evaluator.evaluate(&next)
        }
    }

    /// Allows so many more nodes.
    pub fn renew(&mut self, nodes: u64) {
        self.node_limit = self.nodes.saturating_add(nodes);
    }

    pub fn rank(
        &mut self,
        state: &State,
        turns: Vec<Turn>,
        deepest: i32,
        all_exact: bool,
    ) -> Ranked {
        let mut ranked = Ranked {
            turns: turns.into_iter().map(|turn| (turn, 0)).collect(),
            depth: 0,
        };
        self.stopped = false;
        self.grace_until = self.nodes + GRACE;
        self.path.push(key(&state.position));
        for depth in 1..=deepest {
            let mut turns = ranked.turns.clone();
            let searched = self.iterate(state, &mut turns, depth, all_exact);
            // A part of an iteration is good enough, because it began with the best turn so far.
            if searched == turns.len() || searched > 0 && !all_exact && depth > 1 {
                turns[..searched].sort_by_key(|&(_, score)| -score);
                ranked = Ranked { turns, depth };
            }
            self.grace_until = 0;
            let best = ranked.turns.first().map_or(WIN, |&(_, score)| score);
            let from_tables = self
                .tables
                .is_some_and(|tables| tables.probe(state).is_some());
            if self.stopped || from_tables || is_decided(best) && WIN - best.abs() <= depth {
                break;
            }
        }
        self.path.pop();
        if ranked.depth == 0 {
            for (turn, score) in &mut ranked.turns {
                *score = self.glance(state, turn);
            }
            ranked.turns.sort_by_key(|&(_, score)| -score);
        }
        ranked
    }

    /// Scores the turns in order. Returns how many were done before a limit was reached.
    fn iterate(
        &mut self,
        state: &State,
        turns: &mut [(Turn, Score)],
        depth: i32,
        all_exact: bool,
    ) -> usize {
        let mut alpha = -INFINITY;
        for (done, (turn, slot)) in turns.iter_mut().enumerate() {
            let next = turn.after(&self.rules, state);
            let mut score = INFINITY;
            if alpha > -INFINITY {
                score = -self.turn(&next, depth - 1, -alpha - 1, -alpha, 1);
            }
            if score > alpha {
                score = -self.turn(&next, depth - 1, -INFINITY, -alpha, 1);
            }
            if self.stopped {
                return done;
            }
            // Turns that only failed to be better keep their order.
            *slot = if score > alpha { score } else { -INFINITY };
            if !all_exact {
                alpha = alpha.max(score);
            }
        }
        turns.len()
    }

    /// A node before the choice of whether to huff.
    #[inline]
    fn turn(
        &mut self,
        state: &State,
        depth: i32,
        mut alpha: Score,
        beta: Score,
        ply: usize,
    ) -> Score {
        let huffable = self.rules.huffable(state);
        if huffable.is_empty() {
            return self.node(&state.position, depth, alpha, beta, ply);
        }
        if state.position.theirs().len() == 1 {
            return WIN - ply as Score - 1;
        }
        let kings = huffable & state.position.kings();
        let huffed = kings
            .into_iter()
            .chain(huffable - kings)
            .map(|square| state.after_huff(square));
        let declined = self
            .rules
            .set
            .can_move(&state.position)
            .then_some((state.position, depth - 2));
        let mut best = -INFINITY;
        for (position, depth) in huffed.map(|state| (state.position, depth)).chain(declined) {
            best = best.max(self.node(&position, depth, alpha, beta, ply));
            alpha = alpha.max(best);
            if best >= beta {
                break;
            }
        }
        best
    }

    /// A node with no huff pending.
    fn node(
        &mut self,
        position: &Position,
        depth: i32,
        alpha: Score,
        beta: Score,
        ply: usize,
    ) -> Score {
        if self.count_node() {
            return 0;
        }
        if let Some(score) = self.exact_score(position, ply) {
            return score;
        }
        if ply >= DEEPEST_PLY {
            return self.evaluator.evaluate(position);
        }
        if depth <= 0 {
            return self.quiesce(position, depth, alpha, beta, ply);
        }
        let key = key(position);
        if position.kings().any()
            && self
                .path
                .iter()
                .rev()
                .take(32)
                .any(|&earlier| earlier == key)
        {
            return 0;
        }
        let principal = beta - alpha > 1;
        let known = self.transpositions.get(key);
        if let Some(known) = known.filter(|known| !principal && i32::from(known.depth) >= depth) {
            let score = shifted(known.score.into(), -(ply as Score));
            if known.settles(score, alpha, beta) {
                return score;
            }
        }
        // A shallow search that clears beta by a wide margin is taken on trust.
        if !principal && depth >= 3 && !is_decided(beta) {
            let margin = 10 * depth;
            let score = self.node(
                position,
                depth * 2 / 5,
                beta + margin - 1,
                beta + margin,
                ply,
            );
            if score >= beta + margin {
                return if is_decided(score) {
                    score
                } else {
                    score - margin
                };
            }
        }
        self.path.push(key);
        let (score, best) = self.try_moves(
            position,
            known.map(|known| known.best),
            depth,
            alpha,
            beta,
            ply,
        );
        self.path.pop();
        if !self.stopped {
            let bound = match score {
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            let best = known
                .filter(|_| bound == Bound::AtMost)
                .map_or(best, |known| known.best);
            let score = shifted(score, ply as Score) as i16;
            self.transpositions.put(Known {
                key,
                score,
                best,
                depth: depth as i8,
                bound,
            });
        }
        score
    }

    /// Returns whether the search has to stop.
    #[inline]
    fn count_node(&mut self) -> bool {
        self.nodes += u64::from(!self.stopped);
        if self.nodes >= self.grace_until && !self.stopped {
            let interrupted = || {
                self.progress.is_cancelled()
                    || self.deadline.is_some_and(|end| Instant::now() >= end)
            };
            self.stopped =
                self.nodes >= self.node_limit || self.nodes.is_multiple_of(512) && interrupted();
        }
        self.stopped
    }

    #[inline]
    fn exact_score(&self, position: &Position, ply: usize) -> Option<Score> {
        let win = WIN - ply as Score;
        if !self.rules.set.can_move(position) {
            let drawn = position.ours().any() && self.rules.blocked == Blocked::Draw;
            return Some(if drawn { 0 } else { -win });
        }
        Some(match self.tables?.probe(&State::from(*position))? {
            Value::Win(turns) => win - Score::from(turns),
            Value::Draw => 0,
            Value::Loss(turns) => Score::from(turns) - win,
        })
    }

    /// Plays out the captures, and the huffs that follow from them.
    fn quiesce(
        &mut self,
        position: &Position,
        depth: i32,
        mut alpha: Score,
        beta: Score,
        ply: usize,
    ) -> Score {
        let set = self.rules.set;
        let obliged = set.capturers(position);
        if obliged.is_empty() {
            // One more move shows whether a threat can be met.
            let passed = position.with_turn(position.turn().other());
            if depth == 0 && set.capturers(&passed).any() {
                return self.try_moves(position, None, 0, alpha, beta, ply).0;
            }
            return self.evaluator.evaluate(position);
        }
        let mut best = -INFINITY;
        if self.rules.huffing() {
            // Declining is allowed, at the price of a huff.
            let dearest = (obliged & position.kings()).first().or(obliged.first());
            let huffed = position.without(dearest.map(|square| square.set()).unwrap_or_default());
            best = if huffed.ours().any() {
                self.evaluator.evaluate(&huffed) - MAN / 2
            } else {
                -20 * MAN
            };
        }
        let mut moves = std::mem::take(&mut self.lists[ply]);
        set.moves(position, Duty::Enforced, &mut moves);
        for mv in &moves {
            alpha = alpha.max(best);
            if best >= beta {
                break;
            }
            best = best.max(-self.node(&position.after(mv), depth, -beta, -alpha, ply + 1));
        }
        self.lists[ply] = moves;
        best
    }

    /// Returns the best score and that move's place in the list.
    fn try_moves(
        &mut self,
        position: &Position,
        first: Option<u16>,
        depth: i32,
        mut alpha: Score,
        beta: Score,
        ply: usize,
    ) -> (Score, u16) {
        let mut moves = std::mem::take(&mut self.lists[ply]);
        self.rules.moves(position, &mut moves);
        let (state, obliged) = (State::from(*position), self.rules.obliged(position));
        let slot =
            |mv: &Move| (position.turn().index() * 64 + mv.from.index()) * 64 + mv.to.index();
        let promise = |(mv, place): (&Move, u16)| match mv.taken.any() && !mv.stopped_short {
            _ if Some(place) == first => (i32::MAX, place),
            true => ((1 << 20) + mv.taken.len() as i32, place),
            false => (self.history[slot(mv)], place),
        };
        let mut order: SmallVec<[_; 32]> = moves.iter().zip(0..u16::MAX).map(promise).collect();
        let principal = beta - alpha > 1;
        let next_depth = depth - i32::from(moves.len() > 1 || depth == 0);
        let mut best = (-INFINITY, 0);
        for tried in 0..order.len() {
            let likeliest = (tried..order.len())
                .max_by_key(|&index| order[index].0)
                .unwrap_or(tried);
            order.swap(tried, likeliest);
            let place = order[tried].1;
            let mv = &moves[usize::from(place)];
            let next = state.after(mv, obliged);
            let mut score = INFINITY;
            if tried > 0 {
                let late =
                    depth >= 2 && mv.taken.is_empty() && tried >= if principal { 3 } else { 1 };
                let reduction =
                    i32::from(late) + i32::from(late && !principal && tried >= 4 && depth >= 4);
                let reduction = reduction + i32::from(next.offenders.any() && depth >= 3);
                score = -self.turn(&next, next_depth - reduction, -alpha - 1, -alpha, ply + 1);
                if score > alpha && (reduction > 0 || score < beta) {
                    score = INFINITY;
                }
            }
            if score == INFINITY {
                score = -self.turn(&next, next_depth, -beta, -alpha, ply + 1);
            }
            if score > best.0 {
                best = (score, place);
            }
            alpha = alpha.max(score);
            if score >= beta || self.stopped {
                for &(_, earlier) in &order[..tried] {
                    let count = &mut self.history[slot(&moves[usize::from(earlier)])];
                    *count -= (*count + 4096) >> 5;
                }
                self.history[slot(mv)] += (4096 - self.history[slot(mv)]) >> 5;
                break;
            }
        }
        self.lists[ply] = moves;
        best
    }
}

/// Decided scores count turns from the root, but are stored as counted from their own position.
#[inline]
fn shifted(score: Score, turns: Score) -> Score {
    if is_decided(score) {
        score + score.signum() * turns
    } else {
        score
    }
}
