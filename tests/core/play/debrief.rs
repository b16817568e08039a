//! The review in the app: key moments, their punishment, and trying again.

use dama::{
    engine::review::{Mistake, Review, Upshot},
    game::{Clock, Record},
    play::{
        Action, Answer, ArrowKind, Gesture, Heading, Input, Msg, Notice, Remark, Sentence, Task,
    },
    rules::{Color, INTERNATIONAL, Rules},
};

use super::evening::{Evening, briefly};
use crate::support::{blundered_game, game, random_game};

fn at_the_blunder() -> Evening {
    let mut evening = Evening::with(Record::new(blundered_game()));
    evening.send(Action::Review);
    evening.send(Action::NextMistake);
    evening
}

fn arrows(evening: &Evening) -> Vec<ArrowKind> {
    evening
        .view()
        .scene
        .arrows
        .iter()
        .map(|arrow| arrow.kind)
        .collect()
}

fn pieces(evening: &Evening) -> [u32; 2] {
    evening.view().players.map(|card| card.men).into()
}

#[test]
fn first_results_show_while_the_closer_look_runs() {
    let mut evening = Evening::with(Record::new(game(
        &INTERNATIONAL,
        "start",
        "32-28 18-23 37-32",
    )));
    evening.held.push(Task::Review);
    evening.send(Action::Review);
    for is_provisional in [true, false] {
        let finished = evening.take_job(Task::Review).run_with(briefly);
        evening.send(finished);
        let view = evening.view();
        assert!(
            matches!(view.message[..], [Sentence::ReviewSummary(summary)] if summary.is_provisional == is_provisional)
        );
        assert!(view.graph.is_some());
    }
    assert!(evening.jobs.is_empty());
}

#[test]
fn a_careless_game_leads_with_three_moments_and_keeps_the_rest_for_the_asking() {
    let careless = (0..)
        .map(|seed| random_game(Rules::default(), seed))
        .find(|game| game.turns() > 40)
        .unwrap();
    let mut evening = Evening::with(Record::new(careless));
    evening.send(Action::Review);
    let marked = |evening: &Evening| {
        let rows = evening.view().rows;
        (0..rows.count())
            .filter(|&index| !rows.get(index).unwrap().mistakes.is_empty())
            .count()
    };
    assert_eq!(marked(&evening), 3);
    evening.send(Action::ShowAllMistakes);
    assert!(marked(&evening) > 5 && !evening.view().is_on(Action::ShowAllMistakes));
    assert!(
        matches!(evening.view().message[..], [Sentence::ReviewSummary(summary)] if summary.key_moments == 0)
    );
}

#[test]
fn the_punishment_plays_itself_and_can_be_stepped_through_without_touching_the_game() {
    let mut evening = at_the_blunder();
    let before = evening.app.sitting();
    let view = evening.view();
    assert_eq!(
        (view.heading, arrows(&evening)),
        (
            Heading::Mistake(Mistake::Blunder),
            vec![ArrowKind::Mistaken]
        )
    );
    assert!(matches!(
        view.message[..],
        [
            Sentence::Moved {
                side: Color::White,
                ..
            },
            Sentence::Punished(Color::Black, Upshot::Takes { .. })
        ]
    ));
    assert!(view.panel.try_again && view.panel.show_answer && !view.panel.show_why);
    evening.wait(2);
    assert!(matches!(
        evening.view().narration[..],
        [Sentence::Moved {
            side: Color::White,
            ..
        }]
    ));
    evening.wait(60);
    assert_eq!(
        (pieces(&evening), evening.app.next_wake()),
        ([16, 18], None)
    );
    while evening.view().is_on(Action::PreviousPosition) {
        evening.send(Action::PreviousPosition);
    }
    assert_eq!(pieces(&evening), [20, 20]);
    evening.send(Action::PresentPosition);
    assert_eq!(evening.view().heading, Heading::Result(Some(Color::White)));
    assert_eq!(evening.app.sitting(), before);
}

#[test]
fn each_try_gets_its_own_answer() {
    let mut evening = at_the_blunder();
    let before = evening.app.sitting();
    evening.send(Msg::Type("38-32".into()));
    assert_eq!(evening.remark(), Remark::PressTryAgain);
    let mut tried = |text: &str| {
        evening.send(Action::TryAgain);
        assert!(arrows(&evening).is_empty());
        evening.send(Msg::Type(text.into()));
        evening.view().message
    };
    assert!(matches!(tried("37-32")[..], [Sentence::SameTry]));
    assert!(matches!(
        tried("28-22")[..],
        [Sentence::BadTry, Sentence::Punished(Color::Black, _)] | [Sentence::MiddlingTry]
    ));
    assert!(matches!(tried("38-32")[..], [Sentence::GoodTry]));
    evening.send(Action::ShowAnswer);
    assert_eq!(arrows(&evening), [ArrowKind::Mistaken, ArrowKind::Advised]);
    assert_eq!(evening.app.sitting(), before);
}

#[test]
fn another_try_can_follow_a_failed_one_at_once() {
    let mut evening = at_the_blunder();
    evening.send(Action::TryAgain);
    let start = evening.view().scene.pieces;
    evening.send(Msg::Type("37-32".into()));
    assert_eq!(evening.view().scene.pieces, start);
    evening.send(Msg::Type("38-32".into()));
    assert!(matches!(evening.view().message[..], [Sentence::GoodTry]));
}

#[test]
fn a_try_can_begin_with_a_huff() {
    let mut evening = Evening::slovak("W:Wa1,c1,e1,g1,c3,g3:Bb4,a3,h8,f8,d8,b8", "g3-h4 h8-g7");
    evening.send(Action::Review);
    evening.send(Input::ShowAfter(2));
    assert_eq!(
        evening.view().heading,
        Heading::Mistake(Mistake::MissedHuff)
    );
    let advised = evening.view().scene.arrows.pop().unwrap().route;
    evening.send(Action::TryAgain);
    evening.send(Action::Huff);
    evening.click("c3");
    assert_eq!(pieces(&evening), [5, 6]);
    assert!(matches!(evening.view().message[..], [Sentence::NowMove]));
    for square in advised {
        evening.send(Gesture::Click(Some(square)));
    }
    evening.send(Action::FinishMove);
    assert!(matches!(evening.view().message[..], [Sentence::GoodTry]));
}

#[test]
fn huff_begins_another_try_and_is_never_said_to_be_impossible() {
    let mut evening = Evening::slovak("W:Wa1,c1,e1,g1,c3,g3:Bb4,a3,h8,f8,d8,b8", "g3-h4 h8-g7");
    evening.send(Action::Review);
    evening.send(Input::ShowAfter(2));
    evening.send(Action::TryAgain);
    evening.send(Msg::Type("h8-g7".into()));
    evening.send(Action::Huff);
    evening.click("c3");
    assert_eq!(pieces(&evening), [5, 6]);
    evening.send(Action::ShowAnswer);
    assert_eq!(
        evening.view().check(Action::Huff),
        Err(dama::play::Remark::PressTryAgain)
    );
}

#[test]
fn a_fault_in_judging_a_try_is_told_and_the_player_may_try_on() {
    let mut evening = at_the_blunder();
    evening.held.push(Task::Attempt);
    evening.send(Action::TryAgain);
    evening.send(Msg::Type("28-22".into()));
    let finished = evening
        .take_job(Task::Attempt)
        .run_with(|_, _| panic!("on purpose"));
    evening.send(finished);
    assert!(matches!(
        evening.notice(),
        Some(Notice::Crashed(Task::Review))
    ));
    assert!(evening.view().panel.turn_buttons);
}

#[test]
fn undo_takes_back_the_try_and_not_the_game() {
    let mut evening = at_the_blunder();
    let before = evening.app.sitting();
    evening.send(Action::TryAgain);
    evening.send(Msg::Type("37-32".into()));
    for _ in 0..2 {
        evening.send(Action::Undo);
    }
    assert_eq!(
        (evening.remark(), evening.view().heading),
        (Remark::NothingToUndo, Heading::TryAgain)
    );
    assert_eq!(evening.app.sitting(), before);
}

#[test]
fn a_mark_that_the_closer_look_withdraws_is_left() {
    let mut evening = Evening::with(Record::new(blundered_game()));
    evening.held.push(Task::Review);
    evening.send(Action::Review);
    let glance = evening.take_job(Task::Review).run_with(briefly);
    evening.send(glance);
    evening.send(Action::NextMistake);
    assert!(evening.app.next_wake().is_some() && evening.view().panel.try_again);
    let closer = evening
        .take_job(Task::Review)
        .run_with(|_, _| Answer::Review(Review::default()));
    evening.send(closer);
    assert_eq!(evening.view().heading, Heading::Move(2));
}

#[test]
fn a_running_clock_goes_on_while_a_mistake_is_looked_at() {
    let mut evening = Evening::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&INTERNATIONAL, "start", "32-28 18-23 37-32"))
    });
    evening.send(Action::Review);
    evening.send(Action::NextMistake);
    assert_eq!(arrows(&evening), [ArrowKind::Mistaken, ArrowKind::Advised]);
    evening.wait(10);
    assert_eq!(evening.record().clock.unwrap().left.black.as_secs(), 50);
}
