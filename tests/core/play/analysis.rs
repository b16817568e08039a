//! The analysis board: variations, edits and playing on from a position.

use dama::{
    formats::{
        kpr,
        pdn::{self, Details},
    },
    game::{Annotation, Clock, GameResult, Partner, Record},
    notation::comment::Ink,
    play::{
        AnalysisAction, BoardAction, CommonAction, Edit, Gesture, Input, Mark, Msg,
        NavigationAction, Options, Question, Remark, Request, ReviewAction, StorageAction,
    },
    rules::{Blocked, Color, INTERNATIONAL, SLOVAK},
};

use super::test_app::{OPTIONS, TestApp};
use crate::support::{game, good, lines, square};

const GAME: &str = "[DamaRules \"slovak\"] 1. b2-c3 g7-f6 2. c3-d4 a7-b6 1-0";
pub const MAIN: &str = "b2-c3 g7-f6 c3-d4 a7-b6";

pub fn opened() -> TestApp {
    let mut app = TestApp::new();
    app.open("a.pdn", GAME);
    app
}

pub fn show_after(app: &mut TestApp, events: usize) {
    app.send(Input::ShowAfter(events));
}

fn typed(app: &mut TestApp, text: &str) {
    app.send(Msg::Type(text.into()));
}

fn annotate(app: &mut TestApp, change: impl FnOnce(&mut Annotation)) {
    let edit = app.notes_edit(change);
    app.send(edit);
}

#[track_caller]
fn assert_survives_both_formats(record: &Record) {
    assert_eq!(&kpr::read(&kpr::write(record)).unwrap(), record);
    assert_eq!(&good(&pdn::write(record)), record);
}

#[test]
fn a_move_in_an_opened_game_starts_a_variation_and_a_known_one_only_follows() {
    let mut app = opened();
    show_after(&mut app, 1);
    app.click("g7 f6");
    assert!(!app.view().title.is_modified);
    app.click("h2 g3 a7 b6");
    assert_eq!(lines(&app.game()), [MAIN, "b2-c3 g7-f6 h2-g3 a7-b6"]);
    assert_eq!(
        (app.game().events(), app.game().stated_result()),
        (4, Some("1-0"))
    );
    app.send(NavigationAction::PresentPosition);
    assert!(app.view().study.is_none());
}

#[test]
fn a_live_game_branches_only_after_analyse_and_then_goes_on_as_it_was() {
    let mut app = TestApp::with(Record {
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(game(&SLOVAK, "start", "b2-c3 g7-f6"))
    });
    show_after(&mut app, 1);
    app.click("a7 b6");
    assert_eq!(app.remark(), Remark::ReturnFirst);
    assert_eq!(
        app.view().check(AnalysisAction::LiveAnalysis),
        Err(Remark::AnalyseFirst)
    );
    assert!(!app.view().has_tools);

    app.send(AnalysisAction::Analyse);
    app.click("a7 b6");
    show_after(&mut app, 2);
    app.click("c3 d4");
    app.wait(10);
    app.send(BoardAction::TakeBack);
    assert_eq!(app.game().events(), 2);
    app.restart();
    assert_eq!(
        app.view().check(AnalysisAction::LiveAnalysis),
        Err(Remark::AnalyseFirst)
    );
    app.play("h2 g3");
    assert_eq!(
        lines(&app.game())[1..],
        ["b2-c3 g7-f6 c3-d4", "b2-c3 a7-b6"]
    );
}

#[test]
fn a_game_on_the_clock_is_studied_only_after_its_end() {
    let mut app = TestApp::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&SLOVAK, "start", "b2-c3"))
    });
    assert_eq!(
        app.view().check(AnalysisAction::Analyse),
        Err(Remark::NotWhileTimed)
    );
    assert_eq!(
        app.view().check(CommonAction::PlayFromHere),
        Err(Remark::NotWhileTimed)
    );
    app.wait(70);
    assert!(app.view().is_on(AnalysisAction::Analyse));
}

#[test]
fn keys_step_into_between_and_out_of_variations() {
    let mut app = opened();
    let mut firsts = Vec::new();
    for line in ["a7-b6 h2-g3", "c7-d6"] {
        show_after(&mut app, 1);
        typed(&mut app, line);
        firsts.push(
            app.game()
                .variations_around(app.view().shown_node)
                .next()
                .unwrap(),
        );
    }
    let [fork, played] = [1, 2].map(|events| app.game().id_after(events));
    let steps = [
        (NavigationAction::LeaveVariation, fork),
        (NavigationAction::EnterVariation, firsts[0]),
        (NavigationAction::NextVariation, firsts[1]),
        (NavigationAction::NextVariation, firsts[1]),
        (NavigationAction::PreviousVariation, firsts[0]),
        (NavigationAction::PreviousVariation, played),
        (NavigationAction::EnterVariation, firsts[0]),
    ];
    for (action, node) in steps {
        app.send(action);
        assert_eq!(app.view().shown_node, node, "{action:?}");
    }
}

#[test]
fn every_kind_of_edit_is_autosaved_survives_both_formats_and_is_undone_and_redone() {
    let mut app = opened();
    show_after(&mut app, 1);
    let edits: [fn(&mut TestApp); 10] = [
        |app| typed(app, "a7-b6"),
        |app| {
            annotate(app, |notes| {
                notes.comment = " <b>Ľahké</b>\n{a} [%dama resign white] ".into()
            })
        },
        |app| app.send(Gesture::Arrow(square("c3"), square("d4"))),
        |app| app.send(Gesture::Arrow(square("e5"), square("e5"))),
        |app| {
            annotate(app, |notes| {
                (notes.strength, notes.verdict) = ("!?".into(), "±".into())
            })
        },
        |app| app.send(AnalysisAction::PromoteVariation),
        |app| {
            app.send(CommonAction::EditDetails);
            let Request::EditDetails { details, .. } = app.take_request() else {
                panic!()
            };
            let edited = Details {
                names: ["A \"B\"".into(), "Č\\".into()].into(),
                event: "Cup".into(),
                site: "Nitra".into(),
                date: "25.12.2026".into(),
                round: "3".into(),
                result: Some(GameResult::Won(Color::Black)),
            };
            app.send(details.with(Edit::Details(edited)));
            assert_eq!(app.record().date, "2026-12-25");
        },
        |app| typed(app, "h2-g3"),
        |app| annotate(app, |notes| notes.intro = "Or".into()),
        |app| app.send(AnalysisAction::DeleteVariation),
    ];
    let mut states = vec![app.inner.snapshot()];
    for edit in edits {
        edit(&mut app);
        let snapshot = app.inner.snapshot();
        assert_ne!(Some(&snapshot), states.last());
        assert_survives_both_formats(&snapshot.record);
        states.push(snapshot);
    }
    assert_eq!(lines(&app.game()), ["b2-c3 a7-b6", MAIN]);
    for (action, states) in [
        (BoardAction::Undo, states.iter().rev().collect::<Vec<_>>()),
        (BoardAction::Redo, states.iter().collect()),
    ] {
        for state in &states[1..] {
            app.send(action);
            let now = app.inner.snapshot();
            assert_eq!((&now.record, &now.origin), (&state.record, &state.origin));
        }
    }
    app.restart();
    assert_eq!(Some(&app.inner.snapshot()), states.last());
}

#[test]
fn undo_takes_edits_and_moves_back_in_the_order_that_they_were_made() {
    let mut app = TestApp::slovak("start", "b2-c3 g7-f6");
    app.send(AnalysisAction::Analyse);
    annotate(&mut app, |notes| notes.comment = "Hm".into());
    app.send(AnalysisAction::Analyse);
    let annotated = app.record();
    app.send(BoardAction::Undo);
    assert_eq!(app.game(), game(&SLOVAK, "start", "b2-c3 g7-f6"));
    app.send(BoardAction::Undo);
    assert_eq!(app.game().events(), 1);
    app.send(BoardAction::Redo);
    app.send(BoardAction::Redo);
    assert_eq!(app.record(), annotated);
}

#[test]
fn drawings_are_read_from_comments_drawn_with_keys_and_kept_apart_from_the_words() {
    let mut app = TestApp::new();
    app.open(
        "a.pdn",
        "1. 32-28 {Centre [%cal R1923,Gzz,B0510] [%eval 0.1] play [%csl Y28]} *",
    );
    assert_eq!(app.marked(Mark::Drawn(Ink::Yellow)).len(), 1);
    assert_eq!(app.view().scene.arrows.len(), 2);
    annotate(&mut app, |notes| {
        assert_eq!(notes.comment, "Centre play");
        notes.comment = "New".into();
    });
    app.send(AnalysisAction::Pen);
    for name in ["19", "23", "28", "28", "1", "7", "1", "7"] {
        app.send(Gesture::Key(INTERNATIONAL.parse_square(name).unwrap()));
    }
    let text = pdn::write(&app.record());
    assert!(
        text.contains("{New [%eval 0.1]} {[%cal B0510,R0107]}"),
        "{text}"
    );
    app.send(Gesture::Erase(None));
    assert_eq!(app.view().scene.arrows, []);
}

#[test]
fn an_answer_from_a_dialog_does_not_land_in_another_game() {
    let mut app = opened();
    let late = app.notes_edit(|notes| notes.comment = "Late".into());
    app.open("b.pdn", GAME);
    app.send(late);
    assert!(!app.view().title.is_modified);
}

#[test]
fn a_score_sheet_is_typed_with_numbers_marks_forced_moves_and_a_result() {
    let mut app = TestApp::with(Record {
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(game(&INTERNATIONAL, "start", ""))
    });
    app.send(AnalysisAction::Analyse);
    for text in ["1. 32-28 19-23!", "", "2... 14x23 3.37 32-27"] {
        typed(&mut app, text);
    }
    assert_eq!((app.game().events(), app.remark()), (4, Remark::NoSuchMove));
    assert!(matches!(app.take_request(), Request::Retype(rest) if rest == "3.37 32-27"));
    app.restart();
    app.send(AnalysisAction::Analyse);
    typed(&mut app, "");
    assert_eq!(app.remark(), Remark::NotForced);
    typed(&mut app, "0-2");
    typed(&mut app, "37 32");
    let text = pdn::write(&app.record());
    assert!(
        text.contains("[Result \"0-2\"]")
            && text.ends_with("1. 32-28 19-23! 2. 28x19 14x23 3. 37-32 *\n"),
        "{text}"
    );
}

#[test]
fn play_from_here_keeps_a_pending_huff_and_leads_back_to_the_studied_game() {
    let mut app = opened();
    show_after(&mut app, 3);
    typed(&mut app, "f6-e5 h2-g3");
    let (analysis_link, node) = (app.inner.snapshot(), app.view().shown_node);
    app.send(CommonAction::PlayFromHere);
    let Request::Ask(Question::PlayFromHere(game)) = app.take_request() else {
        panic!()
    };
    assert_eq!(
        game.standing(),
        analysis_link.record.game.tree()[node].standing()
    );
    assert!(game.huffable().any());
    app.send(Msg::PlayFromHere(
        game,
        Some(Partner {
            side: Color::Black,
            level: 3,
        }),
    ));
    app.wait(10);
    assert_eq!(
        (app.game().turn(), app.view().title.file),
        (Color::White, None)
    );
    app.send(StorageAction::BackToStudy);
    assert_eq!(
        (app.inner.snapshot(), app.view().shown_node),
        (analysis_link, node)
    );
}

#[test]
fn the_review_is_written_once_as_marks_comments_and_variations() {
    let mut app = TestApp::new();
    app.open("a.pdn", "1. 32-28 18-23 2. 37-32 {Mine.} 12-18 *");
    for _ in 0..2 {
        app.send(ReviewAction::Review);
        app.write_review();
        let game = app.game();
        let Annotation {
            comment, strength, ..
        } = game.node_after(3).annotation();
        assert_eq!(strength, "??");
        assert!(
            comment
                .starts_with("Mine. Blunder. With best play Black gives two men and takes four.")
        );
        assert_eq!(comment.matches("was much better").count(), 1, "{comment}");
        let before = game.node_after(2);
        let better = &game.tree()[before.children()[1]];
        assert!(better.annotation().comment.starts_with("With it White "));
        assert!(game.tree().line_from(before.children()[1]).count() >= 3);
        assert!(before.has_diagram() && before.drawings().len() == 2);
        assert_eq!(game.node_after(2).children().len(), 2);
        assert!(
            lines(&game)
                .iter()
                .any(|line| line.starts_with("32-28 18-23 37-32 23-29 "))
        );
        assert_survives_both_formats(&app.record());
    }
    app.send(BoardAction::Undo);
    assert!(!app.view().title.is_modified);
}

#[test]
fn a_marked_mistake_can_be_played_again_and_answered() {
    let mut app = TestApp::new();
    app.open("a.pdn", "1. 32-28 18-23 2. 37-32 12-18 *");
    app.send(ReviewAction::Review);
    show_after(&mut app, 3);
    typed(&mut app, "37-32 23-29");
    assert_eq!(lines(&app.game())[1], "32-28 18-23 37-32 23-29");
}

#[test]
fn a_result_survives_the_promotion_of_a_line_that_ends_on_the_board() {
    let mut app = TestApp::new();
    app.open(
        "a.pdn",
        r#"[DamaRules "slovak"] [FEN "W:Wc3:Bd4"] 1. c3-b4 (1. c3xe5) 1... d4-c3 0-1"#,
    );
    for result in [None, Some("0-1")] {
        let other = app.game().tree().root().children()[1];
        app.send(Input::Show(other));
        app.send(AnalysisAction::PromoteVariation);
        assert_eq!(app.game().stated_result(), result);
        assert_survives_both_formats(&app.record());
    }
}

#[test]
fn a_preference_does_not_change_the_game_that_is_studied() {
    let mut app = opened();
    app.send(AnalysisAction::Analyse);
    annotate(&mut app, |notes| notes.comment = "Hm".into());
    let before = app.record();
    app.send(Msg::Options(Options {
        blocked: Some(Blocked::Loss),
        ..OPTIONS
    }));
    assert_eq!(app.record(), before);
    app.send(BoardAction::Undo);
    assert!(!app.view().title.is_modified);
}

#[test]
fn a_score_sheet_that_was_saved_half_way_goes_on_as_a_variation_to_promote() {
    let mut app = TestApp::new();
    app.open("a.pdn", "1. 32-28 19-23 *");
    app.send(AnalysisAction::Analyse);
    typed(&mut app, "28x19 14x23 2-0");
    app.send(AnalysisAction::PromoteVariation);
    assert_eq!(
        (app.game().events(), app.game().stated_result()),
        (4, Some("2-0"))
    );
}
