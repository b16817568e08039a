use dama::{
    play::{
        Action, BoardAction, CommonAction, Gesture, Heading, Input, Msg, Remark, Request,
        SetUpAction, SetUpError,
    },
    rules::{Color, Piece},
};

use super::test_app::TestApp;
use crate::support::{fen_of, square};

#[test]
fn an_impossible_position_is_explained() {
    let mut app = TestApp::new();
    app.send(CommonAction::SetUp);
    app.click("b8");
    assert_eq!(app.remark(), Remark::Impossible(SetUpError::ManOnFarRow));
    app.click("a3 c3 e3 g3 b4");
    assert_eq!(
        app.remark(),
        Remark::Impossible(SetUpError::TooMany { most: 12 })
    );
    app.send(SetUpAction::ClearBoard);
    app.send(Input::SideToMove(Color::Black));
    app.click("b2 c1");
    app.send(SetUpAction::PlayPosition);
    assert_eq!(app.remark(), Remark::Impossible(SetUpError::SideEmpty));
    app.send(Input::Brush(Some(Piece {
        color: Color::Black,
        king: false,
    })));
    app.click("a3");
    app.send(SetUpAction::PlayPosition);
    assert_eq!(app.remark(), Remark::Impossible(SetUpError::CannotMove));
    app.click("h8");
    app.send(Gesture::Erase(Some(square("a3"))));

    app.send(SetUpAction::PlayPosition);
    assert_eq!(fen_of(&app.game()), "B:Wc1,b2:Bh8");
}

#[test]
fn a_set_up_returns_after_quitting_with_its_undo_and_the_game_behind_it() {
    let mut app = TestApp::slovak("start", "b2-c3");
    app.send(CommonAction::SetUp);
    app.send(SetUpAction::ClearBoard);
    app.click("d4 e5");
    app.send(BoardAction::Undo);
    app.send(Msg::Quit);
    assert!(matches!(app.take_request(), Request::Close));
    app.restart();
    assert_eq!(app.view().heading, Heading::SettingUp);
    let mut pieces_after = |action| {
        app.send(action);
        app.view().scene.pieces.len()
    };
    let steps = [
        BoardAction::Redo,
        BoardAction::Undo,
        BoardAction::Undo,
        BoardAction::Undo,
    ];
    assert_eq!(steps.map(&mut pieces_after), [2, 1, 0, 16]);
    app.send(BoardAction::TakeBack);
    assert_eq!(app.view().heading, Heading::ToMove(Color::Black));
}

#[test]
fn a_cancelled_set_up_is_one_undo_away() {
    let mut app = TestApp::new();
    app.send(CommonAction::SetUp);
    app.click("d4");
    for action in [
        Action::from(BoardAction::TakeBack),
        CommonAction::SetUp.into(),
    ] {
        app.send(action);
    }
    assert_eq!(app.view().scene.pieces.len(), 16);
    app.send(BoardAction::Undo);
    assert_eq!(app.view().scene.pieces.len(), 17);
}
