//! Goes through a game and finds where it turned.

use rayon::prelude::*;
use serde::Serialize;

use super::{
    Limits, Score, Turn, is_decided,
    score::{MAN, WIN},
    search::{DEEPEST, Search},
};
use crate::{
    endgame::Tables,
    game::{Event, Game, Reason, Standing},
    progress::Progress,
    rules::{Color, Rules, State},
};

/// A budget in nodes, not time, gives the same review on every machine.
const NODES: u64 = 150_000;
/// A loss of about a man.
const BLUNDER: Score = MAN * 4 / 5;
/// Past this lead, a little more or less no longer changes the game.
const DECISIVE: Score = 4 * MAN;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Review {
    pub points: Vec<Point>,
    pub findings: Vec<Finding>,
}

impl Review {
    /// What it says of the turn that ends with so many events.
    pub fn findings_after(&self, events: usize) -> &[Finding] {
        let first = self
            .findings
            .partition_point(|finding| finding.ends + 1 < events);
        let end = self
            .findings
            .partition_point(|finding| finding.ends < events);
        &self.findings[first..end]
    }

    /// How many turns it marks.
    pub fn mistakes(&self) -> usize {
        self.findings.chunk_by(|a, b| a.ends == b.ends).count()
    }
}

/// How the game stood after so many events of its log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Point {
    pub events: usize,
    /// For White, in hundredths of a man.
    pub advantage: Score,
    pub proved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mistake {
    MissedCapture,
    MissedHuff,
    Blunder,
    WinThrownAway,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// The place in the log where the turn begins.
    pub begins: usize,
    /// The place of its last event.
    pub ends: usize,
    pub side: Color,
    pub mistake: Mistake,
    pub played: Turn,
    pub better: Turn,
    /// The results of both turns are exact, not estimates.
    pub proved: bool,
}

struct Played {
    begins: usize,
    ends: usize,
    turn: Turn,
}

/// Returns `None` if cancelled.
pub fn review(game: &Game, tables: Option<&Tables>, progress: &Progress) -> Option<Review> {
    let turns = turns_of(game);
    progress.begin(turns.len());
    let judge = |played: &Played| {
        let judged = (!progress.is_cancelled())
            .then(|| Judge::at(game, played.begins, tables, progress).turn(played));
        progress.advance(1);
        judged
    };
    let judged: Vec<_> = turns.par_iter().map(judge).collect::<Option<_>>()?;
    let mut review = Review::default();
    for (point, findings) in judged {
        review.points.push(point);
        review.findings.extend(findings);
    }
    let end = turns.last().map_or(0, |played| played.ends + 1);
    review
        .points
        .push(match game.node_after(end).standing().outcome {
            Some(outcome) if matches!(outcome.reason, Reason::NoPieces | Reason::Blocked) => {
                let advantage = outcome.winner.map_or(0, |winner| for_white(winner, WIN));
                Point {
                    events: end,
                    advantage,
                    proved: true,
                }
            }
            _ => Judge::at(game, end, tables, progress).standing(end).0,
        });
    (!progress.is_cancelled()).then_some(review)
}

fn for_white(side: Color, score: Score) -> Score {
    if side == Color::White { score } else { -score }
}

fn turns_of(game: &Game) -> Vec<Played> {
    let mut turns = Vec::new();
    let mut huff = None;
    for (ends, event) in game.log().enumerate() {
        match event {
            Event::Huff(square) if game.node_after(ends + 1).standing().is_over() => {
                turns.push(Played {
                    begins: ends,
                    ends,
                    turn: Turn {
                        huff: Some(*square),
                        mv: None,
                    },
                });
            }
            Event::Huff(square) => huff = Some((ends, *square)),
            Event::Move(mv) => {
                let (begins, huff) = huff
                    .take()
                    .map_or((ends, None), |(at, square)| (at, Some(square)));
                turns.push(Played {
                    begins,
                    ends,
                    turn: Turn {
                        huff,
                        mv: Some(mv.clone()),
                    },
                });
            }
            Event::SetUp(_) => huff = None,
            _ => {}
        }
    }
    turns
}

#[derive(Clone)]
struct Verdict {
    turn: Turn,
    score: Score,
    proved: bool,
}

struct Judge<'a> {
    rules: Rules,
    state: State,
    tables: Option<&'a Tables>,
    search: Search<'a>,
    /// The depth that the search of all turns reached; comparisons use the same.
    depth: i32,
}

impl<'a> Judge<'a> {
    fn at(game: &Game, events: usize, tables: Option<&'a Tables>, progress: &'a Progress) -> Self {
        let Standing { rules, state, .. } = *game.node_after(events).standing();
        let tables = tables.filter(|tables| tables.suit(&rules));
        let search = Search::new(
            rules,
            Limits {
                nodes: Some(NODES),
                time: None,
            },
            tables,
            progress,
        );
        Self {
            rules,
            state,
            tables,
            search,
            depth: DEEPEST,
        }
    }

    fn best(&mut self, test: impl Fn(&Turn) -> bool) -> Option<Verdict> {
        let mut turns = Turn::all(&self.rules, &self.state);
        turns.retain(test);
        self.search.renew(NODES);
        let ranked = self.search.rank(&self.state, turns, self.depth, false);
        if self.depth == DEEPEST {
            self.depth = ranked.depth;
        }
        let (turn, score) = ranked.turns.into_iter().next()?;
        let next = turn.after(&self.rules, &self.state);
        let ends_game = Standing::judge(self.rules, next).is_over();
        let proved = is_decided(score) || ends_game || self.in_tables(&next);
        Some(Verdict {
            turn,
            score,
            proved,
        })
    }

    fn in_tables(&self, state: &State) -> bool {
        self.tables
            .is_some_and(|tables| tables.probe(state).is_some())
    }

    fn standing(&mut self, events: usize) -> (Point, Option<Verdict>) {
        let best = self.best(|_| true);
        let score = best.as_ref().map_or(0, |best| best.score);
        let proved = is_decided(score) || self.in_tables(&self.state);
        (
            Point {
                events,
                advantage: for_white(self.state.position.turn(), score),
                proved,
            },
            best,
        )
    }

    fn turn(mut self, Played { begins, ends, turn }: &Played) -> (Point, Vec<Finding>) {
        let (point, best) = self.standing(*begins);
        let effect = |turn: &Turn| (turn.huff, turn.mv.as_ref().map(|mv| mv.effect));
        let played = match &best {
            Some(best) if effect(&best.turn) == effect(turn) => Some(best.clone()),
            _ => self.best(|other| effect(other) == effect(turn)),
        };
        let (Some(best), Some(played)) = (best, played) else {
            return (point, Vec::new());
        };
        let (rules, state) = (self.rules, self.state);
        let offends = |turn: &Turn| turn.after(&rules, &state).offenders.any();
        let mut mistakes = Vec::new();
        if turn.huff.is_none() && rules.huffable(&state).any() {
            mistakes.push((Mistake::MissedHuff, self.best(|other| other.huff.is_some())));
        }
        if offends(turn) {
            let dutiful = self.best(|other| other.huff == turn.huff && !offends(other));
            mistakes.push((Mistake::MissedCapture, dutiful));
        }
        // Passing up a huff or a capture on purpose, for something better, is no mistake.
        mistakes.retain(|(_, other)| {
            other
                .as_ref()
                .is_some_and(|other| other.score + MAN / 2 > played.score)
        });
        let lead = |verdict: &Verdict| verdict.score.clamp(-DECISIVE, DECISIVE);
        let wins = |verdict: &Verdict| is_decided(verdict.score) && verdict.score > 0;
        let loses = |verdict: &Verdict| is_decided(verdict.score) && verdict.score < 0;
        if self.depth == 0 {
            // The position is too wild for even one turn to be searched, so scores say nothing.
        } else if wins(&best) && !wins(&played) && (played.proved || played.score < MAN / 2) {
            mistakes.push((Mistake::WinThrownAway, Some(best)));
        } else if mistakes.is_empty()
            && (lead(&best) - lead(&played) >= BLUNDER && played.score < 2 * MAN
                || point.proved && loses(&played) && !loses(&best))
        {
            mistakes.push((Mistake::Blunder, Some(best)));
        }
        let finding = |(mistake, better): (Mistake, Option<Verdict>)| {
            better.map(|better| Finding {
                begins: *begins,
                ends: *ends,
                side: state.position.turn(),
                mistake,
                played: turn.clone(),
                proved: better.proved && played.proved,
                better: better.turn,
            })
        };
        (point, mistakes.into_iter().filter_map(finding).collect())
    }
}
