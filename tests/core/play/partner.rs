//! The computer at the board, and jobs that go wrong.

use dama::{
    game::{Clock, Partner, Record},
    play::{Action, Export, Heading, Input, Mark, Msg, Notice, Request, Sentence, Task, Trouble},
    rules::{Color, SLOVAK},
};

use super::evening::{Evening, briefly};
use crate::support::{game, lines};

fn against_black(actions: &str, clock: Option<Clock>) -> Evening {
    let partner = Some(Partner {
        side: Color::Black,
        level: 2,
    });
    Evening::with(Record {
        partner,
        clock,
        ..Record::new(game(&SLOVAK, "start", actions))
    })
}

fn crash(evening: &mut Evening, task: Task) {
    let finished = evening.take_job(task).run_with(|_, _| panic!("on purpose"));
    evening.send(finished);
}

#[test]
fn a_whole_game_is_played_by_following_the_hints() {
    let mut evening = against_black("", None);
    for _ in 0..400 {
        evening.send(Action::Hint);
        let scene = evening.view().scene;
        if let Some(&(square, _)) = scene.marks.iter().find(|(_, mark)| *mark == Mark::Huffable) {
            evening.click(&SLOVAK.name_of(square).to_string());
        } else if let Some(arrow) = scene.arrows.last() {
            let names: Vec<_> = arrow
                .route
                .iter()
                .map(|&square| SLOVAK.name_of(square).to_string())
                .collect();
            evening.play(&names.join(" "));
        }
        evening.wait(2);
        if evening.game().is_over() {
            break;
        }
    }
    assert!(evening.game().is_over(), "{:?}", lines(&evening.game()));
    assert!(evening.view().panel.play_again);
}

#[test]
fn an_instant_answer_is_held_back_so_that_it_can_be_followed() {
    let mut evening = against_black("", None);
    evening.play("b2 c3");
    assert!(evening.jobs.is_empty());
    assert_eq!(evening.game().turns(), 1);
    evening.wait(1);
    assert_eq!(evening.game().turns(), 2);
}

#[test]
fn undo_returns_to_the_persons_turn() {
    let mut evening = against_black("b2-c3 g7-f6 d2-e3 f6-g5", None);
    evening.send(Action::Undo);
    assert_eq!(evening.game().turns(), 2);
    evening.send(Action::Redo);
    assert_eq!(evening.game().turns(), 4);
}

#[test]
fn undo_stops_the_thinking_and_a_late_answer_is_ignored() {
    let mut evening = against_black("", None);
    evening.held.push(Task::Partner);
    evening.play("b2 c3");
    let late = evening.take_job(Task::Partner).run_with(briefly);
    evening.send(Action::Undo);
    evening.play("d2 e3");
    evening.send(late);
    evening.wait(5);
    assert_eq!(lines(&evening.game()), ["d2-e3"]);
    let thinking = evening.take_job(Task::Partner);
    assert!(!thinking.is_cancelled());
    evening.send(Action::Undo);
    assert!(thinking.is_cancelled());
}

#[test]
fn it_moves_while_an_earlier_position_is_shown() {
    let mut evening = against_black("", Some(Clock::new(1, 0)));
    evening.play("b2 c3");
    evening.send(Input::ShowAfter(0));
    evening.wait(30);
    assert_eq!(
        (evening.game().turns(), evening.view().heading),
        (2, Heading::Start)
    );
    assert!(matches!(evening.notice(), Some(Notice::PartnerPlayed)));
    assert_eq!(evening.record().clock.unwrap().left.black.as_secs(), 59);
}

#[test]
fn after_a_panic_in_its_thinking_it_still_moves() {
    let mut evening = against_black("", None);
    evening.held.push(Task::Partner);
    evening.play("b2 c3");
    crash(&mut evening, Task::Partner);
    evening.wait(1);
    assert!(matches!(
        evening.notice(),
        Some(Notice::Crashed(Task::Partner))
    ));
    assert_eq!((evening.game().turns(), evening.jobs.len()), (2, 0));
}

#[test]
fn a_panic_in_any_other_job_is_told_and_not_repeated() {
    let starts = [
        (Task::Hint, Msg::from(Action::Hint)),
        (Task::Review, Action::Review.into()),
        (Task::Tables, Action::Hint.into()),
        (Task::ListingRecent, Action::RecentGames.into()),
        (Task::Loading, Msg::Paste("1. 32-28".into())),
    ];
    for (task, start) in starts {
        let mut evening = Evening::slovak("W:Wc3,g3:Bh8", "g3-h4");
        evening.held.push(task);
        evening.send(start);
        crash(&mut evening, task);
        assert!(
            matches!(evening.notice(), Some(Notice::Crashed(told)) if told == task),
            "{task:?}"
        );
        evening.play("h8 g7");
        evening.wait(60);
        assert_eq!(evening.game().turns(), 2);
        assert!(evening.jobs.iter().all(|job| job.task != task));
    }
}

#[test]
fn a_panic_in_a_write_is_a_failed_write() {
    let mut evening = Evening::new();
    evening.held = vec![Task::Saving, Task::Autosaving];
    evening.play("b2 c3");
    crash(&mut evening, Task::Autosaving);
    assert!(evening.view().autosave_fault.is_some());
    evening.send(Msg::SaveTo(Export::Game, evening.path("a.kpr")));
    crash(&mut evening, Task::Saving);
    assert!(matches!(
        evening.take_request(),
        Request::Alert(Trouble::Save { .. })
    ));
}

#[test]
fn a_rematch_says_which_colour_the_person_has_now() {
    let mut evening = against_black("b2-c3 resign", None);
    evening.send(Action::PlayAgain);
    evening.wait(5);
    let message = evening.view().message;
    assert!(matches!(message[..], [_, Sentence::YouPlay(Color::Black)]));
}
