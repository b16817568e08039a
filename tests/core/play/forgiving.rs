//! Slips of the hand and of the mind, and what is heard.

use dama::{
    game::{Clock, Event, Partner, Record},
    play::{
        Action, ArrowKind, BoardAction, Effect, GameAction, Gesture, Input, Mark, Msg,
        NavigationAction, Question, Remark, Request, Sentence, Sound,
    },
    rules::{Color, SLOVAK},
};

use super::test_app::TestApp;
use crate::support::{fen_of, game, lines, square};

fn against_black(position: &str) -> TestApp {
    let partner = Some(Partner {
        side: Color::Black,
        level: 5,
    });
    TestApp::with(Record {
        partner,
        ..Record::new(game(&SLOVAK, position, ""))
    })
}

fn timed() -> TestApp {
    let mut app = TestApp::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&SLOVAK, "start", ""))
    });
    app.play("b2 c3");
    app
}

#[test]
fn a_click_on_the_square_that_a_piece_came_from_takes_the_step_back() {
    let mut app = TestApp::slovak("W:Wc3:Bd4,f6,b8", "");
    app.click("c3 e5 g7 e5");
    assert_eq!(app.view().scene.held, Some(square("e5")));
    app.click("c3");
    assert_eq!(
        (app.remark(), app.view().scene.jumped.len()),
        (Remark::TakenBack, 0)
    );
    app.play("b4");
    assert_eq!(lines(&app.game()), ["c3-b4"]);
}

#[test]
fn the_end_of_a_chain_is_enough_if_one_route_fits() {
    for gesture in [Gesture::Click, Gesture::Drop] {
        let mut app = TestApp::slovak("W:Wc3:Bd4,f6,b8", "");
        app.click("c3");
        app.send(gesture(Some(square("g7"))));
        app.send(BoardAction::FinishMove);
        assert_eq!(lines(&app.game()), ["c3xe5xg7"]);
    }
    let mut app = TestApp::slovak("W:Wc1:Bb2,d2,b4,d4", "");
    app.click("c1 c5");
    assert_eq!(
        (app.remark(), app.view().is_on(BoardAction::FinishMove)),
        (Remark::SeveralRoutes, false)
    );
}

#[test]
fn a_forgotten_finish_is_pointed_out_and_the_other_players_clicks_move_nothing() {
    for (position, first, then) in [
        ("start", "b2 c3", "g7 f6"),
        ("W:WKa1:Bg7,b8", "a1 c3", "g7 f6"),
    ] {
        let mut app = TestApp::slovak(position, "");
        app.click(first);
        assert!(
            !app.view()
                .actions
                .get(BoardAction::FinishMove)
                .is_highlighted
        );
        app.click(then);
        let view = app.view();
        assert_eq!(
            (
                app.remark(),
                view.actions.get(BoardAction::FinishMove).is_highlighted,
                view.scene.held
            ),
            (Remark::FinishFirst, true, Some(square("c3")))
        );
    }
}

#[test]
fn a_draw_with_the_computer_is_confirmed_first() {
    let mut app = against_black("W:WKa1:BKb8");
    app.send(BoardAction::Draw);
    assert!(matches!(
        app.take_request(),
        Request::Ask(Question::DrawWithComputer { is_claim: false })
    ));
    assert_eq!(app.inner.next_wake(), None);
    app.send(Input::ConfirmDraw);
    app.wait(1);
    assert_eq!(app.game().log().last(), Some(&Event::Agreement));
}

#[test]
fn every_button_that_is_off_has_its_reason() {
    let buttons = [
        Action::from(BoardAction::FinishMove),
        BoardAction::Huff.into(),
        BoardAction::Draw.into(),
        BoardAction::Undo.into(),
        BoardAction::Redo.into(),
        BoardAction::Hint.into(),
        NavigationAction::FirstPosition.into(),
        NavigationAction::PreviousPosition.into(),
        NavigationAction::NextPosition.into(),
        NavigationAction::PresentPosition.into(),
    ];
    let mut paused = timed();
    paused.send(GameAction::Pause);
    for app in [TestApp::new(), TestApp::slovak("start", "resign"), paused] {
        for button in buttons {
            assert_ne!(app.view().check(button), Err(Remark::None), "{button:?}");
        }
    }
    let mut app = TestApp::new();
    app.send(BoardAction::Draw);
    assert!(matches!(app.view().message[..], [_, Sentence::WhenToAgree]));
}

#[test]
fn the_computers_huff_stays_in_sight_until_the_player_acts() {
    let mut app = against_black("W:Wc3,g1,h2:Bd4,a7,b8");

    app.play("c3 b4");
    app.wait(60);
    let view = app.view();
    assert!(
        matches!(
            view.message[..],
            [Sentence::Huffed { .. }, Sentence::Moved { .. }, ..]
        ),
        "{:?}",
        view.message
    );
    assert_eq!(view.scene.arrows[0].kind, ArrowKind::Missed);
    app.click("h2");
    assert_eq!(app.view().scene.arrows, []);
}

#[test]
fn clocks_stop_behind_a_dialog_and_a_restored_game_comes_back_paused() {
    let mut app = timed();
    app.wait(10);
    app.send(Msg::Covered(true));
    assert!(!app.view().clock_runs);
    app.wait(100);
    app.send(Msg::Covered(false));
    app.wait(5);
    app.send(Msg::Quit);
    app.restart();
    app.wait(100);
    let view = app.view();
    assert_eq!(
        (
            view.actions.get(GameAction::Pause).is_on_card,
            view.players.black.time_left.unwrap().as_secs()
        ),
        (true, 45)
    );
}

#[test]
fn each_thing_that_happens_has_its_sound_and_a_win_is_a_moment() {
    let mut app = TestApp::slovak("B:Wb6,g1:Bc7,h8", "");
    app.play("h8 g7");
    app.send(BoardAction::Huff);
    app.click("c7");
    assert_eq!(std::mem::take(&mut app.sounds), [Sound::Step, Sound::Huff]);

    let mut app = TestApp::slovak("W:Wb6:Bc7", "");
    app.play("b6 d8");
    assert_eq!(
        app.sounds,
        [Sound::Step, Sound::Capture, Sound::Crowning, Sound::End]
    );
    assert_eq!(
        (app.effects.last(), app.marked(Mark::Winner)),
        (Some(&Effect::Cheer(Color::White)), vec![square("d8")])
    );
    assert_eq!(fen_of(&app.game()), "B:WKd8:B");

    let mut app = timed();
    app.wait(61);
    assert_eq!(app.sounds, [Sound::Step, Sound::LowTime, Sound::End]);
}
