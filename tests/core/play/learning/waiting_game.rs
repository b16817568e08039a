//! The game that waits while a lesson or a puzzle is on the board.

use dama::{
    game::{Clock, Game, Partner, Record},
    play::{Action, Msg, Pick, Question, Request},
    rules::{Color, Rules},
};

use super::learner::{FIRST, begin_puzzle, choose, solve};
use crate::play::evening::{Evening, fill_the_disk};

#[test]
fn a_game_that_cannot_be_stored_comes_back_from_a_lesson_to_be_saved() {
    let mut evening = Evening::slovak("start", "b2-c3");
    choose(&mut evening, "Eva", FIRST, Pick::Lesson(0));
    let _make_room = fill_the_disk(&evening);
    evening.send(Msg::Quit);
    assert!(matches!(
        evening.take_request(),
        Request::Ask(Question::QuitUnstored(_))
    ));
    evening.send(Action::SaveAs);
    assert!(matches!(evening.take_request(), Request::ChooseFile { .. }));
}

#[test]
fn the_game_waits_with_its_clock_its_partner_and_its_piece_in_hand() {
    let mut evening = Evening::with(Record {
        clock: Some(Clock::new(1, 0)),
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(Game::new(Rules::default()))
    });
    evening.play("b2 c3");
    evening.wait(2);
    evening.click("h2 g3");
    let (before, scene) = (evening.app.sitting(), evening.view().scene);
    begin_puzzle(&mut evening, 2);
    solve(&mut evening);
    for action in [
        Action::Undo,
        Action::Resign,
        Action::PlayAgain,
        Action::SetUp,
        Action::Pause,
    ] {
        evening.send(action);
    }
    evening.wait(600);
    evening.send(Action::PresentPosition);
    assert_eq!(
        (evening.app.sitting(), evening.view().scene),
        (before, scene)
    );
    assert!(evening.view().clock_runs);
}

#[test]
fn a_set_up_is_still_stored_during_a_lesson() {
    let mut evening = Evening::new();
    evening.send(Action::SetUp);
    evening.click("d4");
    let before = evening.app.sitting();
    choose(&mut evening, "", FIRST, Pick::Lesson(2));
    evening.restart();
    assert_eq!(evening.app.sitting(), before);
}
