//! The lessons, played in the app.

use dama::{
    game::{Event, Game},
    learn::{LESSONS, Slip},
    play::{BoardAction, Exercise, LearnAction, Pick, Request, Sentence, Tone},
    rules::Rules,
};

use super::learner::{FIRST, choose, enact, slip, solve};
use crate::play::test_app::TestApp;

#[test]
fn every_lesson_is_played_to_its_end_with_every_wrong_move_at_every_step() {
    let mut app = TestApp::new();
    choose(&mut app, "Eva", FIRST, Pick::Lesson(0));
    let mut mirror = Game::new(Rules::default());
    for (lesson, steps) in LESSONS.iter().map(|lesson| lesson.steps).enumerate() {
        for (step, data) in steps.iter().enumerate() {
            if let Some((game, _)) = data.setting() {
                mirror = game;
                (data.before.split_whitespace()).for_each(|action| mirror.act(action).unwrap());
            }
            let asked = app.view();
            assert_eq!(asked.exercise, Some(Exercise::Lesson { lesson, step }));
            assert!(matches!(asked.message[..], [Sentence::Words(kind)] if kind == data.task));
            assert_eq!(
                data.marked_squares().count(),
                data.marked.split_whitespace().count()
            );

            let right = data.right_events(&mirror);
            assert_eq!(right.len(), data.right.split_whitespace().count());
            let moves = mirror.moves().into_iter().map(Event::Move);
            let mut wrong: Vec<_> = moves
                .chain(
                    mirror
                        .standing()
                        .draw_available()
                        .then_some(Event::Agreement),
                )
                .collect();
            wrong.retain(|event| !right.contains(event));
            assert!(!wrong.is_empty(), "{}", data.task);
            for event in wrong {
                enact(&mut app, &event);
                assert_ne!(slip(&app), Slip::Told(""), "{event:?} for {}", data.task);
                app.wait(5);
                assert_eq!(app.view().scene, asked.scene);
            }

            enact(&mut app, &right[0]);
            mirror.apply(right[0].clone()).unwrap();
            (data.reply.split_whitespace()).for_each(|action| mirror.act(action).unwrap());
            app.wait(5);
            assert_eq!(
                app.view().actions.get(LearnAction::NextExercise).is_on_card,
                !data.praise.is_empty()
            );
            app.send(LearnAction::NextExercise);
            app.wait(5);
        }
        for _ in 0..LESSONS[lesson].topic.map_or(0, |_| 3) {
            solve(&mut app);
            app.send(LearnAction::NextExercise);
            app.wait(5);
        }
    }
    let Request::ShowLearning(catalogue) = app.take_request() else {
        panic!()
    };
    assert!(catalogue.place.shows_puzzles);
    assert!(
        LESSONS
            .iter()
            .all(|lesson| catalogue.learning.of("eva").has_finished(lesson.id))
    );
}

#[test]
fn a_quick_learner_need_not_wait_for_the_reply() {
    let mut app = TestApp::new();
    choose(&mut app, "Eva", FIRST, Pick::Lesson(0));
    app.play("c3 d4");
    app.play("d4 c5");
    assert!(app.view().actions.get(LearnAction::NextExercise).is_on_card);
}

#[test]
fn each_task_is_one_short_sentence() {
    for step in LESSONS.iter().flat_map(|lesson| lesson.steps) {
        assert!(step.task.split(' ').count() <= 15, "{}", step.task);
        assert_eq!(
            step.task.matches(['.', '!', '?']).count(),
            1,
            "{}",
            step.task
        );
    }
}

#[test]
fn an_illegal_step_in_a_lesson_is_explained_kindly() {
    let mut app = TestApp::new();
    choose(&mut app, "", FIRST, Pick::Lesson(0));
    app.click("c3 b2");
    let view = app.view();
    assert!(matches!(
        view.message[..],
        [Sentence::NotQuite, Sentence::Remark(_)]
    ));
    assert_eq!(view.tone, Tone::Kind);
}

#[test]
fn only_the_first_start_mentions_the_lessons() {
    let mut app = TestApp::new();
    assert!(app.view().actions.get(LearnAction::Learn).is_on_card && app.requests.is_empty());
    app.restart();
    assert!(!app.view().actions.get(LearnAction::Learn).is_on_card);
}

#[test]
fn no_ghost_stands_on_the_square_that_a_lesson_asks_for() {
    let mut app = TestApp::new();
    let lesson = LESSONS.iter().position(|lesson| lesson.id == "huffing");
    choose(&mut app, "Eva", FIRST, Pick::Lesson(lesson.unwrap()));
    let pieces = app.view().scene.pieces.len();
    app.send(BoardAction::Huff);
    app.click("d4");
    app.wait(5);
    let scene = app.view().scene;
    assert_eq!((scene.pieces.len(), scene.ghost), (pieces - 1, None));
    assert!(scene.arrows.is_empty());
}

#[test]
fn a_lesson_asks_for_finish_move_once_the_right_move_is_in_hand() {
    let mut app = TestApp::new();
    choose(&mut app, "", FIRST, Pick::Lesson(1));
    app.click("c3 b4");
    assert!(
        !app.view()
            .actions
            .get(BoardAction::FinishMove)
            .is_highlighted
    );
    app.send(BoardAction::TakeBack);
    app.click("c3 e5");
    assert!(
        app.view()
            .actions
            .get(BoardAction::FinishMove)
            .is_highlighted
    );
}

#[test]
fn a_hint_in_a_lesson_keeps_the_task() {
    let mut app = TestApp::new();
    choose(&mut app, "Eva", FIRST, Pick::Lesson(1));
    app.send(BoardAction::Hint);
    assert!(matches!(app.view().message[..],
        [Sentence::Words(task), Sentence::Hint(_)] if task == LESSONS[1].steps[0].task));
}
