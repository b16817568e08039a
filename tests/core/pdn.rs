use dama::{
    formats::{
        FileError,
        pdn::{self, Collection, Fault, Warning},
    },
    game::{GameResult, Note, Record},
    notation::MoveError,
    progress::Progress,
    rules::*,
};

use proptest::prelude::*;

use crate::support::{
    any_rules, collection, fen_of, game, good, lines, random_game, read_all, read_one, seeded,
};

#[test]
fn every_spelling_of_the_same_moves_gives_the_same_game() {
    let expected = fen_of(&game(&RUSSIAN, "start", "c3-d4 f6-e5 d4:f6 g7:e5"));
    let spellings = [
        "1. c3-d4 f6-e5 2. d4xf6 g7xe5 *",
        "1.C3-D4 F6-E5\r2.D4-F6 G7-E5",
        "1. c3d4 f6e5 2. d4:f6 g7:e5 1/2 - 1/2",
        "1. с3–d4 f6—е5 2. d4×f6 g7хе5",
        "01. 22-18 11-15 02. 18x11  8x15",
        "1. 22 - 18 1... 11-15 2. 18 x 11 2. ... 8x15 3. - - ",
        "% a remark\n1. c3-d4!? $1 f6-e5(?) {a {nested} one} 2. d4xf6* (2. a3-b4 (2. e3-f4) 1-0) g7xe5 ; done",
        "1. c3-d4 {a smile :-{ } f6-e5 {fine} 2. d4xf6 g7xe5Black lost on time. 1-0",
    ];
    for moves in spellings {
        assert_eq!(
            fen_of(&good(&format!("[GameType \"25\"]\n{moves}")).game),
            expected,
            "{moves}"
        );
    }
}

#[test]
fn a_multiple_jump_may_be_written_in_several_ways() {
    for moves in [
        "32x23x12",
        "32x12",
        "32x23 23x12",
        "32x23 2. 23x12",
        "32x12x28x18",
    ] {
        let record = good(&format!(
            "[GameType \"20\"][FEN \"W:W32:B28,18,1-3.\"] 1. {moves}"
        ));
        assert_eq!(
            (fen_of(&record.game), record.game.turns()),
            ("B:W12:B1,2,3".into(), 1),
            "{moves}"
        );
    }
}

#[test]
fn results_are_read_in_each_federations_way() {
    let [white, black] = [Color::White, Color::Black].map(GameResult::Won);
    for (result, meaning) in [
        ("1-0", white),
        ("0-2", black),
        ("1-1", GameResult::Drawn),
        ("½-½", GameResult::Drawn),
        ("2:0", white),
        ("4-6", black),
        ("0.5-0.5", GameResult::Drawn),
        ("-:+", black),
    ] {
        let record = good(&format!("[Result \"{result}\"] 1. 32-28 {result}"));
        assert_eq!(
            (
                record.game.turns(),
                pdn::parse_result(&INTERNATIONAL, record.game.stated_result().unwrap())
            ),
            (1, Some(meaning))
        );
    }
    // The first figure belongs to the player who starts.
    assert_eq!(pdn::parse_result(&ENGLISH, "1-0"), Some(black));
}

#[test]
fn the_rule_set_is_inferred_from_the_notation_the_moves_and_the_tags() {
    let cases = [
        ("1. 32-28 19-23", "international"),
        ("1. 11-15 23-19", "english"),
        ("1. 21-17 12-15", "italian"),
        ("1. 11-14 21-18 2. 14x21", "spanish"),
        ("1. b2-c3 g7-f6", "slovak"),
        ("[FEN \"W:We5:Bd4,h8\"] 1. e5-f6", "czech"),
        ("[Event \"Brazilian cup\"] 1. c3-d4", "brazilian"),
        ("[Variant \"Pool\"] 1. 11-15", "pool"),
    ];
    for (text, name) in cases {
        assert_eq!(good(text).game.rules().set.name, name, "{text}");
    }
}

#[test]
fn several_fitting_rule_sets_are_named_unless_the_file_or_the_user_decides() {
    let fitting = vec![&RUSSIAN, &CZECH, &BRAZILIAN];
    assert_eq!(
        read_one("1. c3-d4 *").warnings,
        [Warning::SeveralRules {
            fitting,
            matters: true
        }]
    );
    assert_eq!(
        collection("1. c3-d4 *")
            .read(0, Some(Rules::new(&CZECH)))
            .warnings,
        []
    );
    for reading in read_all("1. c3-d4 *\n[FEN \"W:We5:Bd4,h8\"] 1. e5-f6 *\n[White \"absent\"] 0-1")
    {
        assert_eq!(
            (reading.record.game.rules().set.name, reading.warnings),
            ("czech", vec![])
        );
    }
}

#[test]
fn an_ambiguous_capture_is_settled_by_later_moves_or_reported() {
    let start = "[GameType \"21\"]\n[FEN \"W:W30:B25,26,17,18,4\"]\n1. 30x14";
    assert_eq!(
        fen_of(&good(&format!("{start} 18-22")).game),
        "W:W14:B4,22,26"
    );
    assert_eq!(
        fen_of(&good(&format!("{start} 17-21")).game),
        "W:W14:B4,21,25"
    );
    let reading = read_one(&format!("{start} 4-8"));
    assert!(matches!(
        reading.error.unwrap().fault,
        Fault::Move {
            ply: 1,
            cause: MoveError::Ambiguous(_),
            ..
        }
    ));
    assert_eq!(reading.record.game.turns(), 0);
    let written = pdn::write(&good(&format!("{start} 18-22")));
    assert!(written.contains("1... 30x21x14 2. 18-22"), "{written}");
}

#[test]
fn one_bad_game_costs_nothing_else() {
    let bad_games = [
        (
            "1. 32-28 19-23\n2. 28-22 14-19 *",
            "game 2, line 7: move 2 (ply 3), \"28-22\"",
            2,
        ),
        (
            "1. 32-28 {never closed\n19-23 *",
            "game 2, line 6: a comment",
            1,
        ),
        (
            "1. 32-28 (1. 33-28\n19-23 *",
            "game 2, line 6: a comment or a variation",
            1,
        ),
        (
            "[GameType \"40\"]\n1. 32-28 *",
            "game 2, line 6: Dáma has no rules",
            0,
        ),
        (
            "[FEN \"W:W77:B1\"]\n*",
            "game 2, line 6: the position is wrong",
            0,
        ),
    ];
    for (bad, error, turns) in bad_games {
        let fine = "[Event \"a\"]\n1. 32-28 {fine}\n19-23 *\n\n";
        let all = read_all(&format!("{fine}[Event \"b\"]\n{bad}\n\n{fine}"));
        assert_eq!(
            all.iter()
                .map(|reading| reading.record.game.turns())
                .collect::<Vec<_>>(),
            [2, turns, 2]
        );
        let errors: Vec<_> = all
            .iter()
            .filter_map(|reading| reading.error.as_ref().map(ToString::to_string))
            .collect();
        assert!(
            errors.len() == 1 && errors[0].starts_with(error),
            "{errors:?}"
        );
    }
}

#[test]
fn sloppy_tags_prose_and_problem_positions_are_read() {
    let record = good(
        "Games from rounds 1-5\n[White \"A \"B\" C\"]\n[Site \"C:\\games\\\"]\n[Black “D”]\n[Date \"2001.2.3\n1. 32-28",
    );
    assert_eq!(
        (
            &record.names.white[..],
            &record.names.black[..],
            &record.date[..]
        ),
        ("A \"B\" C", "D", "2001-02-03")
    );
    assert_eq!(record.tags, [("Site".into(), "C:\\games\\".into())]);
    let reading = read_one("[GameType \"21\"][FEN \"?:W1,18:B2:H0:F1\"] 1. 18-14");
    assert_eq!(
        (fen_of(&reading.record.game), reading.warnings),
        ("B:WK1,14:B2".into(), vec![Warning::Crowned])
    );
}

#[test]
fn comments_variations_and_unknown_tags_survive_both_formats() {
    let record = good(
        "[Round \"3\"][Odd \"x\"][Variant \"y\"][PlyCount \"2\"] {Hi} 1. 32-28! {good} (1. 33-28 {or} (1. 31-27?)) 19-23 $2 2-0",
    );
    let notes = [Note::Mark("!".into()), Note::Comment("good".into())];
    assert_eq!(record.game.node_after(1).notes, notes);
    assert_eq!(lines(&record.game), ["32-28 19-23", "33-28", "31-27"]);
    let through_kpr = dama::formats::kpr::read(&dama::formats::kpr::write(&record)).unwrap();
    assert_eq!(good(&pdn::write(&through_kpr)), record);
}

#[test]
fn notes_and_tags_from_a_kpr_file_cannot_change_the_game() {
    let mut record = Record::new(game(&SLOVAK, "start", "b2-c3"));
    record
        .tags
        .push(("FEN\"] [x".into(), "\"]\n1. a7-b6".into()));
    record.tags.push(("GameType".into(), "20".into()));
    let hostile = [
        "} a7-b6 {",
        "[%dama resign white]",
        ") a7-b6 (",
        "\n[Event \"x\"]",
    ]
    .map(ecow::EcoString::from);
    for text in hostile {
        let present = record.game.present();
        record.game.annotate(present).notes.extend([
            Note::Intro(text.clone()),
            Note::Unplayed(text.clone()),
            Note::Comment(text.clone()),
            Note::Variation(text.clone()),
            Note::Mark(text),
        ]);
    }
    let game = good(&pdn::write(&record)).game;
    assert_eq!(
        (game.events(), game.position()),
        (1, record.game.position())
    );
}

#[test]
fn nesting_past_the_limit_refuses_the_file() {
    let nested = |depth| format!("1. 32-28 {}{}", "( 33-28 ".repeat(depth), ")".repeat(depth));
    assert_eq!(good(&nested(64)).game.turns(), 1);
    assert!(matches!(
        Collection::parse(nested(65), &Progress::default()),
        Err(FileError::TooDeep)
    ));
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_reader_that_knows_only_czech_rules_reaches_the_same_position(rules in any_rules(), seed: u64) {
        let record = Record::new(random_game(Rules { set: &SLOVAK, ..rules }, seed));
        let text = pdn::write(&record).replace("[%dama", "[%other").replace("[Dama", "[Other");
        let read = good(&text).game;
        prop_assert_eq!((read.rules().set.name, read.position()), ("czech", record.game.position()));
    }
}
