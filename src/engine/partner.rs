//! The practice partner: five levels, of which four are made to be beaten.

use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use super::{
    Limits, Score, Turn,
    score::MAN,
    search::{DEEPEST, Search},
};
use crate::{endgame::Tables, game::Game, progress::Progress, rules::Color};

pub const STRONGEST: u8 = 5;

/// How a level errs. People look only so far, misjudge, and overlook things.
struct Level {
    depth: i32,
    /// The most by which it misjudges a turn.
    misjudgement: Score,
    /// The chance of not seeing a capture, where that is allowed, or a huff.
    overlooks: f64,
    /// The chance of not thinking about the reply at all.
    hasty: f64,
}

const LEVELS: [Level; STRONGEST as usize] = [
    Level {
        depth: 1,
        misjudgement: 60,
        overlooks: 0.3,
        hasty: 0.6,
    },
    Level {
        depth: 1,
        misjudgement: 50,
        overlooks: 0.08,
        hasty: 0.2,
    },
    Level {
        depth: 2,
        misjudgement: 35,
        overlooks: 0.0,
        hasty: 0.05,
    },
    Level {
        depth: 4,
        misjudgement: 20,
        overlooks: 0.0,
        hasty: 0.0,
    },
    Level {
        depth: DEEPEST,
        misjudgement: 0,
        overlooks: 0.0,
        hasty: 0.0,
    },
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub turn: Turn,
    /// For the side that plays the turn.
    pub score: Score,
    pub depth: i32,
    pub nodes: u64,
}

/// The partner's turn, or `None` if the game is over. Only the strongest level uses `tables`.
pub fn choose(
    game: &Game,
    level: u8,
    limits: Limits,
    seed: u64,
    tables: Option<&Tables>,
    progress: &Progress,
) -> Option<Choice> {
    if game.is_over() {
        return None;
    }
    let strongest = level >= STRONGEST;
    let level = &LEVELS[usize::from(level.clamp(1, STRONGEST) - 1)];
    let (rules, state) = (game.rules(), game.state());
    // The same seed must not make the same slip on every turn of a game.
    let mut random = Pcg64::seed_from_u64(seed ^ super::transpositions::key(&state.position));
    let mut turns = Turn::all(&rules, state);
    turns.shuffle(&mut random);
    if random.random_bool(level.overlooks) {
        prefer(&mut turns, |turn| turn.huff.is_none());
    }
    if random.random_bool(level.overlooks) {
        prefer(&mut turns, |turn| {
            turn.mv.as_ref().is_none_or(|mv| mv.effect.taken.is_empty())
        });
    }
    let mut search = Search::new(rules, limits, tables.filter(|_| strongest), progress);
    search.remember(game.earlier_positions());
    let (scored, depth) = if random.random_bool(level.hasty) {
        search.nodes = turns.len() as u64;
        let glance = |turn| {
            let score = search.glance(state, &turn);
            (turn, score)
        };
        (turns.into_iter().map(glance).collect(), 1)
    } else {
        let depth = if turns.len() == 1 {
            level.depth.min(4)
        } else {
            level.depth
        };
        let ranked = search.rank(state, turns, depth, !strongest);
        (ranked.turns, ranked.depth)
    };
    let considered = if strongest { 1 } else { scored.len() };
    let (turn, score) = scored
        .into_iter()
        .take(considered)
        .max_by_key(|&(_, score)| {
            let error = random.random_range(-level.misjudgement..=level.misjudgement);
            if super::is_decided(score) {
                score
            } else {
                score + error
            }
        })?;
    Some(Choice {
        turn,
        score,
        depth,
        nodes: search.nodes,
    })
}

/// Keeps the turns that pass the test, if any do.
fn prefer(turns: &mut Vec<Turn>, test: impl Fn(&Turn) -> bool) {
    if turns.iter().any(&test) {
        turns.retain(test);
    }
}

/// Whether the partner, playing `side`, takes a draw: early on only when behind, and
/// in an ending unless it is ahead.
pub fn accepts_draw(
    game: &Game,
    side: Color,
    tables: Option<&Tables>,
    progress: &Progress,
) -> bool {
    let limits = Limits {
        nodes: Some(200_000),
        time: None,
    };
    let ending = game.position().occupied().len() <= 10;
    let too_good = if ending { MAN / 2 } else { -MAN };
    choose(game, STRONGEST, limits, 0, tables, progress).is_none_or(|Choice { score, .. }| {
        (if game.turn() == side { score } else { -score }) < too_good
    })
}

/// A seed that differs from run to run.
pub fn fresh_seed() -> u64 {
    use rand::TryRngCore;
    rand::rngs::OsRng
        .try_next_u64()
        .unwrap_or_else(|_| std::process::id().into())
}
