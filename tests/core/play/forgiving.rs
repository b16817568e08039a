//! Slips of the hand and of the mind, and what is heard.

use dama::{
    game::{Clock, Event, Partner, Record},
    play::{
        Action, ArrowKind, Effect, Gesture, Input, Mark, Msg, Question, Remark, Request, Sentence,
        Sound::*,
    },
    rules::{Color, SLOVAK},
};

use super::evening::Evening;
use crate::support::{fen_of, game, lines, square};

fn against_black(position: &str) -> Evening {
    let partner = Some(Partner {
        side: Color::Black,
        level: 5,
    });
    Evening::with(Record {
        partner,
        ..Record::new(game(&SLOVAK, position, ""))
    })
}

fn timed() -> Evening {
    let mut evening = Evening::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&SLOVAK, "start", ""))
    });
    evening.play("b2 c3");
    evening
}

#[test]
fn a_click_on_the_square_that_a_piece_came_from_takes_the_step_back() {
    let mut evening = Evening::slovak("W:Wc3:Bd4,f6,b8", "");
    evening.click("c3 e5 g7 e5");
    assert_eq!(evening.view().scene.held, Some(square("e5")));
    evening.click("c3");
    assert_eq!(
        (evening.remark(), evening.view().scene.jumped.len()),
        (Remark::TakenBack, 0)
    );
    evening.play("b4");
    assert_eq!(lines(&evening.game()), ["c3-b4"]);
}

#[test]
fn the_end_of_a_chain_is_enough_if_one_route_fits() {
    for gesture in [Gesture::Click, Gesture::Drop] {
        let mut evening = Evening::slovak("W:Wc3:Bd4,f6,b8", "");
        evening.click("c3");
        evening.send(gesture(Some(square("g7"))));
        evening.send(Action::FinishMove);
        assert_eq!(lines(&evening.game()), ["c3xe5xg7"]);
    }
    let mut evening = Evening::slovak("W:Wc1:Bb2,d2,b4,d4", "");
    evening.click("c1 c5");
    assert_eq!(
        (evening.remark(), evening.view().is_on(Action::FinishMove)),
        (Remark::SeveralRoutes, false)
    );
}

#[test]
fn a_forgotten_finish_is_pointed_out_and_the_other_players_clicks_move_nothing() {
    for (position, first, then) in [
        ("start", "b2 c3", "g7 f6"),
        ("W:WKa1:Bg7,b8", "a1 c3", "g7 f6"),
    ] {
        let mut evening = Evening::slovak(position, "");
        evening.click(first);
        assert!(!evening.view().panel.urges_finish);
        evening.click(then);
        let view = evening.view();
        assert_eq!(
            (evening.remark(), view.panel.urges_finish, view.scene.held),
            (Remark::FinishFirst, true, Some(square("c3")))
        );
    }
}

#[test]
fn a_draw_with_the_computer_is_confirmed_first() {
    let mut evening = against_black("W:WKa1:BKb8");
    evening.send(Action::Draw);
    assert!(matches!(
        evening.take_request(),
        Request::Ask(Question::DrawWithComputer { is_claim: false })
    ));
    assert_eq!(evening.app.next_wake(), None);
    evening.send(Input::ConfirmDraw);
    evening.wait(1);
    assert_eq!(evening.game().log().last(), Some(&Event::Agreement));
}

#[test]
fn every_button_that_is_off_has_its_reason() {
    let buttons = [
        Action::FinishMove,
        Action::Huff,
        Action::Draw,
        Action::Undo,
        Action::Redo,
        Action::Hint,
        Action::FirstPosition,
        Action::PreviousPosition,
        Action::NextPosition,
        Action::PresentPosition,
    ];
    let mut paused = timed();
    paused.send(Action::Pause);
    for evening in [Evening::new(), Evening::slovak("start", "resign"), paused] {
        for button in buttons {
            assert_ne!(
                evening.view().check(button),
                Err(Remark::None),
                "{button:?}"
            );
        }
    }
    let mut evening = Evening::new();
    evening.send(Action::Draw);
    assert!(matches!(
        evening.view().message[..],
        [_, Sentence::WhenToAgree]
    ));
}

#[test]
fn the_computers_huff_stays_in_sight_until_the_player_acts() {
    let mut evening = against_black("W:Wc3,g1,h2:Bd4,a7,b8");

    evening.play("c3 b4");
    evening.wait(60);
    let view = evening.view();
    assert!(
        matches!(
            view.message[..],
            [Sentence::Huffed { .. }, Sentence::Moved { .. }, ..]
        ),
        "{:?}",
        view.message
    );
    assert_eq!(view.scene.arrows[0].kind, ArrowKind::Missed);
    evening.click("h2");
    assert_eq!(evening.view().scene.arrows, []);
}

#[test]
fn clocks_stop_behind_a_dialog_and_a_restored_game_comes_back_paused() {
    let mut evening = timed();
    evening.wait(10);
    evening.send(Msg::Covered(true));
    assert!(!evening.view().clock_runs);
    evening.wait(100);
    evening.send(Msg::Covered(false));
    evening.wait(5);
    evening.send(Msg::Quit);
    evening.restart();
    evening.wait(100);
    let view = evening.view();
    assert_eq!(
        (
            view.panel.resume,
            view.players.black.time_left.unwrap().as_secs()
        ),
        (true, 45)
    );
}

#[test]
fn each_thing_that_happens_has_its_sound_and_a_win_is_a_moment() {
    let mut evening = Evening::slovak("B:Wb6,g1:Bc7,h8", "");
    evening.play("h8 g7");
    evening.send(Action::Huff);
    evening.click("c7");
    assert_eq!(std::mem::take(&mut evening.sounds), [Step, Huff]);

    let mut evening = Evening::slovak("W:Wb6:Bc7", "");
    evening.play("b6 d8");
    assert_eq!(evening.sounds, [Step, Capture, Crowning, End]);
    assert_eq!(
        (evening.effects.last(), evening.marked(Mark::Winner)),
        (Some(&Effect::Cheer(Color::White)), vec![square("d8")])
    );
    assert_eq!(fen_of(&evening.game()), "B:WKd8:B");

    let mut evening = timed();
    evening.wait(61);
    assert_eq!(evening.sounds, [Step, LowTime, End]);
}
