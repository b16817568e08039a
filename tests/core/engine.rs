use dama::{
    endgame::Value,
    engine::{
        Choice, Limits, choose, is_decided,
        review::{Mistake, review},
    },
    game::Game,
    progress::Progress,
    rules::{Color, INTERNATIONAL, Rules, SLOVAK},
};
use proptest::prelude::*;
use rand::SeedableRng;

use crate::{
    endgame::tables,
    support::{any_rules, game, random_game, scattered, seeded},
};

fn think(game: &Game, level: u8, nodes: u64, seed: u64) -> Option<Choice> {
    choose(
        game,
        level,
        Limits {
            nodes: Some(nodes),
            time: None,
        },
        seed,
        None,
        &Progress::default(),
    )
}

fn best(game: &Game) -> Vec<String> {
    think(game, 5, 400_000, 0)
        .unwrap()
        .turn
        .actions(game.rules().set)
}

#[test]
fn it_huffs_when_that_pays_and_not_otherwise() {
    assert_eq!(best(&game(&SLOVAK, "W:Wc3:Bd4", "c3-b4")), ["huff:b4"]);
    assert_eq!(
        best(&game(&SLOVAK, "W:WKa1,g1,h2:Bd4,h8,b8", "h2-g3"))[0],
        "huff:a1"
    );
    // The offender is the first stepping stone of a capture that wins.
    assert_eq!(
        best(&game(&SLOVAK, "W:We5,d2:Bf6,h8", "d2-c3")),
        ["f6xd4xb2"]
    );
}

#[test]
fn it_finds_a_combination() {
    // A sacrifice that wins two men.
    assert_eq!(
        best(&game(&INTERNATIONAL, "start", "32-28 18-23 37-32")),
        ["23-29"]
    );
}

#[test]
fn level_1_sometimes_misses_a_capture_and_level_3_does_not() {
    let position = game(&SLOVAK, "W:Wa1,c3,g3:Bd4,h8,b8", "");
    let misses = |level| {
        (0..100)
            .filter(|&seed| {
                think(&position, level, 9999, seed)
                    .unwrap()
                    .turn
                    .mv
                    .unwrap()
                    .effect
                    .taken
                    .is_empty()
            })
            .count()
    };
    assert!((15..50).contains(&misses(1)), "{}", misses(1));
    assert_eq!(misses(3), 0);
}

#[test]
fn a_decided_score_is_never_contradicted_by_the_tables() {
    let (mut random, mut decided) = (rand_pcg::Pcg64::seed_from_u64(3), 0);
    for counts in [[2, 1], [2, 2], [3, 1]].repeat(100) {
        let game = Game::from_position(
            Rules::default(),
            scattered(&SLOVAK, counts, 0.4, &mut random),
        );
        if let Some(choice) = think(&game, 5, 10_000, 0).filter(|choice| is_decided(choice.score)) {
            let value = tables().probe(game.state()).unwrap();
            assert!(
                matches!(
                    (value, choice.score > 0),
                    (Value::Win(_), true) | (Value::Loss(_), false)
                ),
                "{game:?}"
            );
            decided += 1;
        }
    }
    assert!(decided > 50);
}

#[test]
fn with_the_tables_it_wins_in_the_promised_number_of_turns() {
    let mut game = game(&SLOVAK, "W:WKa1,Kc1,Ke1:BKb8", "");
    assert_eq!(tables().probe(game.state()), Some(Value::Win(21)));
    while let Some(choice) = choose(
        &game,
        5,
        Limits::default(),
        0,
        Some(tables()),
        &Progress::default(),
    ) {
        choice.turn.play(&mut game).unwrap();
    }
    assert_eq!(
        (game.turns(), game.outcome().unwrap().winner),
        (21, Some(Color::White))
    );
}

#[test]
fn cancelling_stops_a_search_without_limits_and_a_review() {
    let (progress, game) = (Progress::default(), game(&INTERNATIONAL, "start", "32-28"));
    progress.cancel();
    assert!(
        choose(&game, 5, Limits::default(), 0, None, &progress)
            .unwrap()
            .nodes
            < 2000
    );
    assert_eq!(review(&game, None, &progress), None);
}

fn mistakes(game: &Game, with_tables: bool) -> Vec<(Mistake, String, bool)> {
    let review = review(game, with_tables.then(tables), &Progress::default()).unwrap();
    assert_eq!(review.points.len(), game.turns() + 1);
    let found = review.findings.iter();
    found
        .map(|found| {
            (
                found.mistake,
                found.better.actions(game.rules().set)[0].clone(),
                found.proved,
            )
        })
        .collect()
}

#[test]
fn the_review_marks_a_missed_capture_and_a_missed_huff() {
    let found = mistakes(
        &game(&SLOVAK, "start", "b2-c3 g7-f6 c3-d4 f6-e5 h2-g3 a7-b6"),
        false,
    );
    assert!(
        found.contains(&(Mistake::MissedCapture, "d4xf6".into(), false)),
        "{found:?}"
    );
    let found = mistakes(
        &game(
            &SLOVAK,
            "W:Wa1,c1,e1,g1,c3,g3:Bb4,a3,h8,f8,d8,b8",
            "g3-h4 h8-g7",
        ),
        false,
    );
    assert!(
        found.contains(&(Mistake::MissedHuff, "huff:c3".into(), false)),
        "{found:?}"
    );
}

#[test]
fn the_review_marks_a_blunder_but_not_a_sound_opening() {
    assert_eq!(
        mistakes(
            &game(&INTERNATIONAL, "start", "32-28 19-23 28x19 14x23"),
            false
        ),
        []
    );
    let found = mistakes(&game(&INTERNATIONAL, "start", "32-28 18-23 37-32"), false);
    assert!(
        matches!(found[..], [(Mistake::Blunder, _, false)]),
        "{found:?}"
    );
}

#[test]
fn the_review_proves_a_win_thrown_away() {
    let start = game(&SLOVAK, "W:WKa1,Kc1,Ke1:BKb8", "");
    let after = |mv: dama::rules::RoutedMove| {
        let mut next = start.clone();
        next.play(&mv.route).unwrap();
        next
    };
    let drawn = start
        .moves()
        .into_iter()
        .map(after)
        .find(|next| tables().probe(next.state()) == Some(Value::Draw));
    assert!(matches!(
        mistakes(&drawn.unwrap(), true)[..],
        [(Mistake::WinThrownAway, _, true)]
    ));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_level_plays_a_legal_turn_that_repeats_with_its_seed(rules in any_rules(), seed: u64, level in 1..=5_u8) {
        let mut game = random_game(rules, seed);
        game.undo();
        let choice = think(&game, level, 3000, seed);
        prop_assert_eq!(&choice, &think(&game, level, 3000, seed));
        prop_assert_eq!(choice.is_none(), game.is_over());
        prop_assert!(choice.is_none_or(|choice| choice.turn.play(&mut game).is_ok()));
    }
}

#[test]
fn the_partner_takes_a_draw_only_in_an_ending_that_it_does_not_lead() {
    let accepts = |position| {
        dama::engine::accepts_draw(
            &game(&INTERNATIONAL, position, ""),
            Color::Black,
            None,
            &Progress::default(),
        )
    };
    assert_eq!(
        ["start", "W:WK47:BK1", "W:W47:BK1,K2,K3"].map(accepts),
        [false, true, false]
    );
}
