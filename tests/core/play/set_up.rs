use dama::{
    play::{Action, Gesture, Heading, Input, Msg, Problem, Remark, Request},
    rules::{Color, Piece},
};

use super::evening::Evening;
use crate::support::{fen_of, square};

#[test]
fn an_impossible_position_is_explained() {
    let mut evening = Evening::new();
    evening.send(Action::SetUp);
    evening.click("b8");
    assert_eq!(evening.remark(), Remark::Impossible(Problem::ManOnFarRow));
    evening.click("a3 c3 e3 g3 b4");
    assert_eq!(
        evening.remark(),
        Remark::Impossible(Problem::TooMany { most: 12 })
    );
    evening.send(Action::ClearBoard);
    evening.send(Input::SideToMove(Color::Black));
    evening.click("b2 c1");
    evening.send(Action::PlayPosition);
    assert_eq!(evening.remark(), Remark::Impossible(Problem::SideEmpty));
    evening.send(Input::Brush(Some(Piece {
        color: Color::Black,
        king: false,
    })));
    evening.click("a3");
    evening.send(Action::PlayPosition);
    assert_eq!(evening.remark(), Remark::Impossible(Problem::CannotMove));
    evening.click("h8");
    evening.send(Gesture::Erase(Some(square("a3"))));

    evening.send(Action::PlayPosition);
    assert_eq!(fen_of(&evening.game()), "B:Wc1,b2:Bh8");
}

#[test]
fn a_set_up_returns_after_quitting_with_its_undo_and_the_game_behind_it() {
    let mut evening = Evening::slovak("start", "b2-c3");
    evening.send(Action::SetUp);
    evening.send(Action::ClearBoard);
    evening.click("d4 e5");
    evening.send(Action::Undo);
    evening.send(Msg::Quit);
    assert!(matches!(evening.take_request(), Request::Close));
    evening.restart();
    assert_eq!(evening.view().heading, Heading::SettingUp);
    let mut pieces_after = |action| {
        evening.send(action);
        evening.view().scene.pieces.len()
    };
    let steps = [Action::Redo, Action::Undo, Action::Undo, Action::Undo];
    assert_eq!(steps.map(&mut pieces_after), [2, 1, 0, 16]);
    evening.send(Action::TakeBack);
    assert_eq!(evening.view().heading, Heading::ToMove(Color::Black));
}

#[test]
fn a_cancelled_set_up_is_one_undo_away() {
    let mut evening = Evening::new();
    evening.send(Action::SetUp);
    evening.click("d4");
    for action in [Action::TakeBack, Action::SetUp] {
        evening.send(action);
    }
    assert_eq!(evening.view().scene.pieces.len(), 16);
    evening.send(Action::Undo);
    assert_eq!(evening.view().scene.pieces.len(), 17);
}
