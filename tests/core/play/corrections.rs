//! Replacing a move, deleting from one, and what Undo means in a studied game.

use dama::{
    formats::pdn,
    game::{Clock, Game, GameResult, Record},
    play::{
        AnalysisAction, BoardAction, CommonAction, Edit, Export, Heading, Input, Msg,
        NavigationAction, Notice, Remark, Request, SetUpAction, StorageAction,
    },
    rules::{Color, Rules},
};
use proptest::prelude::*;

use super::test_app::TestApp;
use crate::support::{any_rules, comments, good, lines, random_tree, seeded};

const GAME: &str = "[GameType \"20\"] [White \"Old\"] [TimeControl \"600\"] 1. 32-28 {one} 17-21 {two} (1... 18-22) \
    2. 37-32! 21-26 (2... 11-17 {side}) 3. 41-37 {five} 11-17 2-0";

/// With the move after so many events chosen.
fn at(text: &str, events: usize) -> TestApp {
    let mut app = TestApp::new();
    app.open("a.pdn", text);
    // One that begins in a position and names no players opens as a problem.
    app.send(AnalysisAction::ShowSolution);
    app.send(Input::ShowAfter(events));
    app
}

fn result(app: &TestApp) -> Option<GameResult> {
    pdn::result_of(&app.game())
}

const WHITE_WON: Option<GameResult> = Some(GameResult::Won(Color::White));

#[test]
fn a_replaced_move_keeps_the_later_moves_with_their_notes_and_variations() {
    let mut app = at(GAME, 2);
    let before = app.record();
    app.send(AnalysisAction::ReplaceMove);
    app.type_moves("16-21");
    assert!(matches!(
        app.notice(),
        Some(Notice::MoveReplaced { all_fit: false })
    ));
    app.send(BoardAction::Undo);
    assert_eq!(app.record(), before);

    let mut app = at(&GAME.replace("11-17", "20-25"), 2);
    app.send(AnalysisAction::ReplaceMove);
    app.type_moves("16-21");
    assert!(matches!(
        app.notice(),
        Some(Notice::MoveReplaced { all_fit: true })
    ));
    assert_eq!(
        app.record(),
        good(&GAME.replace("11-17", "20-25").replace("17-21", "16-21"))
    );
    assert_eq!(app.view().shown_node, app.game().id_after(2));
}

#[test]
fn the_rest_of_a_sheet_stays_in_the_field_after_a_correction() {
    let mut app = at("1. 32-28 17-21 2. 37-32 0-2", 3);
    app.send(AnalysisAction::ReplaceMove);
    assert_eq!(app.view().heading, Heading::Move(2));
    app.requests.clear();
    app.send(Msg::Type("33-29 21-26 2:0".into()));
    assert!(matches!(app.take_request(), Request::Retype(rest) if rest == "21-26 2:0"));
    assert_eq!(app.game().events(), 3);
    app.send(Msg::Type("2:0".into()));
    assert_eq!(result(&app), Some(GameResult::Won(Color::White)));
}

#[test]
fn moves_that_no_longer_fit_are_kept_as_text_and_the_result_stays() {
    let mut app = at(GAME, 3);
    app.send(AnalysisAction::ReplaceMove);
    app.type_moves("38-32");
    app.send(StorageAction::Save);
    let saved = app.read("a.pdn").game;
    assert_eq!(
        lines(&saved),
        [
            "32-28 17-21 38-32 21-26",
            "32-28 17-21 38-32 11-17",
            "32-28 18-22"
        ]
    );
    assert_eq!(
        comments(&saved),
        ["one", "two", "3. 41-37 (five) 3... 11-17", "side"]
    );
    assert_eq!(
        (
            pdn::result_of(&saved),
            &*saved.node_after(3).annotation().strength
        ),
        (WHITE_WON, "!")
    );
}

#[test]
fn a_forgotten_huff_goes_before_the_move_and_one_that_no_longer_fits_becomes_words() {
    let start = "[DamaRules \"slovak\"] [FEN \"W:Wc3,g3:Bd4,h8\"] [Result \"0-1\"]";
    let mut app = at(&format!("{start} 1. g3-h4 h8-g7 2. h4-g5"), 2);
    app.send(AnalysisAction::ReplaceMove);
    app.type_moves("xc3");
    assert_eq!(lines(&app.game()), ["g3-h4 huff:c3 h8-g7 h4-g5"]);
    app.send(Input::ShowAfter(1));
    app.send(AnalysisAction::ReplaceMove);
    app.type_moves("c3xe5");
    assert_eq!(comments(&app.game()), ["huff c3 1... h8-g7 2. h4-g5"]);
}

#[test]
fn replacing_is_called_off_by_escape_and_by_going_elsewhere() {
    for way_out in [
        Msg::from(BoardAction::TakeBack),
        NavigationAction::NextPosition.into(),
    ] {
        let mut app = at(GAME, 3);
        app.send(AnalysisAction::ReplaceMove);
        app.send(way_out);
        assert_eq!(app.view().shown_node, app.game().id_after(3));
        app.send(NavigationAction::PreviousPosition);
        app.type_moves("38-32");
        assert_eq!(app.game().log().count(), 6);
    }
    assert_eq!(
        at(GAME, 0).view().check(AnalysisAction::ReplaceMove),
        Err(Remark::ChooseMoveFirst)
    );
}

#[test]
fn deleting_from_a_move_keeps_the_result_even_if_the_board_gave_it() {
    let mut app = at(GAME, 4);
    app.send(AnalysisAction::DeleteFromHere);
    app.send(StorageAction::Save);
    let saved = app.read("a.pdn").game;
    assert_eq!((saved.turns(), pdn::result_of(&saved)), (3, WHITE_WON));
    assert_eq!(comments(&saved), ["one", "two", "side"]);

    let mut app = at(
        "[GameType \"20\"] [FEN \"B:W28:B19\"] 1... 19-23 2. 28x19",
        2,
    );
    app.send(AnalysisAction::DeleteFromHere);
    assert_eq!((app.game().turns(), result(&app)), (1, WHITE_WON));
}

#[test]
fn in_a_studied_game_undo_takes_back_edits_and_nothing_else_whatever_the_switch() {
    for is_switched_off in [false, true] {
        let mut app = at(GAME, 6);
        let before = app.record();
        app.comment("mine");
        if is_switched_off {
            app.send(AnalysisAction::Analyse);
        }
        app.type_moves("46-41");
        for _ in 0..5 {
            app.send(BoardAction::Undo);
        }
        assert_eq!(app.record().game, before.game);
        app.restart();
        assert_eq!(
            app.view().check(BoardAction::Undo),
            Err(Remark::NothingToUndo)
        );
        assert_eq!(result(&app), WHITE_WON);
    }
}

#[test]
fn a_typed_line_break_makes_a_paragraph_in_both_formats() {
    for name in ["b.pdn", "b.kpr"] {
        let mut app = at("1. 32-28 {[%cal G2823]} 2-0", 1);
        app.comment("Plan A\n[Event \"x\"]\r\n\n\n%Plan   B\n");
        app.send(Msg::SaveTo(Export::Game, app.path(name)));
        let saved = app.read(name).game;
        assert_eq!(comments(&saved), ["Plan A\n\n[Event \"x\"]\n\n%Plan B"]);
        assert_eq!(saved.node_after(1).drawings().len(), 1);
    }
}

fn timed_game() -> Record {
    Record {
        names: ["Anna", "Ben"].map(String::from).into(),
        clock: Some(Clock::new(5, 0)),
        ..Record::dated_today(Game::new(Rules::default()))
    }
}

#[test]
fn a_position_has_the_players_and_the_clock_only_of_a_game_that_was_played_here() {
    let set_up = |app: &mut TestApp| {
        app.send(CommonAction::SetUp);
        app.send(SetUpAction::PlayPosition);
    };
    let paste = |app: &mut TestApp| {
        let position = dama::notation::fen::write(app.game().rules().set, app.game().position());
        app.send(Msg::Paste(position));
    };
    for begin in [set_up, paste] {
        for text in [
            GAME,
            "[GameType \"20\"] [White \"Composer\"] [FEN \"W:W28:B19\"] *",
        ] {
            let mut app = at(text, 2);
            begin(&mut app);
            assert_eq!((app.record().names, app.record().clock), Default::default());
        }
        let mut app = TestApp::with(timed_game());
        app.play("b2 c3");
        begin(&mut app);
        assert_eq!(
            (app.game().turns(), &*app.record().names.white),
            (0, "Anna")
        );
        assert!(app.record().clock.is_some());
    }
}

#[test]
fn a_score_sheet_takes_neither_the_clock_nor_the_names_of_the_game_before() {
    for (new_name, is_confirmed, kept) in [
        ("Anna", false, ""),
        ("Anna", true, "Anna"),
        ("Cyril", false, "Cyril"),
    ] {
        let mut app = TestApp::with(timed_game());
        app.play("b2 c3");
        let mut next = timed_game();
        next.names.white = new_name.into();
        app.send(Msg::NewGame(next.into()));
        app.send(AnalysisAction::Analyse);
        if is_confirmed {
            app.send(CommonAction::EditDetails);
            let Request::EditDetails { details, .. } = app.take_request() else {
                panic!()
            };
            app.send(details.with(Edit::Details(details.content.clone())));
        }
        app.type_moves("b2-c3 g7-f6");
        assert_eq!(app.record().names.white, kept);
        assert!(!pdn::write(&app.record()).contains("TimeControl"));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn replacing_any_move_loses_no_comment(rules in any_rules(), seed: u64, chosen: usize) {
        let mut app = TestApp::with(Record::new(random_tree(rules, seed)));
        app.send(AnalysisAction::Analyse);
        let before = app.game();
        app.send(Input::ShowAfter(chosen % (before.events() + 1)));
        app.send(AnalysisAction::ReplaceMove);
        let moves = before.tree()[app.view().shown_node].standing().moves();
        prop_assume!(app.view().check(BoardAction::TakeBack).is_ok() && !moves.is_empty());
        app.type_moves(&rules.set.write(&moves[chosen % moves.len()]));
        let written = pdn::write(&app.record());
        let after = good(&written).game;
        prop_assert_eq!(after.position(), &app.game().position().clone());
        prop_assert!(pdn::result_of(&before).is_none_or(|result| pdn::result_of(&after) == Some(result)));
        for comment in comments(&before) {
            prop_assert!(written.contains(&comment), "{}", comment);
        }
    }
}
