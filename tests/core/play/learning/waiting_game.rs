//! The game that waits while a lesson or a puzzle is on the board.

use dama::{
    game::{Clock, Game, Partner, Record},
    play::{
        Action, BoardAction, CommonAction, GameAction, Msg, NavigationAction, Pick, Question,
        Request, StorageAction,
    },
    rules::{Color, Rules},
};

use super::learner::{FIRST, begin_puzzle, choose, solve};
use crate::play::test_app::{TestApp, fill_the_disk};

#[test]
fn a_game_that_cannot_be_stored_comes_back_from_a_lesson_to_be_saved() {
    let mut app = TestApp::slovak("start", "b2-c3");
    choose(&mut app, "Eva", FIRST, Pick::Lesson(0));
    let _make_room = fill_the_disk(&app);
    app.send(Msg::Quit);
    assert!(matches!(
        app.take_request(),
        Request::Ask(Question::QuitUnstored(_))
    ));
    app.send(StorageAction::SaveAs);
    assert!(matches!(app.take_request(), Request::ChooseFile { .. }));
}

#[test]
fn the_game_waits_with_its_clock_its_computer_and_its_piece_in_hand() {
    let mut app = TestApp::with(Record {
        clock: Some(Clock::new(1, 0)),
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(Game::new(Rules::default()))
    });
    app.play("b2 c3");
    app.wait(2);
    app.click("h2 g3");
    let (before, scene) = (app.inner.snapshot(), app.view().scene);
    begin_puzzle(&mut app, 2);
    solve(&mut app);
    for action in [
        Action::from(BoardAction::Undo),
        GameAction::Resign.into(),
        StorageAction::PlayAgain.into(),
        CommonAction::SetUp.into(),
        GameAction::Pause.into(),
    ] {
        app.send(action);
    }
    app.wait(600);
    app.send(NavigationAction::PresentPosition);
    assert_eq!((app.inner.snapshot(), app.view().scene), (before, scene));
    assert!(app.view().clock_runs);
}

#[test]
fn a_set_up_is_still_stored_during_a_lesson() {
    let mut app = TestApp::new();
    app.send(CommonAction::SetUp);
    app.click("d4");
    let before = app.inner.snapshot();
    choose(&mut app, "", FIRST, Pick::Lesson(2));
    app.restart();
    assert_eq!(app.inner.snapshot(), before);
}
