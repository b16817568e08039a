//! The practice partner: five levels, of which four are made to be beaten.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use super::{
    Aim, Engine, Limits, Score, Turn,
    evaluation::inputs::Inputs,
    score::{MAN, counts_turns},
    search::{DEEPEST, transpositions::key},
};
use crate::{
    endgame::Tables,
    game::{Game, Handicap, Situation},
    progress::Progress,
};

pub const STRONGEST: u8 = 5;
/// From this level on, it plays a won ending as well as it can.
pub const FINISHER: u8 = 3;
/// For so many turns, the strongest level picks among the few best.
const OPENING_TURNS: usize = 6;

/// How a level errs. People look only so far, misjudge, and overlook things.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    depth: i32,
    /// So many of the best turns come into question.
    candidates: usize,
    /// The most by which it misjudges a turn.
    misjudgement: Score,
    /// The chance of not seeing a capture, where that is allowed, or a huff.
    overlooks: f64,
    /// The chance of not thinking about the reply at all.
    hasty: f64,
    /// It plays a won ending as well as it can.
    finishes: bool,
}

const FAULTLESS: Level = Level {
    depth: DEEPEST,
    candidates: 1,
    misjudgement: 0,
    overlooks: 0.0,
    hasty: 0.0,
    finishes: true,
};
const IN_THE_OPENING: Level = Level {
    candidates: 4,
    misjudgement: 6,
    ..FAULTLESS
};

/// Set by `benches/strength levels`. Haste evens the steps: depth alone makes them far too high.
const LEVELS: [Level; STRONGEST as usize] = [
    Level::weak(1, 70, 0.3, 0.6),
    Level::weak(3, 30, 0.15, 0.43),
    Level::weak(5, 10, 0.0, 0.29),
    Level::weak(9, 5, 0.0, 0.07),
    FAULTLESS,
];

impl Level {
    pub const fn weak(depth: i32, misjudgement: Score, overlooks: f64, hasty: f64) -> Self {
        Self {
            depth,
            candidates: usize::MAX,
            misjudgement,
            overlooks,
            hasty,
            finishes: false,
        }
    }

    pub const fn finishing(self) -> Self {
        Self {
            finishes: true,
            ..self
        }
    }

    /// How it plays at this stage of a game.
    fn at(self, game: &Game, situation: &Situation) -> Self {
        if self.depth == DEEPEST && is_opening(game) {
            IN_THE_OPENING
        } else if self.finishes && leads_an_ending(situation) {
            FAULTLESS
        } else {
            self
        }
    }
}

impl From<u8> for Level {
    fn from(number: u8) -> Self {
        Self {
            finishes: number >= FINISHER,
            ..LEVELS[usize::from(number.clamp(1, STRONGEST) - 1)]
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub turn: Turn,
    /// For the side that plays the turn.
    pub score: Score,
    pub depth: i32,
    pub nodes: u64,
}

/// The partner's turn, or `None` if the game is over. A level that is made to err uses neither the
/// engine's memory nor the tables, which would let it see further.
pub fn choose(
    engine: &Engine,
    game: &Game,
    level: impl Into<Level>,
    limits: Limits,
    seed: u64,
    tables: Option<&Tables>,
    progress: &Progress,
) -> Option<Choice> {
    if game.is_over() {
        return None;
    }
    let situation = Situation::of(game).played_on();
    let level = level.into().at(game, &situation);
    // The same seed must not make the same slip on every turn of a game.
    let mut random = Pcg64::seed_from_u64(seed ^ key(situation.position()));
    let turns = noticed_turns(&situation, &level, &mut random);
    let depth = match turns.len() {
        _ if random.random_bool(level.hasty) => 0,
        1 => level.depth.min(4),
        _ => level.depth,
    };
    let aim = Aim {
        depth,
        lines: level.candidates,
        shuns_repetition: true,
        ..Aim::best(limits)
    };
    let ranked = if level.depth == DEEPEST {
        engine.rank(&situation, turns, aim, tables, progress)
    } else {
        Engine::suited_to(Limits::nodes(50_000)).rank(&situation, turns, aim, None, progress)
    };
    let depth = ranked.depth.max(1);
    let nodes = ranked.nodes.max(ranked.candidates.len() as u64);
    let chosen = ranked.candidates.into_iter().max_by_key(|candidate| {
        let error = random.random_range(-level.misjudgement..=level.misjudgement);
        let is_exact = counts_turns(candidate.score);
        candidate.score + if is_exact { 0 } else { error }
    })?;
    Some(Choice {
        turn: chosen.turn,
        score: chosen.score,
        depth,
        nodes,
    })
}

fn is_opening(game: &Game) -> bool {
    game.turns() < OPENING_TURNS && Handicap::of(&game.rules(), game.start()).is_some()
}

fn leads_an_ending(situation: &Situation) -> bool {
    let position = situation.position();
    let is_ending = position.theirs().len() <= 2
        || position.theirs().len() <= 4 && situation.countdown.quiet_turns() >= 6;
    is_ending && material_lead(situation) >= MAN
}

/// For the side to move.
pub(super) fn material_lead(situation: &Situation) -> Score {
    Inputs::of(&situation.rules, situation.position()).material(situation.rules.set)
}

fn noticed_turns(situation: &Situation, level: &Level, random: &mut Pcg64) -> Vec<Turn> {
    let mut turns = situation.turns();
    turns.shuffle(random);
    if random.random_bool(level.overlooks) {
        prefer(&mut turns, |turn| turn.huff.is_none());
    }
    if random.random_bool(level.overlooks) {
        prefer(&mut turns, |turn| turn.jumped().is_empty());
    }
    turns
}

/// Keeps the turns that pass the test, if any do.
fn prefer(turns: &mut Vec<Turn>, test: impl Fn(&Turn) -> bool) {
    if turns.iter().any(&test) {
        turns.retain(test);
    }
}

/// A seed that differs from run to run.
pub fn fresh_seed() -> u64 {
    use rand::TryRngCore;
    rand::rngs::OsRng
        .try_next_u64()
        .unwrap_or_else(|_| std::process::id().into())
}
