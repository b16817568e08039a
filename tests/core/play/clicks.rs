//! What clicks and keys mean.

use dama::{
    game::Record,
    play::{BoardAction, Effect, Gesture, Input, Mark, Remark},
    rules::{BRAZILIAN, Illegal},
};

use super::test_app::TestApp;
use crate::support::{fen_of, game, square};

#[test]
fn a_chosen_piece_is_marked_by_whether_it_can_move() {
    let mut app = TestApp::new();
    app.click("a1");
    assert_eq!(app.marked(Mark::Blocked), [square("a1")]);
    assert_eq!(app.remark(), Remark::Refused(Illegal::PieceBlocked));
    app.click("b2");
    assert_eq!(app.marked(Mark::Movable), [square("b2")]);
    assert_eq!(app.marked(Mark::Blocked), []);
}

#[test]
fn nothing_gives_a_missed_capture_away_before_the_move_is_finished() {
    let seen = |position| {
        let mut app = TestApp::slovak(position, "");
        app.click("c3 e5");
        let view = app.view();
        (
            app.remark(),
            view.is_on(BoardAction::FinishMove),
            view.scene.marks,
        )
    };
    assert_eq!(seen("W:Wc3:Bd4,f6"), seen("W:Wc3:Bd4,h6"));
}

#[test]
fn a_kings_slide_is_aimed_anew_but_a_mans_step_is_not() {
    let mut app = TestApp::slovak("W:WKd4,h2:Bf6,b8", "");
    app.click("h2 g3 f4");
    assert_eq!(
        app.remark(),
        Remark::Refused(Illegal::StepEndsMove { king: false })
    );
    app.send(BoardAction::TakeBack);
    app.play("d4 a1 b6 g7");
    assert_eq!(fen_of(&app.game()), "B:Wh2,Kg7:Bb8");
}

#[test]
fn a_key_steps_where_it_can_and_otherwise_finishes() {
    let mut app = TestApp::slovak("W:Wc3:Bd4,f6,b8", "");
    for name in ["c3", "e5", "g7"] {
        app.send(Gesture::Key(square(name)));
    }
    assert_eq!((app.game().turns(), app.view().scene.jumped.len()), (0, 2));
    app.send(Gesture::Key(square("a1")));
    assert_eq!(fen_of(&app.game()), "B:Wg7:Bb8");
}

#[test]
fn a_huff_is_open_until_a_step_and_shows_the_missed_capture() {
    let mut app = TestApp::slovak("W:Wc3,g3:Bd4,h8", "c3-b4");
    app.click("h8 g7");
    assert_eq!(
        app.view().check(BoardAction::Huff),
        Err(Remark::FinishFirst)
    );
    app.send(BoardAction::TakeBack);
    app.send(BoardAction::Huff);
    assert_eq!(app.marked(Mark::Huffable), [square("b4")]);
    app.click("g3");
    assert_eq!(app.remark(), Remark::Refused(Illegal::Innocent));
    app.click("b4");
    assert_eq!(
        app.view().scene.arrows[0].route[..],
        [square("c3"), square("e5")]
    );
    app.send(BoardAction::Undo);
    assert!(app.view().is_on(BoardAction::Huff));
}

#[test]
fn finishing_and_choosing_do_not_cut_the_animation() {
    let mut app = TestApp::slovak("W:Wb6:Bc7,h8", "");
    app.play("b6 d8");
    app.click("h8");
    assert!(matches!(
        app.effects[..],
        [Effect::Travel(..), Effect::Vanish(..), Effect::Crown(_)]
    ));
}

#[test]
fn under_compulsory_capture_the_pieces_that_must_capture_are_marked() {
    let mut app = TestApp::with(Record::new(game(&BRAZILIAN, "W:Wc3,h4,a1:Bd4,d6,g5", "")));
    app.click("h4");
    assert_eq!(
        app.remark(),
        Remark::Refused(Illegal::TakesFewer { taken: 1, most: 2 })
    );
    assert_eq!(app.marked(Mark::MustCapture), [square("c3")]);
    app.play("c3 e5");
    assert_eq!(app.remark(), Remark::Refused(Illegal::MustGoOn));
    assert_eq!(app.game().turns(), 0);
}

#[test]
fn looking_back_changes_nothing() {
    let mut app = TestApp::slovak("start", "b2-c3 g7-f6");
    let before = app.record();
    app.send(Input::ShowAfter(0));
    app.play("d2 e3");
    assert_eq!(app.remark(), Remark::ReturnFirst);
    assert_eq!(app.view().scene.piece_at(square("c3")), None);
    assert_eq!(app.record(), before);
    app.send(Input::ShowAfter(2));
    app.play("d2 e3");
    assert_eq!(app.game().turns(), 3);
}

#[test]
fn a_click_on_the_other_sides_piece_is_told_what_comes_first() {
    let mut app = TestApp::slovak("W:Wc3,g3:Bd4,h8", "");
    app.click("g3 h4 h8");
    assert_eq!(app.remark(), Remark::OtherSideWaits);
    app.send(BoardAction::FinishMove);
    app.click("c3");
    assert_eq!(app.remark(), Remark::PressHuffFirst);
}

#[test]
fn an_idle_game_asks_for_no_waking() {
    let mut app = TestApp::new();
    app.play("b2 c3");
    assert_eq!((app.game().turns(), app.inner.next_wake()), (1, None));
}

#[test]
fn the_first_screen_has_no_history_until_there_is_a_move() {
    let mut app = TestApp::new();
    let has_history = |app: &TestApp| {
        let view = app.view();
        (view.bottom_bar.is_some(), view.has_moves)
    };
    assert_eq!(has_history(&app), (false, false));
    app.play("b2 c3");
    app.send(BoardAction::Undo);
    assert_eq!(has_history(&app), (true, true));
}
