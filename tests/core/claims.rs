use dama::{
    engine::Turn,
    formats::{kpr, pdn},
    game::{Claim, Event, Game, Reason, Situation},
    rules::*,
};

use rand::{Rng, SeedableRng, seq::SliceRandom};

use crate::support::{game, good, scattered};

/// Plays king moves that take nothing, repeat nothing and allow no capture. Returns how many it
/// took for a claim to fall due.
fn turns_until_claim(mut game: Game, allowed: impl Fn(&Move) -> bool + Copy) -> Option<usize> {
    fn wander(game: &mut Game, left: usize, allowed: impl Fn(&Move) -> bool + Copy) -> bool {
        if game.claim().is_some() || left == 0 {
            return true;
        }
        for turn in Turn::all(&game.rules(), game.state()) {
            let (mv, next) = (
                turn.mv.as_ref().unwrap().effect,
                turn.after(&game.rules(), game.state()).position,
            );
            let fresh = game
                .tree()
                .earlier_positions(game.present())
                .all(|earlier| *earlier != next);
            if game.position().kings().contains(mv.from)
                && allowed(&mv)
                && fresh
                && game.rules().set.capturers(&next).is_empty()
            {
                turn.play(game).unwrap();
                if wander(game, left - 1, allowed) {
                    return true;
                }
                game.undo();
            }
        }
        false
    }
    let before = game.turns();
    assert!(wander(&mut game, 90, allowed));
    (game.claim() == Some(Claim::MoveLimit)).then(|| game.turns() - before)
}

fn off_the_long_diagonal(mv: &Move) -> bool {
    mv.to.row() != mv.to.column()
}

#[test]
fn the_third_occurrence_allows_a_claim_but_play_may_go_on() {
    let round = "29-25 4-8 25-29 8-4 ";
    assert_eq!(game(&ENGLISH, "W:WK29:BK4", round).claim(), None);
    assert_eq!(
        game(&ENGLISH, "W:WK29:BK4", &round.repeat(2)).claim(),
        Some(Claim::Repetition)
    );
    assert!(!game(&ENGLISH, "W:WK29:BK4", &round.repeat(3)).is_over());
    let claimed = game(&ENGLISH, "W:WK29:BK4", &(round.repeat(2) + "draw"));
    assert_eq!(claimed.outcome().unwrap().reason, Reason::Repetition);
}

#[test]
fn slovak_has_no_claims() {
    assert_eq!(
        game(
            &SLOVAK,
            "W:WKc1:BKb8",
            &"c1-d2 b8-a7 d2-c1 a7-b8 ".repeat(40)
        )
        .claim(),
        None
    );
}

#[test]
fn quiet_moves_are_counted_for_each_side() {
    let limits = [
        (&CZECH, "W:WKc1,Ke1,a3:BKb8,Kd8,h6", Some(30)),
        (&RUSSIAN, "W:WKc1,Ke1,a3:BKb8,Kd8,h6", Some(30)),
        (&ENGLISH, "W:WK30,K31:BK1,K2", Some(80)),
        (&ITALIAN, "W:WK30,K31:BK1,K2", Some(80)),
        (&SPANISH, "W:WK2,K3:BK29,K30", Some(40)),
        (&POOL, "W:WK30,K31:BK1,K2", None),
        (&INTERNATIONAL, "W:WK47,K48:BK1,K2", Some(50)),
    ];
    for (set, position, turns) in limits {
        assert_eq!(
            turns_until_claim(game(set, position, ""), |_| true),
            turns,
            "{}",
            set.name
        );
    }
}

#[test]
fn a_mans_move_restarts_the_count() {
    let played = game(
        &CZECH,
        "W:WKc1,Ke1,h2:BKb8,Kd8,h6",
        "c1-b2 b8-a7 b2-c1 d8-e7 h2-g3",
    );
    assert_eq!(turns_until_claim(played, |_| true), Some(30));
}

#[test]
fn small_endings_have_their_own_limits() {
    let limits = [
        (&CZECH, "W:WKc1,Ke1:BKb8", 10),
        (&CZECH, "W:WKc1,Ke1,Kg1:BKb8", 30),
        (&BRAZILIAN, "W:WKc1,Ke1:BKb8", 10),
        (&POOL, "W:WK30,K31,K32:BK1", 26),
        (&INTERNATIONAL, "W:WK47,48,49:BK1", 32),
        (&INTERNATIONAL, "W:WK47,48:BK1", 10),
    ];
    for (set, position, turns) in limits {
        assert_eq!(
            turns_until_claim(game(set, position, ""), off_the_long_diagonal),
            Some(turns),
            "{position}"
        );
    }
}

#[test]
fn a_lone_king_on_the_long_diagonal_shortens_the_limit() {
    for set in [&CZECH, &RUSSIAN] {
        let stays = |mv: &Move| (mv.from.row() == mv.from.column()) != off_the_long_diagonal(mv);
        assert_eq!(
            turns_until_claim(game(set, "W:WKc1,Ke1,Kg1:BKh8", ""), stays),
            Some(10)
        );
    }
}

#[test]
fn italian_repetition_is_claimed_at_the_fourth_occurrence() {
    let claim_after = |rounds| {
        game(
            &ITALIAN,
            "W:WK32:BK1",
            &"32-28 1-5 28-32 5-1 ".repeat(rounds),
        )
        .claim()
    };
    assert_eq!([2, 3].map(claim_after), [None, Some(Claim::Repetition)]);
}

/// Five moves each, with no king on the stronger side.
const WITHOUT_A_KING: [(&str, &str); 2] = [
    (
        "W:Wh2,a3:BKb8",
        "a3-b4 b8-a7 b4-a5 a7-g1 h2-g3 g1-a7 g3-h4 a7-b8 h4-g5 b8-a7",
    ),
    (
        "W:Wh2,a3,c1:BKh8",
        "a3-b4 h8-g7 b4-a5 g7-h8 h2-g3 h8-g7 g3-h4 g7-h8 a5-b6 h8-g7",
    ),
];

#[test]
fn the_russian_five_move_claims_need_a_king() {
    for set in [&RUSSIAN, &BRAZILIAN] {
        for (position, moves) in WITHOUT_A_KING {
            let mut played = game(set, position, moves);
            assert_eq!(
                played.apply(Event::Claim(Claim::MoveLimit)),
                Err(Illegal::NoClaim)
            );
        }
    }
}

#[test]
fn a_stored_game_that_ended_by_a_former_claim_opens_with_its_result() {
    let stored = [
        (
            include_str!("../data/kpr-1/claim-without-king.kpr"),
            Reason::MoveLimit,
        ),
        (
            include_str!("../data/kpr-1/claim-on-long-diagonal.kpr"),
            Reason::MoveLimit,
        ),
        (
            include_str!("../data/kpr-1/claim-italian.kpr"),
            Reason::Repetition,
        ),
    ];
    for (text, reason) in stored {
        let record = kpr::read(text).unwrap();
        assert_eq!(record.game.outcome().unwrap().reason, reason);
        assert_eq!(good(&pdn::write(&record)), record);
    }
    let unfounded = stored[2].0.replace("repetition", "move-limit");
    assert!(kpr::read(&unfounded).is_err());
}

#[test]
fn a_countdown_that_is_carried_along_agrees_with_the_referee() {
    let mut due = 0;
    for (set, seed) in RULE_SETS
        .into_iter()
        .filter(|set| set.has_claims())
        .flat_map(|set| (0..60).map(move |seed| (set, seed)))
    {
        let mut random = rand_pcg::Pcg64::seed_from_u64(seed);
        let counts = [random.random_range(1..6), random.random_range(1..4)];
        let mut game =
            Game::from_position(Rules::new(set), scattered(set, counts, 0.8, &mut random));
        let mut situation = Situation::of(&game);
        while !game.is_over() && game.turns() < 130 {
            // Turns that leave nothing to take make the endings last.
            let mut turns = situation.turns();
            turns.shuffle(&mut random);
            let turn = turns
                .iter()
                .min_by_key(|turn| set.capturers(situation.after(turn).position()).len())
                .unwrap();
            turn.play(&mut game).unwrap();
            situation = situation.after(turn);
            assert_eq!(
                situation.countdown,
                Situation::of(&game).countdown,
                "{game:?}"
            );
            assert_eq!(situation.is_claim_due(), game.claim().is_some(), "{game:?}");
            due += usize::from(situation.is_claim_due());
        }
    }
    assert!(due > 1000, "{due}");
}
