//! Each rule, and the cause that the referee gives when it is broken.

use dama::{
    notation::{MoveError, Strictness, fen, fen::FenError},
    rules::{Illegal::*, RuleOptions, *},
};

use crate::support::{fen_of, game, game_with};

#[track_caller]
fn refuses(set: &'static RuleSet, position: &str, action: &str, cause: Illegal) {
    assert_eq!(game(set, position, "").act(action), Err(cause.into()));
}

#[test]
fn pieces_move_along_diagonals_and_never_over_their_own() {
    refuses(&SLOVAK, "W:Wc3:Bh8", "c3-c5", NotDiagonal);
    refuses(&SLOVAK, "W:WKa1,c3:Bh8", "a1-d4", JumpsOwnPiece);
    refuses(&SLOVAK, "W:Wc3:Bd4", "c3-d4", Occupied);
    refuses(&SLOVAK, "W:Wc3:Bd4", "d4-e3", NotYours);
    refuses(&SLOVAK, "W:Wc3:Bd4", "a1-b2", NoPiece);
}

#[test]
fn a_man_steps_one_square_and_takes_only_forward() {
    refuses(&SLOVAK, "W:Wc3:Bh8", "c3-b2", ManMovesBackward);
    refuses(&SLOVAK, "W:We5:Bd4", "e5xc3", ManTakesBackward);
    refuses(&SLOVAK, "W:Wc3:Bh8", "c3-e5", ManTooFar);
    refuses(
        &SLOVAK,
        "W:Wc3:Bh8",
        "c3-d4-e5",
        StepEndsMove { king: false },
    );
    refuses(
        &SLOVAK,
        "W:Wc3:Bd4,h8",
        "c3xe5xf6",
        OnlyJumpsFollow { king: false },
    );
}

#[test]
fn crowning_ends_the_move_except_in_russian() {
    refuses(&SLOVAK, "W:Wb6:Bf6,c7", "b6xd8xg5", CrowningEndsMove);
    assert_eq!(
        fen_of(&game(&RUSSIAN, "W:Wb6:Bf6,c7,h8", "b6:d8:g5")),
        "B:WKg5:Bh8"
    );
    assert_eq!(
        fen_of(&game(&BRAZILIAN, "W:Wb6:Be7,c7,h8", "b6xd8xf6")),
        "B:Wf6:Bh8"
    );
}

#[test]
fn a_king_jumps_single_pieces_once() {
    refuses(&SLOVAK, "W:WKa1:Bc3,d4", "a1xe5", JumpsSeveral);
    refuses(&SLOVAK, "W:WKd4:Bb2,f6,a7", "d4xg7xa1", JumpsTwice);
    refuses(&ENGLISH, "W:WK29:B1", "29-22", KingTooFar);
}

#[test]
fn compulsory_captures_are_made_and_finished() {
    refuses(&CZECH, "W:Wc3,g3:Bd4", "g3-h4", MustCapture);
    refuses(&CZECH, "W:Wc3:Bd4,f6", "c3xe5", MustGoOn);
    refuses(&CZECH, "W:WKa1:Bc3,f4", "a1xf6", MustLandToGoOn);
    let compulsory = Rules::default().with_options(RuleOptions {
        captures: Some(Captures::Compulsory),
        ..RuleOptions::default()
    });
    assert_eq!(
        game_with(compulsory, "W:Wc3,g3:Bd4", "").act("g3-h4"),
        Err(MustCapture.into())
    );
}

#[test]
fn each_rule_set_ranks_captures_its_own_way() {
    refuses(&CZECH, "W:WKh2,c3:Bb4,f4", "c3xa5", KingTakesFirst);
    refuses(
        &BRAZILIAN,
        "W:Wc3:Bb4,d4,f6",
        "c3xa5",
        TakesFewer { taken: 1, most: 2 },
    );
    refuses(
        &INTERNATIONAL,
        "W:W32:B27,28,19",
        "32x21",
        TakesFewer { taken: 1, most: 2 },
    );
    refuses(&ITALIAN, "W:W22:BK18", "22x13", ManTakesKing);
    refuses(&ITALIAN, "W:W21,K23:B18,20", "21x14", KingTakesFirst);
    refuses(&ITALIAN, "W:WK22:B18,K19", "22x13", TakesFewerKings);
    refuses(&ITALIAN, "W:WK22:B18,K10,K19,12", "22x13x6", TakesKingLater);
    refuses(&SPANISH, "W:W11:B14,K15", "11x18", TakesFewerKings);
}

#[test]
fn start_and_end_are_enough_only_where_they_fit_one_move() {
    assert_eq!(
        fen_of(&game(&SLOVAK, "W:Wc3:Bd4,f6,a7", "c3xg7")),
        "B:Wg7:Ba7"
    );
    let fitting = game(&SLOVAK, "W:Wc1:Bb2,d2,b4,d4", "").act("c1xc5");
    assert_eq!(
        fitting,
        Err(MoveError::Ambiguous(vec![
            "c1xa3xc5".into(),
            "c1xe3xc5".into()
        ]))
    );
    assert_eq!(
        game(&SLOVAK, "start", "").act("b2xc3"),
        Err(MoveError::TakesNothing)
    );
}

#[test]
fn each_rule_set_starts_on_its_own_squares() {
    let starts = [
        (&ENGLISH, "B:W21-32:B1-12"),
        (&POOL, "B:W21-32:B1-12"),
        (&ITALIAN, "W:W21-32:B1-12"),
        (&SPANISH, "W:W1-12:B21-32"),
        (&INTERNATIONAL, "W:W31-50:B1-20"),
        (
            &SLOVAK,
            "W:Wa1,c1,e1,g1,b2,d2,f2,h2:Ba7,c7,e7,g7,b8,d8,f8,h8",
        ),
    ];
    for (set, start) in starts {
        assert_eq!(
            fen::parse(set, start, Strictness::OwnNames),
            Ok(Rules::new(set).start()),
            "{}",
            set.name
        );
    }
    let name =
        |set: &RuleSet, rank, file| set.name_of(set.square_at(rank, file).unwrap()).to_string();
    assert_eq!(
        [
            name(&ENGLISH, 7, 1),
            name(&ITALIAN, 7, 0),
            name(&SPANISH, 0, 7),
            name(&INTERNATIONAL, 9, 1)
        ],
        ["1"; 4]
    );
}

#[test]
fn a_bad_fen_names_its_fault() {
    let fault = |text| fen::parse(&SLOVAK, text, Strictness::OwnNames).unwrap_err();
    assert_eq!(fault("W:Wa1"), FenError::Shape);
    assert_eq!(fault("W:Wa1:Wc1"), FenError::Shape);
    assert_eq!(fault("X:Wa1:Bh8"), FenError::Turn("X".into()));
    assert_eq!(fault("W:Wa2:Bh8"), FenError::Square("a2".into()));
    assert_eq!(fault("W:W21:Bh8"), FenError::Square("21".into()));
    assert_eq!(fault("W:Wc3:Bc3"), FenError::Twice("c3".into()));
    assert_eq!(fault("W:Wb8:Bh6"), FenError::ManOnFarRow("b8".into()));
}

#[test]
fn a_change_of_blocked_holds_from_then_on_and_outlives_undo() {
    let mut played = game(&SLOVAK, "B:Wa1,c1:Bb4", "b4-a3");
    played.choose_blocked(Blocked::Loss);
    played.act("a1-b2").unwrap();
    assert_eq!(played.outcome().unwrap().winner, Some(Color::White));
    played.choose_blocked(Blocked::Draw);
    assert_eq!(played.outcome().unwrap().winner, Some(Color::White));
    assert!(played.undo() && played.redo().is_some());
    assert_eq!(played.outcome().unwrap().winner, Some(Color::White));
    played.undo();
    played.act("a1-b2").unwrap();
    assert_eq!(played.outcome().unwrap().winner, None);
}
