//! Games against itself, and the examples that they give.

use std::sync::Arc;

use rand::{
    Rng, SeedableRng,
    seq::{IndexedRandom, SliceRandom},
};
use rand_pcg::Pcg64;
use rayon::prelude::*;

use crate::{
    endgame::{Tables, Value},
    engine::{
        evaluation::{Model, inputs::Inputs},
        search::{Aim, Limits, Search, Tuning, transpositions::Transpositions},
        turn::Turn,
    },
    game::{Handicap, Situation},
    progress::Progress,
    rules::{Blocked, Captures, Color, Men, RuleOptions, RuleSet, Rules},
};

/// A label is this much of the next turn's label, and for the rest the search's own score.
const HINDSIGHT: f32 = 0.88;
/// How often a turn is random, to show positions that good play would not reach.
const EXPLORING: f64 = 0.03;
const LONGEST_GAME: usize = 220;
/// After so many king moves nothing more is to be learnt.
const LONGEST_SHUFFLE: usize = 24;
/// A game is followed so far into the tables, whose labels are exact and cost nothing.
const TURNS_IN_TABLES: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Example {
    pub inputs: Inputs,
    /// The share of the points that the side to move can expect.
    pub label: f32,
}

struct Visit {
    /// `None` where there is something to take, because the search never evaluates there.
    inputs: Option<Inputs>,
    share: f32,
    /// The turn that was played is the one that the share is for.
    is_followed: bool,
}

pub struct Player<'a> {
    pub set: &'static RuleSet,
    pub model: Arc<Model>,
    pub tables: &'a [Tables],
    pub nodes: u64,
}

impl Player<'_> {
    pub fn play_games(&self, games: u64, random: &mut Pcg64) -> Vec<Example> {
        let seeds: Vec<u64> = (0..games).map(|_| random.random()).collect();
        (seeds.into_par_iter())
            .flat_map_iter(|seed| self.play(seed))
            .collect()
    }

    fn play(&self, seed: u64) -> Vec<Example> {
        let mut random = Pcg64::seed_from_u64(seed);
        let mut situation = opening(self.set, &mut random);
        let rules = situation.rules;
        let tables = self.tables.iter().find(|tables| tables.suit(&rules));
        let transpositions = Transpositions::for_nodes(8 * self.nodes);
        let progress = Progress::default();
        let mut search = Search::new(
            rules,
            self.model.clone(),
            Tuning::SELF_PLAY,
            &transpositions,
            tables,
            &progress,
        );
        // Some games go on when they are as good as won, to learn how to finish.
        let mut patience: u32 = if random.random_bool(0.25) { 40 } else { 4 };
        let mut visits = Vec::new();
        let mut in_tables = 0;
        while visits.len() < LONGEST_GAME && patience > 0 && in_tables < TURNS_IN_TABLES {
            if let Some(share) = final_share(&situation) {
                visits.push(Visit {
                    inputs: None,
                    share,
                    is_followed: false,
                });
                break;
            }
            let mut turns = Turn::all(&rules, &situation.state);
            turns.shuffle(&mut random);
            let exact = tables.and_then(|tables| exact_share(tables, &situation));
            let explores = random.random_bool(if exact.is_some() { 0.5 } else { EXPLORING });
            let stray = explores
                .then(|| safe_turn(&situation, &turns, &mut random))
                .flatten();
            // The share after a forced turn is that of the next position.
            let is_forced = turns.len() == 1 && stray.is_none();
            let nodes = if is_forced { 0 } else { self.nodes };
            transpositions.begin_search();
            // A label needs the score that was found, however bad.
            let aim = Aim {
                shuns_repetition: true,
                drops_refuted: false,
                ..Aim::best(Limits::nodes(nodes))
            };
            let Some(best) = search.rank(&situation, turns, aim).candidates.pop() else {
                break;
            };
            let share = exact.unwrap_or_else(|| self.model.share(best.score));
            let is_quiet = self.set.capturers(situation.position()).is_empty()
                && situation.state.offenders.is_empty();
            let inputs = is_quiet.then(|| Inputs::of(&rules, situation.position()));
            visits.push(Visit {
                inputs,
                share,
                is_followed: stray.is_none() && exact.is_none(),
            });
            in_tables += usize::from(exact.is_some());
            patience -= u32::from(exact.is_none() && !(0.015..0.985).contains(&share));
            situation = situation.then(stray.unwrap_or(best.turn).after(&rules, &situation.state));
        }
        label(&visits)
    }
}

fn label(visits: &[Visit]) -> Vec<Example> {
    let mut examples = Vec::new();
    let mut later = None;
    for visit in visits.iter().rev() {
        let hindsight = later.filter(|_| visit.is_followed).unwrap_or(visit.share);
        let label = visit.share + HINDSIGHT * (hindsight - visit.share);
        examples.extend(visit.inputs.map(|inputs| Example { inputs, label }));
        later = Some(1.0 - label);
    }
    examples
}

fn final_share(situation: &Situation) -> Option<f32> {
    match situation.standing().outcome {
        Some(outcome) => Some(outcome.winner.map_or(0.5, |winner| {
            f32::from(winner == situation.position().turn())
        })),
        // Kings that step need long to get anywhere.
        None => {
            let longest = LONGEST_SHUFFLE * if situation.rules.set.kings_fly { 1 } else { 2 };
            (situation.is_claim_due() || situation.countdown.quiet_turns() >= longest)
                .then_some(0.5)
        }
    }
}

/// A quick win is worth more than a slow one, so that the evaluation points the way.
fn exact_share(tables: &Tables, situation: &Situation) -> Option<f32> {
    let value = tables.probe(&situation.state)?;
    let left = situation
        .countdown
        .turns_to_catch_king(&situation.rules.set.claims, situation.position());
    let turns = value
        .turns()
        .filter(|&turns| left.is_none_or(|left| u16::from(turns) <= left));
    let lead = turns.map_or(0.0, |turns| (0.5 - 0.003 * f32::from(turns)).max(0.3));
    match value {
        Value::Win(_) => Some(0.5 + lead),
        _ => Some(0.5 - lead),
    }
}

/// Any options but the king's priority, any handicap, and then a few random turns.
fn opening(set: &'static RuleSet, random: &mut Pcg64) -> Situation {
    let rules = Rules::new(set).with_options(RuleOptions {
        blocked: random.random_bool(0.25).then_some(Blocked::Loss),
        captures: random.random_bool(0.25).then_some(Captures::Compulsory),
        men: random.random_bool(0.3).then_some(Men::Twelve),
        ..RuleOptions::default()
    });
    let men = if random.random_bool(0.04) {
        random.random_range(1..=Handicap::MOST_MEN)
    } else {
        0
    };
    let side = Color::BOTH[random.random_range(0..2)];
    let mut situation = Situation::new(rules, Handicap { side, men }.start(&rules).into());
    let care = if random.random_bool(0.75) { 1.0 } else { 0.6 };
    for _ in 0..random.random_range(2..=14) {
        let turns = Turn::all(&rules, &situation.state);
        let safe = random
            .random_bool(care)
            .then(|| safe_turn(&situation, &turns, random))
            .flatten();
        if let Some(turn) = safe.as_ref().or(turns.choose(random)) {
            situation = situation.then(turn.after(&rules, &situation.state));
        }
    }
    situation
}

/// A random turn that gives nothing away at once: it leaves no capture, or only an exchange.
fn safe_turn(situation: &Situation, turns: &[Turn], random: &mut Pcg64) -> Option<Turn> {
    let rules = &situation.rules;
    let mut replies = Vec::new();
    let is_safe = |turn: &&Turn| {
        let next = turn.after(rules, &situation.state);
        rules.moves(&next.position, &mut replies);
        let is_answered = |reply| rules.set.capturers(&next.position.after(reply)).any();
        next.offenders.is_empty()
            && replies.iter().all(|reply| {
                reply.taken.len() <= turn.taken().len()
                    || reply.taken.len() == 1 && is_answered(reply)
            })
    };
    let safe: Vec<_> = turns.iter().filter(is_safe).collect();
    safe.choose(random).map(|&turn| turn.clone())
}
