//! One search, on a thread of its own, and what it reports.

use std::time::{Duration, Instant};

use itertools::Itertools;

use super::syntax::written;
use crate::{
    endgame::Tables,
    engine::{Aim, Engine, Limits, Line, MAN, Score, in_men, is_decided, turns_to_end},
    game::Situation,
    progress::Progress,
};

/// An open-ended search reports after so long, and then after twice as long each time.
const FIRST_REPORT: Duration = Duration::from_millis(50);
/// Hub gives a win as a hundred men, less a hundredth for each turn.
const WIN: Score = 100 * MAN;

#[derive(Clone)]
pub struct Search {
    pub engine: Engine,
    pub situation: Situation,
    pub tables: Option<Tables>,
    pub aim: Aim,
}

impl Search {
    pub fn is_open_ended(&self) -> bool {
        self.aim.limits.time.is_none() && self.aim.limits.nodes.is_none()
    }

    /// Sends `info` lines, and returns the `done` line.
    pub fn run(&self, progress: &Progress, send: &dyn Fn(String)) -> String {
        let (began, set) = (Instant::now(), self.situation.rules.set);
        let is_open_ended = self.is_open_ended();
        let (mut best, mut nodes, mut time) = (None::<(i32, Line)>, 0, FIRST_REPORT);
        loop {
            let limits = if is_open_ended {
                Limits::time(time)
            } else {
                self.aim.limits
            };
            let (turns, aim, round) = (
                self.situation.turns(),
                Aim { limits, ..self.aim },
                Instant::now(),
            );
            let mut found =
                (self.engine).analyse(&self.situation, turns, aim, self.tables.as_ref(), progress);
            nodes += found.nodes;
            // A search that was stopped early knows less than the one before it.
            let is_deeper = best.as_ref().is_none_or(|&(depth, _)| found.depth >= depth);
            if let Some(line) = found.lines.pop().filter(|_| is_deeper) {
                let seconds = began.elapsed().as_secs_f64();
                send(format!(
                    "info depth={} score={:.2} nodes={nodes} time={seconds:.3} nps={:.1} pv=\"{}\"",
                    found.depth,
                    score(line.score),
                    nodes as f64 / seconds.max(1e-6) / 1e6,
                    line.turns.iter().map(|turn| written(set, turn)).format(" "),
                ));
                best = Some((found.depth, line));
            }
            // Time to spare means that the depth is reached, or the result is known.
            if !is_open_ended || progress.is_cancelled() || round.elapsed() < time {
                break;
            }
            time *= 2;
        }
        let turns = best.iter().flat_map(|(_, line)| &line.turns);
        let named = ["move", "ponder"].into_iter().zip(turns);
        let words = named.map(|(name, turn)| format!(" {name}={}", written(set, turn)));
        format!("done{}", words.format(""))
    }
}

fn score(score: Score) -> f64 {
    match is_decided(score) {
        true => f64::from(score.signum() * (WIN - turns_to_end(score) as Score)) / f64::from(MAN),
        false => in_men(score),
    }
}
