//! The computer at the board, and jobs that go wrong.

use dama::{
    game::{Clock, Partner, Record},
    play::{
        Action, Alert, BoardAction, Export, Heading, Input, JobKind, Mark, Msg, Notice, Request,
        ReviewAction, Sentence, StorageAction,
    },
    rules::{Color, SLOVAK},
};

use super::test_app::{TestApp, answer_briefly};
use crate::support::{game, lines};

fn against_black(actions: &str, clock: Option<Clock>) -> TestApp {
    let partner = Some(Partner {
        side: Color::Black,
        level: 2,
    });
    TestApp::with(Record {
        partner,
        clock,
        ..Record::new(game(&SLOVAK, "start", actions))
    })
}

fn crash(app: &mut TestApp, kind: JobKind) {
    let finished = app.take_job(kind).crash();
    app.send(finished);
}

#[test]
fn a_whole_game_is_played_by_following_the_hints() {
    let mut app = against_black("", None);
    for _ in 0..400 {
        app.send(BoardAction::Hint);
        let scene = app.view().scene;
        if let Some(&(square, _)) = scene.marks.iter().find(|(_, mark)| *mark == Mark::Huffable) {
            app.click(&SLOVAK.name_of(square).to_string());
        } else if let Some(arrow) = scene.arrows.last() {
            let names: Vec<_> = arrow
                .route
                .iter()
                .map(|&square| SLOVAK.name_of(square).to_string())
                .collect();
            app.play(&names.join(" "));
        }
        app.wait(2);
        if app.game().is_over() {
            break;
        }
    }
    assert!(app.game().is_over(), "{:?}", lines(&app.game()));
    assert!(app.view().actions.get(StorageAction::PlayAgain).is_on_card);
}

#[test]
fn an_instant_answer_is_held_back_so_that_it_can_be_followed() {
    let mut app = against_black("", None);
    app.play("b2 c3");
    assert!(app.jobs.is_empty());
    assert_eq!(app.game().turns(), 1);
    app.wait(1);
    assert_eq!(app.game().turns(), 2);
}

#[test]
fn undo_returns_to_the_persons_turn() {
    let mut app = against_black("b2-c3 g7-f6 d2-e3 f6-g5", None);
    app.send(BoardAction::Undo);
    assert_eq!(app.game().turns(), 2);
    app.send(BoardAction::Redo);
    assert_eq!(app.game().turns(), 4);
}

#[test]
fn undo_stops_the_thinking_and_a_late_answer_is_ignored() {
    let mut app = against_black("", None);
    app.held.push(JobKind::Computer);
    app.play("b2 c3");
    let late = answer_briefly(app.take_job(JobKind::Computer));
    app.send(BoardAction::Undo);
    app.play("d2 e3");
    app.send(late);
    app.wait(5);
    assert_eq!(lines(&app.game()), ["d2-e3"]);
    let thinking = app.take_job(JobKind::Computer);
    assert!(!thinking.is_cancelled());
    app.send(BoardAction::Undo);
    assert!(thinking.is_cancelled());
}

#[test]
fn it_moves_while_an_earlier_position_is_shown() {
    let mut app = against_black("", Some(Clock::new(1, 0)));
    app.play("b2 c3");
    app.send(Input::ShowAfter(0));
    app.wait(30);
    assert_eq!(
        (app.game().turns(), app.view().heading),
        (2, Heading::Start)
    );
    assert!(matches!(app.notice(), Some(Notice::ComputerPlayed)));
    assert_eq!(app.record().clock.unwrap().left.black.as_secs(), 59);
}

#[test]
fn after_a_panic_in_its_thinking_it_still_moves() {
    let mut app = against_black("", None);
    app.held.push(JobKind::Computer);
    app.play("b2 c3");
    crash(&mut app, JobKind::Computer);
    app.wait(1);
    assert!(matches!(
        app.notice(),
        Some(Notice::Crashed(JobKind::Computer))
    ));
    assert_eq!((app.game().turns(), app.jobs.len()), (2, 0));
}

#[test]
fn a_panic_in_any_other_job_is_told_and_not_repeated() {
    let starts = [
        (JobKind::Hint, Msg::from(BoardAction::Hint)),
        (JobKind::Review, ReviewAction::Review.into()),
        (JobKind::LoadingTables, BoardAction::Hint.into()),
        (JobKind::ListingMyGames, Action::MyGames.into()),
        (JobKind::Loading, Msg::Paste("1. 32-28".into())),
    ];
    for (kind, start) in starts {
        let mut app = TestApp::slovak("W:Wc3,g3:Bh8", "g3-h4");
        app.held.push(kind);
        app.send(start);
        crash(&mut app, kind);
        assert!(
            matches!(app.notice(), Some(Notice::Crashed(told)) if told == kind),
            "{kind:?}"
        );
        app.play("h8 g7");
        app.wait(60);
        assert_eq!(app.game().turns(), 2);
        assert!(app.jobs.iter().all(|job| job.kind != kind));
    }
}

#[test]
fn a_panic_in_a_write_is_a_failed_write() {
    let mut app = TestApp::new();
    app.held = vec![JobKind::Saving, JobKind::Autosaving];
    app.play("b2 c3");
    crash(&mut app, JobKind::Autosaving);
    assert!(app.view().autosave_fault.is_some());
    app.send(Msg::SaveTo(Export::Game, app.path("a.kpr")));
    crash(&mut app, JobKind::Saving);
    assert!(matches!(
        app.take_request(),
        Request::Alert(Alert::Save { .. })
    ));
}

#[test]
fn a_rematch_says_which_colour_the_person_has_now() {
    let mut app = against_black("b2-c3 resign", None);
    app.send(StorageAction::PlayAgain);
    app.wait(5);
    let message = app.view().message;
    assert!(matches!(message[..], [_, Sentence::YouPlay(Color::Black)]));
}
