use dama::{
    endgame::Value,
    engine::{
        Turn,
        explanation::{English, Fact},
        review::{Attempt, Finding, Mistake, Review, Thoroughness, judge_attempt, review},
    },
    game::{Game, Situation},
    progress::Progress,
    rules::{CZECH, INTERNATIONAL, RUSSIAN, SLOVAK},
};
use proptest::prelude::*;

use crate::{
    endgame::{tables, tables_of},
    support::{any_rules, game, random_game, seeded},
};

fn reviewed(game: &Game, thoroughness: Thoroughness) -> Review {
    review(game, thoroughness, Some(tables()), &Progress::default()).unwrap()
}

fn only_finding(game: &Game) -> Finding {
    let mut findings = reviewed(game, Thoroughness::Full).findings;
    assert_eq!(findings.len(), 1, "{findings:?}");
    findings.remove(0)
}

fn mistakes(game: &Game, with_tables: bool) -> Vec<(Mistake, String, bool)> {
    let review = review(
        game,
        Thoroughness::Full,
        with_tables.then(tables),
        &Progress::default(),
    )
    .unwrap();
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

#[test]
fn a_blunder_comes_with_the_combination_that_punishes_it() {
    let finding = only_finding(&game(&INTERNATIONAL, "start", "32-28 18-23 37-32"));
    let punishment = finding.punishment.unwrap();
    let actions: Vec<_> = punishment
        .turns
        .iter()
        .flat_map(|turn| turn.actions(&INTERNATIONAL))
        .collect();
    assert_eq!(actions[0], "23-29");
    assert_eq!(
        punishment.text(&INTERNATIONAL, &English),
        "After this Black gives two men and takes four.",
        "{actions:?}"
    );
    assert!(
        finding.is_key && (150..300).contains(&finding.loss),
        "{}",
        finding.loss
    );
}

#[test]
fn a_piece_given_away_in_a_decided_game_is_marked_but_is_no_key_moment() {
    let marks = |position, actions| {
        let findings = reviewed(&game(&RUSSIAN, position, actions), Thoroughness::Full).findings;
        Vec::from_iter(findings.iter().map(|found| (found.mistake, found.is_key)))
    };
    // Each time c3-d4 gives a man away for nothing.
    assert_eq!(
        marks("W:Wc3,a1,c1,g1,h2:Be5,b8,d8,f8,h8", "c3-d4"),
        [(Mistake::Blunder, true)]
    );
    let (lost, won) = (
        "W:Wc3,a1:Be5,b8,d8,f8,h8,a7",
        "W:Wc3,g1,h2,f2,a3,h4,a5,h6:Be5,b8,d8",
    );
    for position in [lost, won] {
        assert_eq!(marks(position, "c3-d4"), [(Mistake::PieceGivenAway, false)]);
        assert_eq!(marks(position, "c3-b4"), []);
    }
}

#[test]
fn an_even_trade_is_told_with_the_king_that_it_wins_and_makes() {
    let position = "B:Wa1,c1,e1,a3,c3,f4:Bh4,c5,h6,g7,b8,d8,f8";
    let punishment = only_finding(&game(&CZECH, position, "h4-g3"))
        .punishment
        .unwrap();
    assert_eq!(
        punishment.text(&CZECH, &English),
        "After this White gives three men and takes two men and a king. White also breaks through to a king."
    );
    assert_eq!(punishment.turns.len(), 7);
}

#[test]
fn no_point_is_a_proved_win_once_a_claim_is_due() {
    let game = game(
        &RUSSIAN,
        "W:WKa1,Kc1,Ke1,Kg1:BKb8",
        &"a1-b2 b8-a7 b2-a1 a7-b8 ".repeat(2),
    );
    let points = review(
        &game,
        Thoroughness::Full,
        Some(tables_of(&RUSSIAN)),
        &Progress::default(),
    )
    .unwrap()
    .points;
    assert!(points[0].proved && points[0].advantage > 0);
    // Before its last move, Black can already choose to repeat.
    assert_eq!([points[7].advantage, points[8].advantage], [0, 0]);
}

#[test]
fn blocking_the_opponent_throws_a_win_away_and_says_so() {
    let finding = only_finding(&game(&SLOVAK, "W:WKc1,Kd2,Kh8:Ba3", "h8-b2"));
    assert_eq!(
        (finding.mistake, finding.punishment.unwrap().facts),
        (Mistake::WinThrownAway, vec![Fact::IsBlocked])
    );
}

#[test]
fn an_attempt_is_judged_by_what_it_costs() {
    let before = game(&INTERNATIONAL, "start", "32-28 18-23");
    let judged = |text: &str| {
        let turns = Turn::all(&before.rules(), before.state());
        let turn = turns
            .iter()
            .find(|turn| turn.actions(&INTERNATIONAL) == [text])
            .unwrap();
        judge_attempt(&Situation::of(&before), turn, None, &Progress::default()).unwrap()
    };
    assert_eq!(judged("38-32"), Attempt::Good);
    assert!(matches!(judged("37-32"), Attempt::Bad(punishment) if punishment.turns.len() >= 3));
}

#[test]
fn a_cancelled_review_gives_nothing() {
    let progress = Progress::default();
    progress.cancel();
    assert_eq!(
        review(
            &game(&INTERNATIONAL, "start", "32-28"),
            Thoroughness::Full,
            None,
            &progress
        ),
        None
    );
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn every_refutation_replays_and_few_moments_are_key(rules in any_rules(), seed: u64) {
        let game = random_game(rules, seed);
        let review = reviewed(&game, Thoroughness::Glance);
        prop_assert!(review.key_moments() <= 3);
        prop_assert_eq!(review.abridged().mistakes(), review.key_moments());
        for finding in &review.findings {
            prop_assert_ne!(finding.better.actions(rules.set), finding.played.actions(rules.set));
            let Some(punishment) = &finding.punishment else {
                prop_assert!(finding.mistake.is_fact());
                continue;
            };
            let mut line = game.clone();
            line.undo_to(finding.ends + 1, None);
            line.choose_blocked(line.standing().rules.blocked);
            prop_assert!(!punishment.turns.is_empty() || line.is_over() || line.claim().is_some(), "{:?}", finding);
            prop_assert!(punishment.turns.iter().all(|turn| turn.play(&mut line).is_ok()), "{:?}", finding);
        }
    }
}
