//! The pass over a whole game, which gives the graph and the suspects.

use itertools::chain;
use rayon::prelude::*;

use super::{
    Point, Review,
    judge::{BLUNDER, Judge, Played, is_worse_though_decided},
};
use crate::{
    endgame::Tables,
    engine::{
        Engine, Limits, Line, Score, Turn, is_decided,
        score::{WIN, chances, shifted},
    },
    game::{Event, Game, Situation},
    progress::Progress,
};

/// Budgets in nodes, not time, give the same review on every machine.
const NODES_FOR_POSITION: u64 = 170_000;
const LEAST_FOR_SUSPECT: u64 = 500_000;
const MOST_FOR_SUSPECT: u64 = 2_400_000;
/// The suspects of each sixty turns share so many, for each search that they need.
const NODES_FOR_SUSPECTS: u64 = 20_000_000;
/// So many positions in a row share a table, in which each finds the line that was played from it.
const RUN: usize = 16;
/// A game with more turns than this takes hardly longer, and is looked at less closely.
const LONG_GAME: usize = 300;
/// A drop in the chances that is worth a closer look.
const SUSPICIOUS: f64 = 0.06;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thoroughness {
    /// For something to show at once. It marks only what is glaring.
    Glance,
    Full,
}

impl Thoroughness {
    fn nodes(self, in_full: u64) -> u64 {
        match self {
            Self::Glance => in_full / 100,
            Self::Full => in_full,
        }
    }

    fn blunder(self) -> f64 {
        match self {
            Self::Glance => 1.5 * BLUNDER,
            Self::Full => BLUNDER,
        }
    }
}

/// How a position stands for the side to move.
#[derive(Clone, Copy, Default)]
struct Worth {
    score: Score,
    is_proved: bool,
}

/// Returns `None` if cancelled.
pub fn review(
    game: &Game,
    thoroughness: Thoroughness,
    tables: Option<&Tables>,
    progress: &Progress,
) -> Option<Review> {
    let turns = turns_of(game);
    let end = turns.last().map_or(0, |played| played.ends + 1);
    let places: Vec<_> = chain(turns.iter().map(|played| played.begins), [end]).collect();
    progress.begin(2 * places.len());

    let judge = |index: usize, engine, nodes| Judge {
        situation: Situation::at(game, game.id_after(places[index])),
        engine,
        nodes,
        tables,
        progress,
    };
    let spread =
        |nodes| thoroughness.nodes(nodes) * LONG_GAME as u64 / turns.len().max(LONG_GAME) as u64;
    let engine_for = |nodes| Engine::suited_to(Limits::nodes(nodes));
    let for_position = spread(NODES_FOR_POSITION);
    let survey = |index, engine| {
        let judge = judge(index, engine, for_position);
        let situation = &judge.situation;
        progress.advance(1);
        let best = || (!situation.is_claim_due()).then(|| judge.best()).flatten();
        (!progress.is_cancelled()).then(|| worth(situation, best().as_ref(), tables))
    };
    let survey_run = |run: Vec<usize>| {
        let engine = engine_for(2 * for_position);
        run.into_iter()
            .map(move |index| survey(index, engine.clone()))
    };
    let runs = (0..places.len()).into_par_iter().rev().chunks(RUN);
    let mut worths: Vec<_> = runs.flat_map_iter(survey_run).collect::<Option<_>>()?;
    worths.reverse();
    let (suspects, gifts) = find_suspects(game, &turns, &places, &mut worths);

    let share = NODES_FOR_SUSPECTS * turns.len().max(60) as u64 / 60 / suspects.len().max(1) as u64;
    let for_suspect = spread(share.clamp(LEAST_FOR_SUSPECT, MOST_FOR_SUSPECT));
    let examine = |&index: &usize| {
        let judge = (!progress.is_cancelled())
            .then(|| judge(index, engine_for(for_suspect), for_suspect))?;
        let (best, findings) = judge.examine(&turns[index], thoroughness.blunder())?;
        progress.advance(places.len() / suspects.len());
        Some((
            index,
            worth(&judge.situation, Some(&best), tables),
            findings,
        ))
    };
    let mut review = Review {
        is_provisional: thoroughness == Thoroughness::Glance,
        ..Review::default()
    };
    let examined: Vec<_> = suspects.iter().par_bridge().filter_map(examine).collect();
    for (index, worth, findings) in examined {
        if !worths[index].is_proved {
            worths[index] = worth;
        }
        review.findings.extend(findings);
    }
    let examine_decided = |&index: &usize| {
        judge(index, engine_for(for_position), for_position).examine_decided(&turns[index])
    };
    (review.findings).par_extend(gifts.par_iter().flat_map_iter(examine_decided));
    review.findings.sort_by_key(|finding| finding.ends);
    super::findings::choose_key_moments(&mut review.findings);
    let point = |(events, Worth { score, is_proved })| {
        let mover = game.node_after(events).standing().turn();
        Point {
            events,
            advantage: mover.for_white(score),
            proved: is_proved,
        }
    };
    review.points = places.iter().copied().zip(worths).map(point).collect();
    (!progress.is_cancelled()).then_some(review)
}

fn worth(situation: &Situation, best: Option<&Line>, tables: Option<&Tables>) -> Worth {
    let proved = |score| Worth {
        score,
        is_proved: true,
    };
    let standing = situation.standing();
    if let Some(outcome) = standing.outcome {
        return proved(outcome.winner.map_or(0, |winner| {
            if winner == standing.turn() { WIN } else { -WIN }
        }));
    }
    let value = tables
        .filter(|tables| tables.suit(&situation.rules))
        .and_then(|tables| tables.probe(&situation.state));
    if situation.is_claim_due() || value.is_some_and(|value| value.turns().is_none()) {
        return proved(0);
    }
    // A drawn line proves nothing of the position, in which another might win.
    let score = best.map_or(0, |best| best.score);
    Worth {
        score,
        is_proved: is_decided(score),
    }
}

/// Returns the turns that seem to cost chances, and those others that may give a piece away.
///
/// Goes backward, so that a combination which was played counts even if it lay beyond the search.
fn find_suspects(
    game: &Game,
    turns: &[Played],
    places: &[usize],
    worths: &mut [Worth],
) -> (Vec<usize>, Vec<usize>) {
    let (mut suspects, mut gifts) = (Vec::new(), Vec::new());
    for (index, played) in turns.iter().enumerate().rev() {
        let before = game.node_after(played.begins).standing();
        let after = game.node_after(played.ends + 1).standing();
        let next = game.node_after(places[index + 1]).standing();
        // A set-up, a change of option or a last huff comes between this turn and the next.
        let is_cut_off = next != after || after.turn() == before.turn();
        let reached = -shifted(worths[index + 1].score, -1);
        let worth = &mut worths[index];
        if !is_cut_off && !worth.is_proved && reached > worth.score {
            *worth = Worth {
                score: reached,
                is_proved: is_decided(reached),
            };
        }
        let is_lapse =
            after.state.offenders.any() || played.turn.huff.is_none() && before.huffable().any();
        let drop = chances(worth.score) - chances(reached);
        if is_cut_off || is_lapse || drop >= SUSPICIOUS {
            suspects.push((index, (drop - BLUNDER).abs()));
        } else if is_worse_though_decided(worth.score, reached)
            && after.rules.set.values_pieces()
            && after.rules.set.capturers(after.position()).any()
        {
            gifts.push(index);
        }
    }
    // The doubtful ones take longest. With those first, no core is left to finish alone.
    suspects.sort_by(|(_, one), (_, other)| one.total_cmp(other));
    (suspects.iter().map(|&(index, _)| index).collect(), gifts)
}

fn turns_of(game: &Game) -> Vec<Played> {
    let mut turns = Vec::new();
    let mut pending_huff = None;
    for (ends, event) in game.log().enumerate() {
        let mv = match event {
            Event::Move(mv) => Some(mv.clone()),
            Event::Huff(square) => {
                pending_huff = Some((ends, *square));
                // A huff that wins is a whole turn.
                if !game.node_after(ends + 1).standing().is_over() {
                    continue;
                }
                None
            }
            Event::SetUp(_) => {
                pending_huff = None;
                continue;
            }
            _ => continue,
        };
        let (huffed_at, huff) = pending_huff.take().unzip();
        let (begins, turn) = (huffed_at.unwrap_or(ends), Turn { huff, mv });
        turns.push(Played { begins, ends, turn });
    }
    turns
}
