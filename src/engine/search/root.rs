//! The root of the search: it ranks whole turns, one ply deeper each time.

use super::{DEEPEST, Limits, Search, node::Window};
use crate::{
    engine::{
        score::{INFINITY, Score, WIN, counts_turns, is_decided},
        turn::{Step, Turn},
    },
    game::Situation,
    rules::State,
};

#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub limits: Limits,
    pub depth: i32,
    /// So many of the best turns get exact scores.
    pub lines: usize,
    /// A return to any earlier position scores as a draw, as a player who wants to get on sees it.
    pub shuns_repetition: bool,
    /// If the search ends just after the best turn has been seen to lose, an untried one takes its
    /// place. Only then does a lost best turn prove that the position is lost.
    pub drops_refuted: bool,
}

impl Aim {
    /// The best turn within the limits.
    pub fn best(limits: Limits) -> Self {
        Self {
            limits,
            depth: DEEPEST,
            lines: 1,
            shuns_repetition: false,
            drops_refuted: true,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub turn: Turn,
    pub score: Score,
    /// The best play after it.
    pub sequel: Vec<Step>,
    next: State,
}

pub struct Ranked {
    /// The best first, and only as many as were asked for.
    pub candidates: Vec<Candidate>,
    /// 0 if not even the first iteration ended, and the scores are from a glance.
    pub depth: i32,
    pub nodes: u64,
}

impl Search<'_> {
    pub fn rank(&mut self, situation: &Situation, turns: Vec<Turn>, aim: Aim) -> Ranked {
        self.start_counting(aim.limits);
        self.remember(situation, aim.shuns_repetition);
        let candidate = |turn: Turn| Candidate {
            next: turn.after(&self.rules, &situation.state),
            turn,
            score: 0,
            sequel: Vec::new(),
        };
        let mut candidates: Vec<_> = turns.into_iter().map(candidate).collect();
        let lines = aim.lines.clamp(1, candidates.len().max(1));
        let is_in_tables = self
            .tables
            .is_some_and(|tables| tables.probe(&situation.state).is_some());
        let mut reached = 0;
        for depth in 1..=aim.depth {
            let scored = self.iterate(&candidates, depth, lines);
            // A part of an iteration is good enough, because it began with the best turns so far.
            if scored.len() == candidates.len() || depth > 1 && scored.len() >= lines {
                let (searched, former) = (
                    scored.len(),
                    candidates.first().map_or(0, |best| best.score),
                );
                for (candidate, (score, sequel)) in candidates.iter_mut().zip(scored) {
                    (candidate.score, candidate.sequel) = (score, sequel);
                }
                candidates[..searched].sort_by_key(|candidate| -candidate.score);
                reached = depth;
                let is_lost = |score| counts_turns(score) && score < 0;
                if aim.drops_refuted
                    && searched < candidates.len()
                    && is_lost(candidates[0].score)
                    && !is_decided(former)
                {
                    candidates[searched..]
                        .iter_mut()
                        .for_each(|untried| untried.score = former);
                    candidates.rotate_left(searched);
                }
            }
            self.end_grace();
            let is_settled = |candidate: &Candidate| {
                is_decided(candidate.score) && WIN - candidate.score.abs() <= depth
            };
            if self.stopped || is_in_tables || candidates.iter().take(lines).all(is_settled) {
                break;
            }
        }
        if reached == 0 {
            for candidate in &mut candidates {
                candidate.score = self.glance(&candidate.next);
            }
            candidates.sort_by_key(|candidate| -candidate.score);
        }
        candidates.truncate(lines);
        Ranked {
            candidates,
            depth: reached,
            nodes: self.nodes,
        }
    }

    /// The score of a turn with no look ahead at all.
    fn glance(&mut self, next: &State) -> Score {
        match self.rules.end_by_pieces(&next.position) {
            Some(end) => end.verdict as Score * (1 - WIN),
            None => -self.estimates.of(&next.position),
        }
    }

    /// Scores the turns in order, until a limit is reached.
    fn iterate(
        &mut self,
        candidates: &[Candidate],
        depth: i32,
        lines: usize,
    ) -> Vec<(Score, Vec<Step>)> {
        let mut scored = Vec::with_capacity(candidates.len());
        let mut leaders = Vec::with_capacity(lines + 1);
        for (tried, candidate) in candidates.iter().enumerate() {
            let mv = candidate.turn.mv.as_ref();
            self.frames[1].last = mv.map(|mv| mv.effect).unwrap_or_default();
            let alpha = leaders.get(lines - 1).copied().unwrap_or(-INFINITY);
            let score = if tried < lines {
                self.exact_score(candidate, depth)
            } else {
                let reduction = i32::from(depth >= 4 && tried >= lines + 2);
                self.score_of_late(
                    &candidate.next,
                    depth - 1,
                    reduction,
                    Window {
                        alpha,
                        beta: INFINITY,
                    },
                    0,
                )
            };
            if self.stopped {
                break;
            }
            if score > alpha {
                leaders.insert(leaders.partition_point(|&leader| leader >= score), score);
                scored.push((score, self.frames[1].line.clone()));
            } else {
                // Turns that only failed to be better keep their order.
                scored.push((-INFINITY, Vec::new()));
            }
        }
        scored
    }

    /// Looks first near the score of the iteration before.
    fn exact_score(&mut self, candidate: &Candidate, depth: i32) -> Score {
        let mut guess = candidate.score;
        let mut width = self.tuning.aspiration;
        loop {
            let window = if depth < 5 || counts_turns(guess) || width > 1000 {
                Window {
                    alpha: -INFINITY,
                    beta: INFINITY,
                }
            } else {
                Window {
                    alpha: guess - width,
                    beta: guess + width,
                }
            };
            guess = self.score_of(&candidate.next, depth - 1, window, 0);
            if self.stopped || window.alpha < guess && guess < window.beta {
                return guess;
            }
            width *= 3;
        }
    }
}
