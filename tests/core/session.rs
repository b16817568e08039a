//! What clicks and keys mean.

use std::time::Duration;

use dama::{
    game::{Clock, Partner, Reason, Record},
    play::{Effect, Input, Mark, Mode, Problem, Remark, Session},
    rules::{BRAZILIAN, Color, Illegal, Piece, Position, SLOVAK, Square},
};

use crate::support::{fen_of, game, square};

fn session(position: &str, actions: &str) -> Session {
    let mut session = Session::new(Record::new(game(&SLOVAK, position, actions)));
    session.assists.mark_huffable = true;
    session.take_effects();
    session
}

fn click(session: &mut Session, squares: &str) {
    squares
        .split(' ')
        .for_each(|name| session.handle(Input::Click(Some(square(name)))));
}

fn play(session: &mut Session, squares: &str) {
    click(session, squares);
    session.handle(Input::Finish);
}

fn marked(session: &Session, mark: Mark) -> Vec<Square> {
    session
        .scene()
        .marks
        .iter()
        .filter(|(_, m)| *m == mark)
        .map(|&(square, _)| square)
        .collect()
}

#[test]
fn a_chosen_piece_is_marked_by_whether_it_can_move() {
    let mut session = session("start", "");
    click(&mut session, "a1");
    assert_eq!(
        (marked(&session, Mark::Blocked), session.remark()),
        (vec![square("a1")], Remark::Refused(Illegal::PieceBlocked))
    );
    click(&mut session, "b2");
    assert_eq!(
        (
            marked(&session, Mark::Movable),
            marked(&session, Mark::Blocked)
        ),
        (vec![square("b2")], vec![])
    );
}

#[test]
fn nothing_gives_a_missed_capture_away_before_the_move_is_finished() {
    let seen = |position| {
        let mut session = session(position, "");
        click(&mut session, "c3 e5");
        (
            session.remark(),
            session.scene().marks,
            session.is_mid_move(),
        )
    };
    assert_eq!(seen("W:Wc3:Bd4,f6"), seen("W:Wc3:Bd4,h6"));
}

#[test]
fn a_kings_slide_is_aimed_anew_but_a_mans_step_is_not() {
    let mut session = session("W:WKd4,h2:Bf6,b8", "");
    click(&mut session, "h2 g3 f4");
    assert_eq!(
        session.remark(),
        Remark::Refused(Illegal::StepEndsMove { king: false })
    );
    session.handle(Input::TakeBack);
    play(&mut session, "d4 a1 b6 g7");
    assert_eq!(fen_of(session.game()), "B:Wh2,Kg7:Bb8");
}

#[test]
fn a_key_steps_where_it_can_and_otherwise_finishes() {
    let mut session = session("W:Wc3:Bd4,f6,b8", "");
    ["c3", "e5", "g7"]
        .into_iter()
        .for_each(|name| session.handle(Input::Key(square(name))));
    assert_eq!(
        (session.game().turns(), session.scene().jumped.len()),
        (0, 2)
    );
    session.handle(Input::Key(square("a1")));
    assert_eq!(fen_of(session.game()), "B:Wg7:Bb8");
}

#[test]
fn a_huff_is_open_until_a_step_and_shows_the_missed_capture() {
    let mut session = session("W:Wc3,g3:Bd4,h8", "c3-b4");
    click(&mut session, "h8 g7");
    assert!(!session.can_huff());
    session.handle(Input::TakeBack);
    session.handle(Input::ToggleHuff);
    assert_eq!(marked(&session, Mark::Huffable), [square("b4")]);
    click(&mut session, "g3");
    assert_eq!(session.remark(), Remark::Refused(Illegal::Innocent));
    click(&mut session, "b4");
    assert_eq!(
        session.scene().arrows[0].route[..],
        [square("c3"), square("e5")]
    );
    session.handle(Input::Undo);
    assert!(session.can_huff());
}

#[test]
fn finishing_and_choosing_do_not_cut_the_animation() {
    let mut session = session("W:Wb6:Bc7,h8", "");
    click(&mut session, "b6 d8");
    assert!(matches!(session.take_effects()[..], [Effect::Travel(..)]));
    session.handle(Input::Finish);
    click(&mut session, "h8");
    assert!(matches!(
        session.take_effects()[..],
        [Effect::Vanish(..), Effect::Crown(_)]
    ));
}

#[test]
fn under_compulsory_capture_the_pieces_that_must_capture_are_marked() {
    let mut session = Session::new(Record::new(game(&BRAZILIAN, "W:Wc3,h4,a1:Bd4,d6,g5", "")));
    click(&mut session, "h4");
    assert_eq!(
        session.remark(),
        Remark::Refused(Illegal::TakesFewer { taken: 1, most: 2 })
    );
    assert_eq!(marked(&session, Mark::MustCapture), [square("c3")]);
    play(&mut session, "c3 e5");
    assert_eq!(
        (session.remark(), session.game().turns()),
        (Remark::Refused(Illegal::MustGoOn), 0)
    );
}

#[test]
fn looking_back_changes_nothing() {
    let mut session = session("start", "b2-c3 g7-f6");
    session.handle(Input::View(Some(0)));
    play(&mut session, "d2 e3");
    assert_eq!(
        (session.shown_position(), session.game().turns()),
        (*session.game().start(), 2)
    );
    session.handle(Input::View(Some(2)));
    assert_eq!(*session.mode(), Mode::default());
}

#[test]
fn clocks_charge_the_mover_add_the_increment_pause_and_flag() {
    let mut session = Session::new(Record {
        clock: Some(Clock::new(1, 2)),
        ..Record::new(game(&SLOVAK, "start", ""))
    });
    let left_at = |session: &mut Session, seconds| {
        session.tick(Duration::from_secs(seconds));
        session
            .record()
            .clock
            .unwrap()
            .left
            .map(|left| left.as_secs())
    };
    assert_eq!(
        [left_at(&mut session, 0), left_at(&mut session, 100)],
        [[60, 60]; 2]
    );
    play(&mut session, "b2 c3");
    assert_eq!(
        [left_at(&mut session, 100), left_at(&mut session, 110)],
        [[60, 60], [60, 50]]
    );
    play(&mut session, "g7 f6");
    session.handle(Input::TogglePause);
    assert!(session.scene().hidden && session.scene().pieces.is_empty());
    assert_eq!(
        [left_at(&mut session, 110), left_at(&mut session, 900)],
        [[60, 52]; 2]
    );
    session.handle(Input::TogglePause);
    assert_eq!(
        [left_at(&mut session, 900), left_at(&mut session, 961)],
        [[60, 52], [0, 52]]
    );
    let outcome = session.game().outcome().unwrap();
    assert_eq!(
        (outcome.winner, outcome.reason),
        (Some(Color::Black), Reason::Time)
    );
    session.handle(Input::Undo);
    assert_eq!(left_at(&mut session, 2000), [60, 52]);
}

#[test]
fn against_the_partner_undo_returns_to_the_persons_turn() {
    let partner = Some(Partner {
        side: Color::Black,
        level: 1,
    });
    let mut session = Session::new(Record {
        partner,
        ..Record::new(game(&SLOVAK, "start", "b2-c3 g7-f6 d2-e3 f6-g5"))
    });
    session.handle(Input::Undo);
    assert_eq!(session.game().turns(), 2);
    session.handle(Input::Redo);
    assert_eq!(session.game().turns(), 4);
}

#[test]
fn an_impossible_position_is_explained() {
    let mut session = session("start", "");
    session.handle(Input::SetUp);
    click(&mut session, "b8");
    assert_eq!(session.remark(), Remark::Impossible(Problem::ManOnFarRow));
    click(&mut session, "a3 c3 e3 g3 b4");
    assert_eq!(
        session.remark(),
        Remark::Impossible(Problem::TooMany { most: 12 })
    );
    session.change_editor(|editor| editor.position = Position::empty(Color::Black));
    click(&mut session, "b2 c1");
    assert_eq!(
        (session.finish_set_up(), session.remark()),
        (None, Remark::Impossible(Problem::SideEmpty))
    );
    session.change_editor(|editor| {
        editor.brush = Some(Piece {
            color: Color::Black,
            king: false,
        })
    });
    click(&mut session, "a3");
    assert_eq!(
        (session.finish_set_up(), session.remark()),
        (None, Remark::Impossible(Problem::CannotMove))
    );
    click(&mut session, "c1 h8");
    session.handle(Input::Erase(Some(square("a3"))));
    assert_eq!(fen_of(&session.finish_set_up().unwrap()), "B:Wc1,b2:Bh8");
}

#[test]
fn undo_and_redo_win_no_time_back() {
    let mut session = Session::new(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&SLOVAK, "start", "b2-c3"))
    });
    [0, 8]
        .into_iter()
        .for_each(|seconds| session.tick(Duration::from_secs(seconds)));
    session.handle(Input::Undo);
    session.handle(Input::Redo);
    assert_eq!(
        session.record().clock.unwrap().left[1],
        Duration::from_secs(52)
    );
}

#[test]
fn a_click_on_the_other_sides_piece_is_told_what_comes_first() {
    let mut session = session("W:Wc3,g3:Bd4,h8", "");
    click(&mut session, "g3 h4 h8");
    assert_eq!(session.remark(), Remark::FinishFirst);
    session.handle(Input::Finish);
    click(&mut session, "c3");
    assert_eq!(session.remark(), Remark::PressHuffFirst);
}
