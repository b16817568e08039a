//! One long round, which goes on from weights that are already good.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{fit::Learner, self_play::Player};
use crate::{
    endgame::Tables,
    engine::evaluation::{Model, weights::Weights},
    rules::RuleSet,
};

/// With many more, the error still falls but the play gets worse.
const PASSES: usize = 3;

#[derive(Clone, Copy, Debug)]
pub struct Refinement {
    pub seed: u64,
    pub games: u64,
    /// For each turn. Far fewer than the weights were trained with make them worse.
    pub nodes: u64,
    /// The size of the first steps, where those of a new training are 1. They shrink to nothing.
    pub pace: f32,
}

pub fn refine(
    set: &'static RuleSet,
    weights: Weights<i16>,
    plan: Refinement,
    tables: &[Tables],
) -> Weights<i16> {
    let random = || Pcg64::seed_from_u64(plan.seed);
    let mut learner = Learner::starting_at(set, weights.fractions(set));
    let player = Player {
        set,
        model: Model::new(set, weights),
        tables,
        nodes: plan.nodes,
    };
    let examples = player.play_games(plan.games, &mut random());
    let count = PASSES * examples.len();
    learner.fit(&examples, count, [plan.pace, 0.0], &mut random());
    learner.rounded()
}
