use dama::{
    game::{Clock, Outcome, Reason, Record},
    play::{BoardAction, GameAction},
    rules::{Color, SLOVAK},
};

use super::test_app::TestApp;
use crate::support::{game, lines};

fn one_minute_each(increment: u16) -> TestApp {
    TestApp::with(Record {
        clock: Some(Clock::new(1, increment)),
        ..Record::new(game(&SLOVAK, "start", ""))
    })
}

fn left_after(app: &mut TestApp, seconds: u64) -> [u64; 2] {
    app.wait(seconds);
    app.view()
        .players
        .map(|card| card.time_left.unwrap().as_secs())
        .into()
}

#[test]
fn clocks_charge_the_mover_add_the_increment_pause_and_flag() {
    let mut app = one_minute_each(2);
    assert_eq!(left_after(&mut app, 100), [60, 60]);
    app.play("b2 c3");
    assert_eq!(left_after(&mut app, 10), [60, 50]);
    app.play("g7 f6");
    app.send(GameAction::Pause);
    let scene = app.view().scene;
    assert!(scene.hidden && scene.pieces.is_empty());
    assert_eq!(left_after(&mut app, 800), [60, 52]);
    app.send(GameAction::Pause);
    assert_eq!(left_after(&mut app, 61), [0, 52]);
    assert_eq!(
        app.game().outcome(),
        Some(Outcome {
            winner: Some(Color::Black),
            reason: Reason::Time
        })
    );
    app.send(BoardAction::Undo);
    assert_eq!(left_after(&mut app, 0), [60, 52]);
}

#[test]
fn undo_and_redo_win_no_time_back_and_leave_the_stamps() {
    let mut app = one_minute_each(0);
    app.play("b2 c3");
    app.wait(8);
    let before = app.record();
    app.send(BoardAction::Undo);
    app.restart();
    app.send(BoardAction::Redo);
    assert_eq!(left_after(&mut app, 0), [60, 52]);
    assert_eq!(app.record(), before);
}

#[test]
fn a_power_cut_gives_back_at_most_five_seconds() {
    let mut app = one_minute_each(0);
    app.play("b2 c3");
    app.wait(24);
    app.restart();
    assert_eq!(left_after(&mut app, 0), [60, 40]);
}

#[test]
fn a_falling_flag_drops_no_moves_and_a_repeated_move_keeps_its_stamp() {
    let mut app = one_minute_each(0);
    app.play("b2 c3");
    app.play("g7 f6");
    app.send(BoardAction::Undo);
    app.wait(61);
    assert_eq!(lines(&app.game()), ["b2-c3 …", "b2-c3 g7-f6"]);
    app.send(BoardAction::Undo);
    app.wait(9);
    app.play("g7 f6");
    assert_eq!(app.game().node_after(2).times.unwrap().black.as_secs(), 60);
}
