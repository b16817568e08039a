//! The course of a training: play, fit, and again.

use rand::SeedableRng;
use rand_pcg::Pcg64;

use super::{
    fit::Learner,
    self_play::{Example, Player},
};
use crate::{
    endgame::Tables,
    engine::evaluation::{Model, weights::Weights},
    rules::RuleSet,
};

/// Each round fits so many examples for each new one, and the last round several times that.
const PASSES: usize = 6;
const LAST_PASSES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Plan {
    pub seed: u64,
    pub rounds: u32,
    pub games_per_round: u64,
    /// Nodes for a turn in the last round. Earlier ones have fewer, while the weights are poor anyway.
    pub nodes: u64,
}

pub struct Report<'a> {
    pub round: u32,
    pub examples: usize,
    /// The root mean square of the error in the share of points, on the round's examples before
    /// they were fitted.
    pub error: f32,
    pub weights: &'a Weights<i16>,
}

/// Games end where they reach any of `tables` that suit their options.
pub fn train(
    set: &'static RuleSet,
    plan: Plan,
    tables: &[Tables],
    mut report: impl FnMut(Report),
) -> Weights<i16> {
    let mut random = Pcg64::seed_from_u64(plan.seed);
    let mut learner = Learner::new(set, &mut random);
    let mut weights = learner.rounded();
    let mut examples: Vec<Example> = Vec::new();
    let mut sizes = Vec::new();
    for round in 1..=plan.rounds {
        let done = |rounds: u32| rounds as f32 / plan.rounds as f32;
        let nodes = (plan.nodes as f32 * (0.25 + 0.75 * done(round))) as u64;
        let player = Player {
            set,
            model: Model::new(set, weights),
            tables,
            nodes,
        };
        let fresh = player.play_games(plan.games_per_round, &mut random);
        let error = learner.error(&fresh);

        sizes.push(fresh.len());
        let kept: usize = sizes[sizes.len() / 2..].iter().sum();
        examples.extend(&fresh);
        examples.drain(..examples.len() - kept);
        learner.weigh_a_man(&fresh);
        let is_last = round == plan.rounds;
        let passes = if is_last { LAST_PASSES } else { PASSES };
        // The steps shrink as the training goes on, and in the last round to nothing.
        let pace = |rounds| {
            if rounds == plan.rounds {
                0.0
            } else {
                1.0 - 0.8 * done(rounds)
            }
        };
        let paces = [pace(round - 1), pace(round)];
        learner.fit(&examples, passes * fresh.len(), paces, &mut random);
        weights = learner.rounded();
        report(Report {
            round,
            examples: fresh.len(),
            error,
            weights: &weights,
        });
    }
    weights
}
