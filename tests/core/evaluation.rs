//! The built-in weights, and the trainer that makes them.

use dama::{
    engine::{
        Engine, Limits, choose,
        evaluation::{Evaluator, Model, weights::Weights},
        training::{Plan, Refinement, refine, train},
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
    let learnt = train(&RUSSIAN, plan, &[], |report| errors.push(report.error));
    assert!(errors[4] < 0.9 * errors[0], "{errors:?}");
    let percent = percent_against_material(learnt);
    assert!(percent >= 65, "{percent}%");
}

#[test]
fn refining_goes_on_from_the_weights_that_it_is_given() {
    let built_in = Weights::from_bytes(&RUSSIAN, Model::embedded(&RUSSIAN));
    let plan = |games| Refinement {
        seed: 1,
        games,
        nodes: 150,
        pace: 1.0,
    };
    assert!(refine(&RUSSIAN, built_in.clone(), plan(0), &[]) == built_in);
    // Far too few games to learn this from.
    let percent = percent_against_material(refine(&RUSSIAN, built_in, plan(30), &[]));
    assert!(percent >= 75, "{percent}%");
}

fn percent_against_material(weights: Weights<i16>) -> u32 {
    let models = [weights, Weights::zero(&RUSSIAN)].map(|weights| Model::new(&RUSSIAN, weights));
    let limits = Limits::nodes(300);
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
    (0..100).map(points).sum::<u32>() / 2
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
        let refinement = Refinement {
            seed,
            games: 20,
            nodes: 50,
            pace: 1.0,
        };
        let weights = pool.install(|| train(&RUSSIAN, plan, &[], |_| ()));
        let refined = pool.install(|| refine(&RUSSIAN, weights.clone(), refinement, &[]));
        assert!(refined != weights);
        refined.to_bytes()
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
