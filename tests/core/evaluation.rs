//! The built-in weights, and the trainer that makes them.

use dama::{
    engine::{
        Engine, Limits, choose,
        evaluation::{Evaluator, Model, weights::Weights},
        training::{Plan, train},
    },
    game::{Game, Handicap},
    progress::Progress,
    rules::{Color, RULE_SETS, RUSSIAN, Rules},
};
use proptest::prelude::*;

use crate::support::{any_rules, random_game, seeded};

fn evaluator(rules: Rules) -> Evaluator {
    Evaluator::new(rules, Model::built_in(rules.set))
}

#[test]
fn every_rule_set_has_whole_weights_under_six_megabytes_in_all() {
    for set in RULE_SETS {
        assert_eq!(
            Model::embedded(set).len(),
            Weights::zero(set).to_bytes().len(),
            "{}",
            set.name
        );
    }
    assert!(
        RULE_SETS
            .map(|set| Model::embedded(set).len())
            .iter()
            .sum::<usize>()
            < 6_000_000
    );
}

#[test]
fn the_start_is_level_and_each_man_of_a_handicap_counts() {
    for rules in RULE_SETS
        .map(Rules::new)
        .into_iter()
        .filter(|rules| rules.set.values_pieces())
    {
        let score = |men| {
            evaluator(rules).evaluate(
                &Handicap {
                    side: rules.set.first.other(),
                    men,
                }
                .start(&rules),
            )
        };
        let scores = [0, 1, 2, 3].map(score);
        assert!(
            scores[0].abs() < 25 && scores.windows(2).all(|pair| pair[1] - pair[0] > 30),
            "{}: {scores:?}",
            rules.set.name
        );
    }
}

#[test]
fn on_a_tiny_budget_the_trainer_learns_to_beat_a_count_of_material() {
    let plan = Plan {
        seed: 1,
        rounds: 5,
        games_per_round: 200,
        nodes: 150,
    };
    let mut errors = Vec::new();
    let learnt = Model::new(
        &RUSSIAN,
        train(&RUSSIAN, plan, &[], |report| errors.push(report.error)),
    );
    assert!(errors[4] < 0.9 * errors[0], "{errors:?}");

    let (models, limits) = (
        [learnt, Model::new(&RUSSIAN, Weights::zero(&RUSSIAN))],
        Limits::nodes(300),
    );
    let points = |seed: u64| {
        let (mut game, ours) = (
            Game::new(Rules::new(&RUSSIAN)),
            Color::BOTH[seed as usize % 2],
        );
        while !game.is_over() && game.claim().is_none() {
            let mut engine = Engine::suited_to(limits);
            engine.model = Some(models[usize::from(game.turn() != ours)].clone());
            let choice = choose(&engine, &game, 5, limits, seed, None, &Progress::default());
            choice.unwrap().turn.play(&mut game).unwrap();
        }
        game.outcome()
            .and_then(|outcome| outcome.winner)
            .map_or(1, |winner| 2 * u32::from(winner == ours))
    };
    let percent = (0..100).map(points).sum::<u32>() / 2;
    assert!(percent >= 65, "{percent}%");
}

#[test]
fn the_same_seed_gives_the_same_weights_on_any_number_of_threads() {
    let trained = |seed, threads| {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        let plan = Plan {
            seed,
            rounds: 2,
            games_per_round: 10,
            nodes: 50,
        };
        pool.install(|| train(&RUSSIAN, plan, &[], |_| ()))
            .to_bytes()
    };
    assert!(trained(1, 1) == trained(1, 3));
    assert!(trained(1, 1) != trained(2, 1));
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn an_estimate_does_not_depend_on_what_was_evaluated_before(rules in any_rules(), seed: u64) {
        let (game, mut used) = (random_game(rules, seed), evaluator(rules));
        for &id in game.main_line() {
            let position = game.tree()[id].position();
            prop_assert_eq!(used.evaluate(position), evaluator(rules).evaluate(position));
        }
    }
}
