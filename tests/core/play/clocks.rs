use dama::{
    game::{Clock, Outcome, Reason, Record},
    play::Action,
    rules::{Color, SLOVAK},
};

use super::evening::Evening;
use crate::support::{game, lines};

fn one_minute_each(increment: u16) -> Evening {
    Evening::with(Record {
        clock: Some(Clock::new(1, increment)),
        ..Record::new(game(&SLOVAK, "start", ""))
    })
}

fn left_after(evening: &mut Evening, seconds: u64) -> [u64; 2] {
    evening.wait(seconds);
    evening
        .view()
        .players
        .map(|card| card.time_left.unwrap().as_secs())
        .into()
}

#[test]
fn clocks_charge_the_mover_add_the_increment_pause_and_flag() {
    let mut evening = one_minute_each(2);
    assert_eq!(left_after(&mut evening, 100), [60, 60]);
    evening.play("b2 c3");
    assert_eq!(left_after(&mut evening, 10), [60, 50]);
    evening.play("g7 f6");
    evening.send(Action::Pause);
    let scene = evening.view().scene;
    assert!(scene.hidden && scene.pieces.is_empty());
    assert_eq!(left_after(&mut evening, 800), [60, 52]);
    evening.send(Action::Pause);
    assert_eq!(left_after(&mut evening, 61), [0, 52]);
    assert_eq!(
        evening.game().outcome(),
        Some(Outcome {
            winner: Some(Color::Black),
            reason: Reason::Time
        })
    );
    evening.send(Action::Undo);
    assert_eq!(left_after(&mut evening, 0), [60, 52]);
}

#[test]
fn undo_and_redo_win_no_time_back_and_leave_the_stamps() {
    let mut evening = one_minute_each(0);
    evening.play("b2 c3");
    evening.wait(8);
    let before = evening.record();
    evening.send(Action::Undo);
    evening.restart();
    evening.send(Action::Redo);
    assert_eq!(left_after(&mut evening, 0), [60, 52]);
    assert_eq!(evening.record(), before);
}

#[test]
fn a_power_cut_gives_back_at_most_five_seconds() {
    let mut evening = one_minute_each(0);
    evening.play("b2 c3");
    evening.wait(24);
    evening.restart();
    assert_eq!(left_after(&mut evening, 0), [60, 40]);
}

#[test]
fn a_falling_flag_drops_no_moves_and_a_repeated_move_keeps_its_stamp() {
    let mut evening = one_minute_each(0);
    evening.play("b2 c3");
    evening.play("g7 f6");
    evening.send(Action::Undo);
    evening.wait(61);
    assert_eq!(lines(&evening.game()), ["b2-c3 …", "b2-c3 g7-f6"]);
    evening.send(Action::Undo);
    evening.wait(9);
    evening.play("g7 f6");
    assert_eq!(
        evening.game().node_after(2).times.unwrap().black.as_secs(),
        60
    );
}
