//! From a lesson, through puzzles of its topic, to the next lesson.

use dama::{
    formats::store::Learner,
    game::Game,
    learn::{LESSONS, Puzzle, RULES_LESSONS, built_in},
    play::{Exercise, LearnAction, Pick},
    rules::{Rules, SLOVAK},
};

use super::learner::{FIRST, choose, enact, shown_puzzle, solve};
use crate::play::test_app::TestApp;

fn next(app: &mut TestApp) {
    app.send(LearnAction::NextExercise);
    app.wait(5);
}

fn pass_lesson(app: &mut TestApp, lesson: usize) {
    choose(app, "Eva", FIRST, Pick::Lesson(lesson));
    let mut mirror = Game::new(Rules::default());
    for step in LESSONS[lesson].steps {
        mirror = step.setting().map_or(mirror, |(game, _)| game);
        let right = step.right_events(&mirror).remove(0);
        enact(app, &right);
        mirror.apply(right).unwrap();
        (step.reply.split_whitespace()).for_each(|action| mirror.act(action).unwrap());
        app.wait(5);
        next(app);
    }
}

#[test]
fn every_lesson_of_tactics_and_no_other_has_puzzles() {
    for (index, lesson) in LESSONS.iter().enumerate() {
        assert_eq!(lesson.topic.is_some(), index >= RULES_LESSONS);
    }
    for topic in LESSONS.iter().filter_map(|lesson| lesson.topic) {
        let puzzles = topic.puzzles_for(&Learner::default());
        assert_eq!(puzzles.len(), 3, "{topic:?}");
        assert!(puzzles.is_sorted_by_key(|puzzle| puzzle.grade()));
        assert_eq!(puzzles[0].grade(), Some(2), "{topic:?}");
    }
}

#[test]
fn three_puzzles_lead_to_the_next_lesson_and_the_unsolved_come_first() {
    let mut app = TestApp::new();
    let topic = LESSONS[RULES_LESSONS].topic.unwrap();
    let mut round = || -> [Puzzle; 3] {
        pass_lesson(&mut app, RULES_LESSONS);
        // The first is solved, and the others are skipped.
        solve(&mut app);
        let shown = [(); 3].map(|()| {
            let puzzle = shown_puzzle(&app);
            next(&mut app);
            puzzle
        });
        let lesson = RULES_LESSONS + 1;
        assert_eq!(
            app.view().exercise,
            Some(Exercise::Lesson { lesson, step: 0 })
        );
        shown
    };
    let (first, second) = (round(), round());
    assert!(
        first
            .iter()
            .chain(&second)
            .all(|puzzle| topic.is_shown_by(puzzle))
    );
    assert_eq!(first[1..], second[..2]);
    assert!(!second.contains(&first[0]));
}

#[test]
fn picking_a_puzzle_leaves_the_path() {
    let mut app = TestApp::new();
    pass_lesson(&mut app, RULES_LESSONS);
    choose(&mut app, "Eva", FIRST, Pick::Puzzle);
    next(&mut app);
    assert_eq!(shown_puzzle(&app), built_in(&SLOVAK)[1]);
}
