//! What a family is told to do, and what it is spared.

use dama::{
    game::{Partner, Record},
    play::{BoardAction, Mark, Msg, NavigationAction, Options, Phase, Prompt, Sentence, Tone},
    rules::Color,
};

use super::test_app::*;
use crate::support::game;

#[test]
fn the_referee_says_what_to_do_at_each_step_of_a_turn_with_a_huff() {
    let mut app = TestApp::slovak("W:Wc3,g3,e3:Bd4,h8", "g3-h4");
    let prompt = |app: &TestApp| app.view().prompt;
    assert_eq!(prompt(&app), Some(Prompt::MayHuff));
    app.send(BoardAction::Huff);
    assert_eq!(prompt(&app), Some(Prompt::ChooseHuffed));
    app.click("c3");
    assert_eq!(prompt(&app), Some(Prompt::NowMove));
    let black = app.view().players.black;
    assert_eq!((black.captured, black.to_capture), (1, 2));
    app.click("h8");
    assert_eq!(prompt(&app), Some(Prompt::ChooseSquare));
    app.click("g7");
    assert_eq!(prompt(&app), Some(Prompt::FinishMove));
    app.send(BoardAction::TakeBack);
    app.click("d4");
    app.click("f2");
    // No other jump is possible, and the words must not say so.
    assert_eq!(prompt(&app), Some(Prompt::JumpOnOrFinish));
    assert_eq!(app.view().scene.turn, Some(Color::Black));
    app.send(BoardAction::FinishMove);
    assert_eq!(
        (prompt(&app), app.view().scene.turn),
        (None, Some(Color::White))
    );
}

#[test]
fn an_unfinished_game_that_is_opened_again_stays_a_game() {
    let mut app = TestApp::slovak("start", "b2-c3 g7-f6");
    let text = dama::formats::kpr::write(&app.record());
    app.open("family.kpr", &text);
    app.send(NavigationAction::PreviousPosition);
    app.click("g7");
    let view = app.view();
    assert!(view.study.is_none() && !view.has_tools && view.scene.is_past);
    assert_eq!(
        (view.phase, view.prompt),
        (Phase::Playing, Some(Prompt::LookingBack))
    );
    assert!(!view.actions.get(BoardAction::FinishMove).is_hidden);
    app.send(NavigationAction::PresentPosition);
    app.send(BoardAction::Undo);
    assert!(!app.view().scene.is_past && app.game().turns() == 1);
}

fn against_black(level: u8, position: &str) -> TestApp {
    let side = Color::Black;
    TestApp::with(Record {
        partner: Some(Partner { side, level }),
        ..Record::new(game(&dama::rules::SLOVAK, position, ""))
    })
}

#[test]
fn the_two_easiest_levels_never_resign() {
    let resigns = |level| {
        let mut app = against_black(level, "W:Wa1,c1,e1,g1,b2,d2,f2,h2:Bb8,h8");
        app.send(Msg::Type("b2-c3".into()));
        app.wait(10);
        assert_eq!(app.game().turns(), 2);
        (app.view().message.iter()).any(|fact| matches!(fact, Sentence::Proposes(_)))
    };
    assert_eq!([1, 2, 3].map(resigns), [false, false, true]);
}

#[test]
fn a_win_is_celebrated_and_a_loss_to_the_computer_is_not() {
    let ending = |position, mv: &str| {
        let mut app = against_black(5, position);
        app.send(Msg::Type(mv.into()));
        app.wait(10);
        let view = app.view();
        let has_rings = (view.scene.marks.iter()).any(|&(_, mark)| mark == Mark::Winner);
        (view.tone, has_rings, view.scene.turn)
    };
    assert_eq!(ending("W:Wc3:Bd4", "c3xe5"), (Tone::Ended, true, None));
    assert_eq!(ending("W:Wc3:Be5", "c3-d4"), (Tone::Lost, false, None));
}

#[test]
fn only_two_people_at_the_present_position_get_edge_panels() {
    let face_to_face = Options {
        face_to_face: true,
        ..OPTIONS
    };
    let mut app = TestApp::slovak("start", "b2-c3");
    app.send(Msg::Options(face_to_face));
    assert!(app.view().has_edge_panels);
    app.send(NavigationAction::PreviousPosition);
    assert!(!app.view().has_edge_panels);
    let mut app = against_black(1, "start");
    app.send(Msg::Options(face_to_face));
    assert_eq!(
        (app.view().face_to_face, app.view().has_edge_panels),
        (None, false)
    );
}

#[test]
fn undo_takes_back_no_move_that_is_out_of_sight() {
    let mut app = TestApp::slovak("start", "b2-c3 g7-f6");
    app.send(NavigationAction::FirstPosition);
    app.send(BoardAction::Undo);
    assert_eq!(
        (app.game().turns(), app.remark()),
        (2, dama::play::Remark::ReturnFirst)
    );
}
