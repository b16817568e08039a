use dama::{
    endgame::{Tables, Value},
    engine::{Aim, Analysis, Choice, Engine, Limits, Turn, Wish, choose, is_decided, wish},
    game::{Game, Situation},
    progress::Progress,
    rules::{Color, ENGLISH, INTERNATIONAL, RUSSIAN, Rules, SLOVAK},
};
use proptest::prelude::*;
use rand::SeedableRng;

use crate::{
    endgame::{tables, tables_of},
    support::{any_rules, game, random_game, scattered, seeded},
};

fn think_with(
    game: &Game,
    level: u8,
    limits: Limits,
    seed: u64,
    tables: Option<&Tables>,
) -> Option<Choice> {
    choose(
        &Engine::suited_to(limits),
        game,
        level,
        limits,
        seed,
        tables,
        &Progress::default(),
    )
}

fn think(game: &Game, level: u8, nodes: u64, seed: u64) -> Option<Choice> {
    think_with(game, level, Limits::nodes(nodes), seed, None)
}

fn analyse(engine: &Engine, game: &Game, aim: Aim, tables: Option<&Tables>) -> Analysis {
    let situation = Situation::of(game);
    engine.analyse(
        &situation,
        situation.turns(),
        aim,
        tables,
        &Progress::default(),
    )
}

fn best(game: &Game) -> Vec<String> {
    think(game, 5, 100_000, 0)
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
    while let Some(choice) = think_with(&game, 5, Limits::nodes(1000), 0, Some(tables())) {
        choice.turn.play(&mut game).unwrap();
    }
    assert_eq!(
        (game.turns(), game.outcome().unwrap().winner),
        (21, Some(Color::White))
    );
}

#[test]
fn cancelling_stops_a_search_without_limits() {
    let (progress, game) = (Progress::default(), game(&INTERNATIONAL, "start", "32-28"));
    progress.cancel();
    let mut engine = Engine::suited_to(Limits::nodes(0));
    assert!(
        choose(&engine, &game, 5, Limits::default(), 0, None, &progress)
            .unwrap()
            .nodes
            < 2000
    );
    engine.threads = 3;
    assert!(choose(&engine, &game, 5, Limits::default(), 0, None, &progress).is_some());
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

    #[test]
    fn lines_replay_and_come_best_first(rules in any_rules(), seed: u64, lines in 1..5_usize, threads in 1..3_usize) {
        let mut game = random_game(rules, seed);
        game.undo();
        let aim = Aim { lines, ..Aim::best(Limits::nodes(4000)) };
        let mut engine = Engine::suited_to(aim.limits);
        engine.threads = threads;
        let analysis = analyse(&engine, &game, aim, Some(tables()));
        prop_assert_eq!(analysis.lines.len(), lines.min(Situation::of(&game).turns().len()));
        prop_assert!(analysis.lines.is_sorted_by_key(|line| -line.score));
        for (index, line) in analysis.lines.iter().enumerate() {
            prop_assert!(analysis.lines[..index].iter().all(|other| other.turns[0] != line.turns[0]));
            let mut game = game.clone();
            prop_assert!(line.turns.iter().all(|turn| turn.play(&mut game).is_ok()));
        }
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

#[test]
fn what_one_search_has_learnt_shortens_the_next() {
    let (engine, game) = (
        Engine::suited_to(Limits::nodes(500_000)),
        game(&RUSSIAN, "start", "c3-d4"),
    );
    let aim = Aim {
        depth: 9,
        ..Aim::best(Limits::default())
    };
    let [first, second] = [(); 2].map(|()| analyse(&engine.clone(), &game, aim, None));
    assert!(first.lines[0].turns.len() >= 6, "{first:?}");
    assert!(
        second.nodes * 2 < first.nodes,
        "{} and {}",
        first.nodes,
        second.nodes
    );
}

#[test]
fn a_win_is_not_proved_when_a_claim_comes_first() {
    let shuffle = "a1-b2 b8-a7 b2-a1 a7-b8 ";
    let is_proved_win = |times, tables| {
        let game = game(&RUSSIAN, "W:WKa1,Kc1,Ke1,Kg1:BKb8", &shuffle.repeat(times));
        let limits = Limits::nodes(400_000);
        let line = analyse(&Engine::suited_to(limits), &game, Aim::best(limits), tables)
            .lines
            .remove(0);
        line.is_proved && line.score > 0
    };
    for tables in [None, Some(tables_of(&RUSSIAN))] {
        assert_eq!(
            [0, 2].map(|times| is_proved_win(times, tables)),
            [true, false]
        );
    }
}

#[test]
fn a_stored_win_is_not_used_once_the_move_limit_is_too_near() {
    // The same position, fresh and after 28 of the 30 turns that the rules allow.
    let fresh = game(&RUSSIAN, "W:WKa1,Kc1,Ke1,Kg1:BKb8", "");
    let limits = Limits::nodes(400_000);
    let engine = Engine::suited_to(limits);
    assert!(analyse(&engine, &fresh, Aim::best(limits), None).lines[0].is_proved);
    let mut late = Situation::of(&fresh);
    for _ in 0..28 {
        late.countdown = late
            .countdown
            .after(&RUSSIAN.claims, fresh.position(), fresh.position());
    }
    let best = engine
        .analyse(
            &late,
            late.turns(),
            Aim::best(limits),
            None,
            &Progress::default(),
        )
        .lines
        .remove(0);
    assert_eq!(best.score, 0);
}

#[test]
fn from_level_3_it_finishes_a_won_ending_against_the_best_defence() {
    for (level, seed) in [(3, 1), (3, 2), (4, 3), (5, 4)] {
        let mut game = game(&ENGLISH, "W:WK30,K31:BK5", "");
        while !game.is_over() && game.claim().is_none() {
            let tables = (game.turn() == Color::Black).then(|| tables_of(&ENGLISH));
            let level = if tables.is_some() { 5 } else { level };
            think_with(&game, level, Limits::nodes(50_000), seed, tables)
                .unwrap()
                .turn
                .play(&mut game)
                .unwrap();
        }
        assert_eq!(
            game.outcome().and_then(|outcome| outcome.winner),
            Some(Color::White),
            "level {level}"
        );
    }
}

#[test]
fn the_strongest_level_varies_its_openings() {
    let opening = |seed| {
        let mut game = Game::new(Rules::default());
        let turn = |_| {
            let turn = think(&game, 5, 5000, seed).unwrap().turn;
            turn.play(&mut game).unwrap();
            turn
        };
        (0..3).map(turn).collect::<Vec<Turn>>()
    };
    let openings: std::collections::HashSet<_> =
        (0..12).map(|seed| format!("{:?}", opening(seed))).collect();
    assert!(openings.len() >= 5, "{}", openings.len());
}

#[test]
fn it_claims_when_behind_offers_when_dead_and_resigns_when_hopeless() {
    let wished = |set, position, actions: &str| {
        wish(&game(set, position, actions), None, &Progress::default())
    };
    let shuffle = "29-25 4-8 25-29 8-4 ".repeat(2);
    assert_eq!(
        wished(&ENGLISH, "W:WK29:BK4,1,2", &shuffle),
        Some(Wish::ClaimDraw)
    );
    assert_eq!(wished(&ENGLISH, "W:WK29,31,32:BK4", &shuffle), None);
    assert_eq!(
        wished(
            &SLOVAK,
            "W:WKc1:BKb8",
            &"c1-d2 b8-a7 d2-c1 a7-b8 ".repeat(2)
        ),
        Some(Wish::OfferDraw)
    );
    assert_eq!(wished(&SLOVAK, "W:WKc1:BKb8", ""), None);
    assert_eq!(
        wished(&SLOVAK, "W:Wa1,c1:Bb8,d8,f8,h8,a7,c7,e7,g7", ""),
        Some(Wish::Resign)
    );
    assert_eq!(wished(&SLOVAK, "start", ""), None);
}

#[test]
fn a_search_that_is_cut_off_never_proves_a_loss_that_it_cannot_have_seen() {
    let game = game(&RUSSIAN, "W:WKf4:BKh8,Kb2,Kf8", "");
    // Most turns lose at once, and the best holds out far beyond these searches.
    let value = tables_of(&RUSSIAN).probe(game.state());
    assert_eq!(value, Some(Value::Loss(24)));
    for limits in (1..150).map(|step| Limits::nodes(40 * step)) {
        let best = analyse(&Engine::suited_to(limits), &game, Aim::best(limits), None)
            .lines
            .remove(0);
        assert!(!best.is_proved, "{limits:?}");
    }
}

#[test]
fn a_lone_king_claims_even_a_draw_that_it_could_hold() {
    let game = game(
        &RUSSIAN,
        "B:WKa1,Kc1:BKb8",
        &"b8-a7 a1-b2 a7-b8 b2-a1 ".repeat(2),
    );
    assert_eq!(
        wish(&game, Some(tables_of(&RUSSIAN)), &Progress::default()),
        Some(Wish::ClaimDraw)
    );
}
