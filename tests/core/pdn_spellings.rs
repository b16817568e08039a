//! Games as books, sites and club members write them.

use dama::{
    formats::pdn::{Fault, Warning},
    game::{Note, Record},
    notation::MoveError,
    rules::*,
};

use crate::support::{clean, fen_of, good, lines, read_all, read_one};

#[track_caller]
fn all_read_as(tags: &str, spellings: &[&str], expected: &[&str]) {
    for moves in spellings {
        assert_eq!(
            lines(&clean(&format!("{tags}\n{moves}")).game),
            expected,
            "{moves}"
        );
    }
}

fn comments(record: &Record, events: usize) -> Vec<&str> {
    record
        .game
        .node_after(events)
        .notes
        .iter()
        .map(Note::text)
        .collect()
}

#[test]
fn russian_short_notation() {
    let spellings = [
        "1. cd4 fe5 2. d:f6 g:e5 3. ab4",
        "1.cd4 fe5 2.df6 ge5 3.ab4 1-0",
        "1. сd4 fе5 2. dхf6 g:е5 3. ав4",
        "1. c3-d4 fe5! 2. d4:f6 g:e5?, 3. a-b4=",
        "1. CD4 FE5 2. DxF6 G:E5 3. AB4.",
        "1. cd4 1...fe5 2. d:f g:e 3. ab",
        "1. tah: c3-d4, f6-e5\n2. tah: d4xf6, g7xe5\n3. tah: a3-b4",
    ];
    all_read_as(
        "[GameType \"25\"]",
        &spellings,
        &["c3-d4 f6-e5 d4:f6 g7:e5 a3-b4"],
    );
    assert_eq!(good(spellings[0]).game.rules().set, &RUSSIAN);
}

#[test]
fn a_short_move_that_fits_two_is_settled_by_later_moves_or_refused() {
    let start = "[GameType \"25\"][FEN \"W:WKc1,Kc5:Bh8\"] 1. ce3";
    assert_eq!(
        fen_of(&good(&format!("{start} hg7 2. c5-a7")).game),
        "B:WKe3,Ka7:Bg7"
    );
    let refusal = |moves: &str| read_one(moves).error.unwrap().to_string();
    assert!(refusal(start).contains("c1-e3 and c5-e3"));
    assert!(refusal("[GameType \"25\"] 1. ce5").contains("fits no move"));
    assert!(
        refusal("[DamaRules \"russian\"] 1. cd4 fe5 2. ab4").contains("capturing is compulsory")
    );
}

#[test]
fn punctuation_between_moves_and_numbers_of_every_kind() {
    let spellings = [
        "1. 33-28 18-23; 2. 39-33 12-18; 3. 44-39",
        "1. 33-28, 18-23;\n2. 39-33; 12-18;3. 44-39;",
        "33-28, 18-23; 39-33, 12-18; 44-39.",
        "1) 33-28, 18-23, 2) 39-33, 12-18, 3) 44-39",
        "1.) 33-28 18-23 2.) 39-33 12-18 3.) 44-39",
        "1 33-28 18-23\n2 39-33 12-18\n3 44-39",
        "1. 3328 1823 2. 3933 1218 3. 4439",
        "1. 338 183 2. 393 128 3. 449",
        "1. 33-28 (18-23) 2. 39-33 (12-18!) 3. 44-39",
        "1. 33-28* 18-23 * 2. 39-33 12-18 ; a remark on 12-17\n3. 44-39*",
    ];
    all_read_as(
        "[GameType \"20\"]",
        &spellings,
        &["33-28 18-23 39-33 12-18 44-39"],
    );
}

#[test]
fn a_verdict_is_a_mark_and_ends_no_game() {
    for verdict in [
        "+/-", "-/+", "=", "±", "∓", "+-", "-+", "+=", "=+", "⩲", "∞", "~", "+", "X",
    ] {
        for space in ["", " "].into_iter().skip(usize::from(verdict == "X")) {
            let record = clean(&format!(
                "[GameType \"20\"] 1. 33-28 18-23{space}{verdict} 2. 39-33 12-18 3. 44-39 {verdict}"
            ));
            assert_eq!(record.game.turns(), 5);
            assert_eq!(
                record.game.node_after(2).notes,
                [Note::Mark(verdict.into())]
            );
        }
    }
    assert_eq!(
        clean("[GameType \"20\"] +/-").game.stated_result(),
        Some("+/-")
    );
}

#[test]
fn square_brackets_hold_a_variation() {
    let spellings = [
        "1. 33-28 18-23 [1... 17-21 2. 39-33] 2. 39-33",
        "1. 33-28 18-23 [or else 17-21 39-33] 2. 39-33 [diagram]",
        "1) 33-28 18-23 (1) ... 17-21 2) 39-33) 2) 39-33",
    ];
    all_read_as(
        "[GameType \"20\"]",
        &spellings,
        &["33-28 18-23 39-33", "33-28 17-21 39-33"],
    );
}

#[test]
fn moves_that_are_not_played_are_never_passed_over_in_silence() {
    let texts = [
        "1. 33-28 18-23 2. 39-3E",
        "1. 33-28 18-2E",
        "1. 33-28 18-23 (1... 17-21 2. 39-33 2l-26)",
        "1. 33-28 18-23 ; sharp; 2. 39-33 12-18",
        "1. 33-28 ; 18-23 was the reply",
        "1. 33-28 1-0 and then 18-23",
        "1. 33-28 1823",
        "1. e4 e5 2. Nf3",
    ];
    for text in texts {
        let reading = read_one(&format!("[GameType \"20\"] {text}"));
        assert!(
            reading.error.is_some() || !reading.warnings.is_empty(),
            "{text}"
        );
    }
    let error = read_one("1. 33-28 18-23 2. 39-3E").error.unwrap();
    assert!(matches!(error.fault, Fault::Move { number: 2, .. }));
    let error = read_one("1. 33-28 18-23 2. 39/33").error.unwrap();
    assert!(matches!(
        error.fault,
        Fault::Move {
            cause: MoveError::Unreadable,
            ..
        }
    ));
}

#[test]
fn a_site_may_put_the_starter_on_the_first_rows_and_number_its_players() {
    let record = clean("[Variant \"American/English\"] [P1 \"a\"] [P2 \"b\"] 1. g3-h4 b6-a5");
    assert_eq!(
        (record.game.rules().set, lines(&record.game)),
        (&ENGLISH, vec!["9-13 24-20".into()])
    );
    assert_eq!(
        (&record.names.black[..], &record.names.white[..]),
        ("a", "b")
    );
    all_read_as(
        "[GameType \"21\"]",
        &["1. g3-h4 b6-a5", "1. b6-a5 g3-h4"],
        &["9-13 24-20"],
    );
}

#[test]
fn every_field_of_a_game_type_counts() {
    let cases = [
        ("23,W,8,8,A0,0", "c3-d4", &POOL, "11-15", Color::Black),
        ("23,B,8,8,A1,1", "c3-d4", &POOL, "11-15", Color::White),
        ("23,W,8,8,N2,0", "22-18", &POOL, "11-15", Color::Black),
        ("28", "11-15", &SPANISH, "11-15", Color::White),
        ("28,W,8,8,A0,1", "f3-e4", &SPANISH, "10-14", Color::White),
        (
            "20,W,10,10,N1,0",
            "19-23",
            &INTERNATIONAL,
            "32-28",
            Color::White,
        ),
        (
            "20,W,10,10,N3,1",
            "32-28",
            &INTERNATIONAL,
            "32-28",
            Color::White,
        ),
        ("20,W,8,8,A0,0", "c3-d4", &BRAZILIAN, "c3-d4", Color::White),
        // One site states a numbering that it does not use.
        (
            "20,W,10,10,N1,0",
            "32-28",
            &INTERNATIONAL,
            "32-28",
            Color::White,
        ),
    ];
    for (game_type, written, set, own, white_is) in cases {
        let record = clean(&format!(
            "[GameType \"{game_type}\"][White \"a\"] 1. {written}"
        ));
        assert_eq!(
            (record.game.rules().set, lines(&record.game)),
            (set, vec![own.into()]),
            "{game_type}"
        );
        assert_eq!(record.names[white_is], "a", "{game_type}");
    }
    let record = clean("[GameType \"23,W,8,8,A0,0\"][WhiteElo \"9\"][FEN \"W:Wc3:BKh8\"] 1. c3-d4");
    assert_eq!(
        (fen_of(&record.game), record.tag("BlackElo")),
        ("W:WK29:B15".into(), Some("9"))
    );
    let too_large = read_one("[GameType \"20,W,12,12,N2,0\"] 1. 32-28");
    assert!(matches!(too_large.error.unwrap().fault, Fault::GameType(_)));
}

#[test]
fn a_tag_that_fits_no_game_gives_way_with_a_warning() {
    let wrong = "[GameType \"20\"] 1. c3-d4 f6-e5 2. d4:f6 g7:e5 *\n";
    let reading = read_one(wrong);
    assert_eq!((reading.error, reading.record.game.turns()), (None, 4));
    assert_eq!(
        reading.warnings,
        [Warning::WrongRules {
            stated: "international",
            used: "russian"
        }]
    );
    let beside_a_right_one = read_all(&format!("{wrong}[GameType \"20\"] 1. 32-28 *"));
    assert!(beside_a_right_one[0].error.is_some());
}

#[test]
fn positions_need_no_game_around_them() {
    let files = [
        "W:W31,K46:B1\nB:W50:B2,3\n",
        "[FEN \"W:W31,K46:B1\"]\n[FEN \"B:W50:B2,3\"]",
        "Problem 1: W:W31, K46:B1. White wins\nProblem 2: \"B:W50:B2-3\"",
    ];
    for text in files {
        let fens: Vec<_> = read_all(text)
            .iter()
            .map(|reading| fen_of(&reading.record.game))
            .collect();
        assert_eq!(fens, ["W:W31,K46:B1", "B:W50:B2,3"], "{text}");
    }
    assert_eq!(fen_of(&clean("W:W46:B1").game), "W:W46:B1");
}

#[test]
fn a_fen_may_list_one_side_and_a_set_up_may_pass_the_turn() {
    assert_eq!(
        fen_of(&clean("[GameType \"20\"][FEN \"W:W31\"]").game),
        "W:W31:B"
    );
    let record = clean("[GameType \"20\"][FEN \"W:W32:B1\"] 1. 32-28 /FEN \"W::\"/ 2. 28-23");
    assert_eq!(fen_of(&record.game), "B:W23:B1");
}

#[test]
fn prose_between_games_goes_to_the_game_that_it_touches() {
    let text = "Prešov, kolá 1-5\n[White \"a\"]\n1. 32-28 2-0 on time\n\n12. 3. 2005, kolo 6\n[White \"b\"]\n1. 33-28\n\n\
        Finále\n[White \"c\"]\n1. 31-27 *\n\nGame four\n34-30 20-25 *\nThe end";
    let games: Vec<_> = read_all(text)
        .into_iter()
        .map(|reading| reading.record)
        .collect();
    let headings: Vec<_> = games.iter().map(|record| comments(record, 0)).collect();
    assert_eq!(
        headings,
        [
            ["Prešov, kolá 1-5"],
            ["12. 3. 2005, kolo 6"],
            ["Finále"],
            ["Game four"]
        ]
    );
    let endings: Vec<_> = games
        .iter()
        .map(|record| comments(record, 9).concat())
        .collect();
    assert_eq!(endings, ["on time", "", "", "The end"]);
}

#[test]
fn a_game_with_no_result_ends_where_the_count_begins_again() {
    let games = read_all("1. 32-28 19-23 2. 28x19 +/-\n1. 33-28 18-23");
    assert_eq!(
        games
            .iter()
            .map(|game| game.record.game.turns())
            .collect::<Vec<_>>(),
        [3, 2]
    );
}

#[test]
fn quotes_in_a_tag_may_be_escaped_or_missing() {
    let record = clean("[White \"O\\'Neil\"]\n[Black Van Dam]\n1. 32-28");
    assert_eq!(
        (&record.names.white[..], &record.names.black[..]),
        ("O'Neil", "Van Dam")
    );
}
