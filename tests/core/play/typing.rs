//! Playing without sight: typed moves, steps along the diagonals, and questions.

use dama::{
    play::{Gesture, Msg, Remark, Sentence, TellAction, Topic},
    rules::{Color, Illegal},
};

use super::test_app::TestApp;
use crate::support::{lines, square};

#[test]
fn moves_and_huffs_are_typed_in_any_usual_way() {
    let mut app = TestApp::new();
    for text in ["b2-c3", "GF6", " c3 d4 ", "fe5", "h2g3", "xd4", "e5-d4"] {
        app.send(Msg::Type(text.into()));
    }
    assert_eq!(
        lines(&app.game()),
        ["b2-c3 g7-f6 c3-d4 f6-e5 h2-g3 huff:d4 e5-d4"]
    );
}

#[test]
fn a_typed_move_that_is_wrong_is_explained() {
    let mut app = TestApp::slovak("W:Wc1:Bb2,d2,b4,d4", "");
    let cases = [
        ("hello", Remark::NotAMove),
        ("gh4", Remark::NoSuchMove),
        ("c1xc5", Remark::SeveralRoutes),
        ("c1-b2", Illegal::Occupied.into()),
        ("xb2", Illegal::NothingToHuff.into()),
    ];
    for (text, remark) in cases {
        app.send(Msg::Type(text.into()));
        assert_eq!((app.remark(), app.game().turns()), (remark, 0), "{text}");
    }
}

#[test]
fn a_key_for_a_diagonal_steps_slides_jumps_and_goes_back() {
    let mut app = TestApp::slovak("W:WKa1:Bd4,b8", "");
    app.click("a1");
    let mut held_after = |neighbour| {
        app.send(Gesture::Toward(square(neighbour)));
        app.view().scene.held.unwrap()
    };
    assert_eq!(
        ["b2", "c3", "b2", "c3", "d4"].map(&mut held_after),
        ["b2", "c3", "b2", "c3", "e5"].map(square)
    );
}

#[test]
fn the_referee_answers_questions() {
    let mut app = TestApp::slovak("W:Wc3,g3:Bd4,h8", "g3-h4 huff:c3 d4-e3");
    let mut answer = |question| {
        app.send(question);
        app.view().message
    };
    assert!(matches!(
        answer(TellAction::TellLastMove)[..],
        [Sentence::Huffed { .. }, Sentence::Moved { .. }]
    ));
    assert!(
        matches!(&answer(TellAction::TellMoves)[..], [Sentence::Moves(moves)] if moves.len() == 1)
    );
    assert!(matches!(
        answer(TellAction::TellOtherPieces)[..],
        [Sentence::Remark(Remark::Tell(Topic::Pieces(Color::Black)))]
    ));
}
