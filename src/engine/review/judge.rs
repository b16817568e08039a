//! The close look at one turn.

use super::{Finding, Mistake};
use crate::{
    endgame::Tables,
    engine::{
        Aim, Engine, Limits, Line, MAN, Score, Turn,
        explanation::{Explanation, piece_given_away},
        score::{chances, counts_turns, in_men},
    },
    game::Situation,
    progress::Progress,
};

/// A blunder costs this share of the points: from a level game, about two thirds of a man.
pub(super) const BLUNDER: f64 = 0.2;
/// A turn that costs less is as good as the best.
const HARMLESS: f64 = 0.08;
/// A first look with this fraction of the nodes decides, unless the cost is so near a blunder's.
const FIRST_LOOK: u64 = 4;
const DOUBT: f64 = 0.1;
const NODES_FOR_ATTEMPT: u64 = 1_500_000;

/// A turn of the game, and its place in the log.
pub(super) struct Played {
    pub begins: usize,
    pub ends: usize,
    pub turn: Turn,
}

pub(super) struct Judge<'a> {
    pub situation: Situation,
    pub engine: Engine,
    pub nodes: u64,
    pub tables: Option<&'a Tables>,
    pub progress: &'a Progress,
}

/// The best line, and the one that begins with a given turn.
struct Comparison {
    best: Line,
    line: Line,
    /// Searches another turn as deep as those two.
    aim: Aim,
}

impl Judge<'_> {
    /// The best line among the turns that pass a test. `None` if there is none, or if the position
    /// has too many lines for even one turn to be searched.
    fn best_of(&self, aim: Aim, test: impl Fn(&Turn) -> bool) -> Option<Line> {
        self.search(aim, test).map(|(line, _)| line)
    }

    /// Also returns the aim, cut to the depth at which its nodes ran out.
    fn search(&self, mut aim: Aim, test: impl Fn(&Turn) -> bool) -> Option<(Line, Aim)> {
        let mut turns = self.situation.turns();
        turns.retain(test);
        let analysis =
            (self.engine).analyse(&self.situation, turns, aim, self.tables, self.progress);
        if aim.limits.nodes.is_some_and(|most| analysis.nodes >= most) {
            aim.depth = analysis.depth;
        }
        let best = analysis.lines.into_iter().next();
        Some((best.filter(|_| analysis.depth > 0)?, aim))
    }

    pub fn best(&self) -> Option<Line> {
        self.best_of(Aim::best(Limits::nodes(self.nodes)), |_| true)
    }

    fn compare(&self, turn: &Turn, nodes: u64) -> Option<Comparison> {
        let (mut best, aim) = self.search(Aim::best(Limits::nodes(nodes)), |_| true)?;
        let is_same = |other: &Turn| other.steps() == turn.steps();
        let mut line = if is_same(&best.turns[0]) {
            best.clone()
        } else {
            self.best_of(aim, is_same)?
        };
        line.turns[0] = turn.clone();
        if line.score > best.score {
            best = line.clone();
        }
        Some(Comparison { best, line, aim })
    }

    /// The best line, and what is wrong with the turn. `blunder` is the least that a blunder costs.
    pub fn examine(&self, played: &Played, blunder: f64) -> Option<(Line, Vec<Finding>)> {
        let turn = &played.turn;
        let first_look = self.compare(turn, self.nodes / FIRST_LOOK);
        let Comparison { best, line, aim } = first_look
            .filter(|look| (cost(&look.best, &look.line) - blunder).abs() > DOUBT)
            .or_else(|| self.compare(turn, self.nodes))?;
        let offends = |turn: &Turn| self.situation.after(turn).state.offenders.any();
        let best_that = |test: &dyn Fn(&Turn) -> bool| {
            if test(&best.turns[0]) {
                Some(best.clone())
            } else {
                self.best_of(aim, test)
            }
        };
        let mut mistakes = Vec::new();
        if turn.huff.is_none() && self.situation.standing().huffable().any() {
            let huffing = best_that(&|other| other.huff.is_some());
            mistakes.extend(huffing.map(|line| (Mistake::MissedHuff, line)));
        }
        if offends(turn) {
            let dutiful = best_that(&|other| other.huff == turn.huff && !offends(other));
            mistakes.extend(dutiful.map(|line| (Mistake::MissedCapture, line)));
        }
        // Passing up a huff or a capture on purpose, for something better, is no mistake.
        mistakes.retain(|(_, other)| other.score + MAN / 2 > line.score);

        let wins = |line: &Line| line.is_proved && line.score > 0;
        let is_explained = mistakes
            .iter()
            .any(|(_, other)| cost(&best, other) < blunder);
        if wins(&best) && !wins(&line) && (line.is_proved || line.score < MAN / 2) {
            mistakes.push((Mistake::WinThrownAway, best.clone()));
        } else if cost(&best, &line) >= blunder && !is_explained {
            mistakes.push((Mistake::Blunder, best.clone()));
        }
        if mistakes.is_empty() {
            return Some((
                best.clone(),
                self.piece_given_away(played, Comparison { best, line, aim }),
            ));
        }
        let line = self.extended(line);
        let findings = (mistakes.into_iter())
            .map(|(mistake, better)| self.finding(played, mistake, &self.extended(better), &line));
        Some((best, findings.collect()))
    }

    /// The same for a turn that costs few chances, because the game is decided either way.
    pub fn examine_decided(&self, played: &Played) -> Vec<Finding> {
        let lines = self.compare(&played.turn, self.nodes);
        lines.map_or_else(Vec::new, |lines| self.piece_given_away(played, lines))
    }

    fn piece_given_away(&self, played: &Played, lines: Comparison) -> Vec<Finding> {
        let Comparison { best, line, aim } = lines;
        if !self.situation.rules.set.values_pieces()
            || !is_worse_though_decided(best.score, line.score)
        {
            return Vec::new();
        }
        let is_other = |turn: &Turn| turn.steps() != played.turn.steps();
        let best = match is_other(&best.turns[0]) {
            true => Some(best),
            false => (self.best_of(aim, is_other)).filter(|other| other.score + MAN > line.score),
        };
        let Some(best) = best else { return Vec::new() };
        let (best, mut line) = (self.extended(best), self.extended(line));
        Vec::from_iter(
            piece_given_away(&self.situation, &line, &best).map(|length| {
                line.turns.truncate(length);
                self.finding(played, Mistake::PieceGivenAway, &best, &line)
            }),
        )
    }

    fn extended(&self, line: Line) -> Line {
        (self.engine).extended(&self.situation, line, self.tables, self.progress)
    }

    fn finding(&self, played: &Played, mistake: Mistake, better: &Line, line: &Line) -> Finding {
        let cost = cost(better, line);
        let is_huffed = line.turns.get(1).is_some_and(|reply| reply.huff.is_some());
        let is_punished = !mistake.is_fact() || is_huffed || cost >= HARMLESS;
        let (punishment, reason) = Explanation::of_mistake(&self.situation, line, better);
        Finding {
            begins: played.begins,
            ends: played.ends,
            side: self.situation.position().turn(),
            mistake,
            played: played.turn.clone(),
            better: better.turns[0].clone(),
            reason,
            proved: better.is_proved && line.is_proved,
            loss: ((in_men(better.score) - in_men(line.score)).max(0.0) * f64::from(MAN)).round()
                as i32,
            chances_lost: (100.0 * cost).round() as u8,
            is_key: false,
            punishment: is_punished.then_some(punishment),
        }
    }
}

/// The share of the points that is lost by playing one line instead of another.
fn cost(better: &Line, line: &Line) -> f64 {
    (chances(better.score) - chances(line.score)).max(0.0)
}

/// Whether a turn may be worse than the best in a game that one side leads by a man or more.
pub(super) fn is_worse_though_decided(best: Score, played: Score) -> bool {
    let least = match best.abs() / MAN {
        _ if counts_turns(best) => 1,
        0 => return false,
        1 | 2 => 2 * MAN / 3,
        // Estimates of so great a lead differ by a man for no reason, so only the pieces can tell.
        _ => 0,
    };
    best - played >= least
}

/// How a player has done who looked for a better turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Attempt {
    Good,
    /// It is no blunder, but there is better.
    Middling,
    Bad(Explanation),
}

/// `None` if the search was cancelled.
pub fn judge_attempt(
    situation: &Situation,
    turn: &Turn,
    tables: Option<&Tables>,
    progress: &Progress,
) -> Option<Attempt> {
    let judge = Judge {
        situation: situation.clone(),
        engine: Engine::suited_to(Limits::nodes(NODES_FOR_ATTEMPT)),
        nodes: NODES_FOR_ATTEMPT,
        tables,
        progress,
    };
    let Comparison { best, line, .. } = judge.compare(turn, judge.nodes)?;
    Some(match cost(&best, &line) {
        ..HARMLESS => Attempt::Good,
        ..BLUNDER => Attempt::Middling,
        _ => Attempt::Bad(Explanation::of_mistake(situation, &judge.extended(line), &best).0),
    })
}
