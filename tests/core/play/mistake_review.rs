//! The review in the app: key moments, their punishment, and trying again.

use dama::{
    engine::{
        explanation::{English, Explanation},
        review::{Mistake, Review},
    },
    game::{Clock, Record},
    play::{
        ArrowKind, BoardAction, Gesture, Heading, Input, JobKind, Msg, NavigationAction, Notice,
        Remark, ReviewAction, ReviewGame, Scene, Sentence,
    },
    rules::{Color, INTERNATIONAL, Rules, SLOVAK},
};

use super::test_app::{TestApp, answer_briefly};
use crate::support::{blundered_game, game, random_game};

fn at_the_blunder() -> TestApp {
    let mut app = TestApp::with(Record::new(blundered_game()));
    app.send(ReviewAction::Review);
    app.send(ReviewAction::NextMistake);
    app
}

fn arrows(app: &TestApp) -> Vec<ArrowKind> {
    app.view()
        .scene
        .arrows
        .iter()
        .map(|arrow| arrow.kind)
        .collect()
}

fn pieces(app: &TestApp) -> [u32; 2] {
    app.view().players.map(|card| card.men).into()
}

#[test]
fn stepping_on_from_a_mistake_shows_the_position_after_it() {
    let mut app = at_the_blunder();
    app.send(NavigationAction::PresentPosition);
    app.send(Input::ShowAfter(3));
    for events in [2, 3, 4] {
        let scene = Scene::of(&INTERNATIONAL, app.game().node_after(events).position());
        assert_eq!(app.view().diagram.pieces, scene.pieces, "{events}");
        app.send(NavigationAction::NextPosition);
    }
}

#[test]
fn first_results_show_while_the_closer_look_runs() {
    let mut app = TestApp::with(Record::new(game(
        &INTERNATIONAL,
        "start",
        "32-28 18-23 37-32",
    )));
    app.held.push(JobKind::Review);
    app.send(ReviewAction::Review);
    for is_provisional in [true, false] {
        let finished = answer_briefly(app.take_job(JobKind::Review));
        app.send(finished);
        let view = app.view();
        assert!(
            matches!(view.message[..], [Sentence::ReviewSummary(summary)] if summary.is_provisional == is_provisional)
        );
        assert!(view.graph.is_some());
    }
    assert!(app.jobs.is_empty());
}

#[test]
fn a_careless_game_leads_with_three_moments_for_each_player_and_keeps_the_rest_for_the_asking() {
    let careless = (0..)
        .map(|seed| random_game(Rules::default(), seed))
        .find(|game| game.turns() > 40)
        .unwrap();
    let mut app = TestApp::with(Record::new(careless));
    app.send(ReviewAction::Review);
    let marked = |app: &TestApp| {
        let rows = app.view().rows;
        (0..rows.count())
            .filter(|&index| !rows.get(index).unwrap().mistakes.is_empty())
            .count()
    };
    assert_eq!(marked(&app), 6);
    assert_eq!(marked_sides(&app), [3, 3]);
    app.send(ReviewAction::ShowAllMistakes);
    assert!(marked(&app) > 6 && !app.view().is_on(ReviewAction::ShowAllMistakes));
    assert!(
        matches!(app.view().message[..], [Sentence::ReviewSummary(summary)] if summary.key_moments == 0)
    );
}

/// How many turns of White and of Black the review shows.
fn marked_sides(app: &TestApp) -> [usize; 2] {
    let review = app.view().graph.unwrap().review;
    Color::BOTH.map(|side| {
        let turns = review.findings.chunk_by(|a, b| a.ends == b.ends);
        turns.filter(|turn| turn[0].side == side).count()
    })
}

#[test]
fn against_the_computer_the_review_is_about_the_persons_moves() {
    let careless = (0..)
        .map(|seed| random_game(Rules::default(), seed))
        .find(|game| game.turns() > 40 && game.is_over())
        .unwrap();
    let mut app = TestApp::with(Record {
        partner: Some(dama::game::Partner {
            side: Color::White,
            level: 1,
        }),
        ..Record::new(careless)
    });
    app.send(ReviewAction::Review);
    assert_eq!(marked_sides(&app), [0, 3]);
    app.send(ReviewAction::ShowAllMistakes);
    assert_eq!(marked_sides(&app)[0], 0);
}

#[test]
fn the_punishment_plays_itself_and_can_be_stepped_through_without_touching_the_game() {
    let mut app = at_the_blunder();
    let before = app.inner.snapshot();
    let view = app.view();
    assert_eq!(
        (view.heading, arrows(&app)),
        (
            Heading::Mistake(Mistake::Blunder),
            vec![ArrowKind::Mistaken]
        )
    );
    assert!(matches!(
        view.message[..],
        [
            Sentence::WhoseTurn(Color::White, 2),
            Sentence::Moved {
                side: Color::White,
                ..
            },
            Sentence::Explained(ref line)
        ] if line.side == Color::Black && line.shows_gain()
    ));
    assert!(
        view.actions.get(ReviewAction::TryAgain).is_on_card
            && view.actions.get(ReviewAction::ShowAnswer).is_on_card
            && !view.actions.get(ReviewAction::ShowWhy).is_on_card
    );
    app.wait(2);
    assert!(matches!(
        app.view().narration[..],
        [Sentence::Moved {
            side: Color::White,
            ..
        }]
    ));
    app.wait(60);
    assert_eq!((pieces(&app), app.inner.next_wake()), ([16, 18], None));
    while app.view().is_on(NavigationAction::PreviousPosition) {
        app.send(NavigationAction::PreviousPosition);
    }
    assert_eq!(pieces(&app), [20, 20]);
    app.send(NavigationAction::PresentPosition);
    assert_eq!(app.view().heading, Heading::Result(Some(Color::White)));
    assert_eq!(app.inner.snapshot(), before);
}

#[test]
fn each_try_gets_its_own_answer() {
    let mut app = at_the_blunder();
    let before = app.inner.snapshot();
    app.send(Msg::Type("38-32".into()));
    assert_eq!(app.remark(), Remark::PressTryAgain);
    let mut tried = |text: &str| {
        app.send(ReviewAction::TryAgain);
        assert!(arrows(&app).is_empty());
        app.send(Msg::Type(text.into()));
        app.view().message
    };
    assert!(matches!(tried("37-32")[..], [Sentence::SameTry]));
    assert!(matches!(
        tried("28-22")[..],
        [
            Sentence::BadTry,
            Sentence::Explained(Explanation {
                side: Color::Black,
                ..
            })
        ] | [Sentence::MiddlingTry]
    ));
    assert!(matches!(tried("38-32")[..], [Sentence::GoodTry]));
    app.send(ReviewAction::ShowAnswer);
    assert_eq!(arrows(&app), [ArrowKind::Mistaken, ArrowKind::Advised]);
    assert_eq!(app.inner.snapshot(), before);
}

#[test]
fn another_try_can_follow_a_failed_one_at_once() {
    let mut app = at_the_blunder();
    app.send(ReviewAction::TryAgain);
    let start = app.view().scene.pieces;
    app.send(Msg::Type("37-32".into()));
    assert_eq!(app.view().scene.pieces, start);
    app.send(Msg::Type("38-32".into()));
    assert!(matches!(app.view().message[..], [Sentence::GoodTry]));
}

#[test]
fn a_try_can_begin_with_a_huff() {
    let mut app = TestApp::slovak("W:Wa1,c1,e1,g1,c3,g3:Bb4,a3,h8,f8,d8,b8", "g3-h4 h8-g7");
    app.send(ReviewAction::Review);
    app.send(Input::ShowAfter(2));
    assert_eq!(app.view().heading, Heading::Mistake(Mistake::MissedHuff));
    // Neither the card nor the board gives the answer away.
    assert!(!arrows(&app).contains(&ArrowKind::Advised));
    assert!(!(app.view().message.iter()).any(|fact| matches!(fact, Sentence::Finding(_))));
    app.send(ReviewAction::TryAgain);
    app.send(ReviewAction::ShowAnswer);
    let advised = app.view().scene.arrows.pop().unwrap().route;
    app.send(ReviewAction::TryAgain);
    app.send(BoardAction::Huff);
    app.click("c3");
    assert_eq!(pieces(&app), [5, 6]);
    assert!(matches!(app.view().message[..], [Sentence::NowMove]));
    for square in advised {
        app.send(Gesture::Click(Some(square)));
    }
    app.send(BoardAction::FinishMove);
    assert!(matches!(app.view().message[..], [Sentence::GoodTry]));
}

#[test]
fn huff_begins_another_try_and_is_never_said_to_be_impossible() {
    let mut app = TestApp::slovak("W:Wa1,c1,e1,g1,c3,g3:Bb4,a3,h8,f8,d8,b8", "g3-h4 h8-g7");
    app.send(ReviewAction::Review);
    app.send(Input::ShowAfter(2));
    app.send(ReviewAction::TryAgain);
    app.send(Msg::Type("h8-g7".into()));
    app.send(BoardAction::Huff);
    app.click("c3");
    assert_eq!(pieces(&app), [5, 6]);
    app.send(ReviewAction::ShowAnswer);
    assert_eq!(
        app.view().check(BoardAction::Huff),
        Err(dama::play::Remark::PressTryAgain)
    );
}

#[test]
fn a_fault_in_judging_a_try_is_told_and_the_player_may_try_on() {
    let mut app = at_the_blunder();
    app.held.push(JobKind::JudgingAttempt);
    app.send(ReviewAction::TryAgain);
    app.send(Msg::Type("28-22".into()));
    let finished = app.take_job(JobKind::JudgingAttempt).crash();
    app.send(finished);
    assert!(matches!(
        app.notice(),
        Some(Notice::Crashed(JobKind::Review))
    ));
    assert!(!app.view().actions.get(BoardAction::FinishMove).is_hidden);
}

#[test]
fn undo_takes_back_the_try_and_not_the_game() {
    let mut app = at_the_blunder();
    let before = app.inner.snapshot();
    app.send(ReviewAction::TryAgain);
    app.send(Msg::Type("37-32".into()));
    for _ in 0..2 {
        app.send(BoardAction::Undo);
    }
    assert_eq!(
        (app.remark(), app.view().heading),
        (Remark::NothingToUndo, Heading::TryAgain)
    );
    assert_eq!(app.inner.snapshot(), before);
}

#[test]
fn a_mark_that_the_closer_look_withdraws_is_left() {
    let mut app = TestApp::with(Record::new(blundered_game()));
    app.held.push(JobKind::Review);
    app.send(ReviewAction::Review);
    let glance = answer_briefly(app.take_job(JobKind::Review));
    app.send(glance);
    app.send(ReviewAction::NextMistake);
    assert!(
        app.inner.next_wake().is_some()
            && app.view().actions.get(ReviewAction::TryAgain).is_on_card
    );
    let closer = app
        .take_job(JobKind::Review)
        .answer::<ReviewGame>(Some(Review::default()))
        .unwrap();
    app.send(closer);
    assert_eq!(app.view().heading, Heading::Move(2));
}

#[test]
fn a_running_clock_goes_on_while_a_mistake_is_looked_at() {
    let mut app = TestApp::with(Record {
        clock: Some(Clock::new(1, 0)),
        ..Record::new(game(&INTERNATIONAL, "start", "32-28 18-23 37-32"))
    });
    app.send(ReviewAction::Review);
    app.send(ReviewAction::NextMistake);
    assert_eq!(arrows(&app), [ArrowKind::Mistaken, ArrowKind::Advised]);
    app.wait(10);
    assert_eq!(app.record().clock.unwrap().left.black.as_secs(), 50);
}

#[test]
fn the_answer_says_why_it_is_better_and_show_why_then_plays_its_line() {
    let mut app = at_the_blunder();
    app.send(ReviewAction::ShowAnswer);
    let [_, Sentence::Finding(finding), Sentence::Explained(reason)] = &app.view().message[..]
    else {
        panic!("{:?}", app.view().message)
    };
    let (finding, reason) = (finding.clone(), reason.clone());
    assert_eq!(
        (reason.side, &reason.turns[0]),
        (Color::White, &finding.better)
    );
    assert!(app.view().actions.get(ReviewAction::ShowWhy).is_on_card);
    app.send(ReviewAction::ShowWhy);
    app.wait(60);
    let mut line = app.game();
    line.undo_to(finding.begins, None);
    reason
        .turns
        .iter()
        .for_each(|turn| turn.play(&mut line).unwrap());
    assert_eq!(
        app.view().scene.pieces,
        Vec::from_iter(line.position().pieces())
    );
}

#[test]
fn a_hint_says_why() {
    let mut app = TestApp::slovak("W:Wc1,g1:Bd2,f4,b8,h8", "");
    app.send(BoardAction::Hint);
    let [Sentence::Hint(turn), Sentence::Explained(reason)] = &app.view().message[..] else {
        panic!("{:?}", app.view().message)
    };
    assert_eq!(turn.actions(&SLOVAK), ["c1xe3xg5"]);
    assert!(
        reason
            .text(&SLOVAK, &English)
            .starts_with("With it White takes two men.")
    );
}
