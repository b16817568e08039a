//! What is kept of each learner's progress, and which puzzle comes next.

use std::fs;

use dama::{
    learn::built_in,
    play::{
        Catalogue, LearnAction, LearnChoice, Msg, Notice, Pick, PuzzlePlace, PuzzleSource,
        Question, Request,
    },
    rules::{CZECH, SLOVAK},
};

use super::learner::{
    FIRST, begin_puzzle, catalogue, choose, play, shown_puzzle, solve, wrong_turn,
};
use crate::play::test_app::TestApp;

#[test]
fn a_missed_puzzle_comes_back_later_and_progress_is_kept_for_each_name() {
    let mut app = TestApp::new();
    let missed = begin_puzzle(&mut app, 1);
    play(&mut app, &wrong_turn(missed));
    app.wait(9);
    let mut ids = Vec::new();
    for _ in 0..6 {
        solve(&mut app);
        app.send(LearnAction::NextExercise);
        app.wait(5);
        ids.push(shown_puzzle(&app).id);
    }
    assert_eq!(
        ids,
        [1, 2, 3, 4, 0, 5].map(|index| built_in(&SLOVAK)[index].id.clone())
    );
    app.restart();
    let Catalogue {
        learning, names, ..
    } = catalogue(&mut app);
    assert_eq!(names, ["Eva", ""]);
    assert!(learning.of("EVA").has_solved(&missed.id) && !learning.of("").has_solved(&missed.id));
}

#[test]
fn a_damaged_progress_file_is_set_aside_and_costs_no_game() {
    let mut app = TestApp::slovak("start", "b2-c3");
    fs::write(app.path("store/learning.json"), "{\"learners\": [").unwrap();
    app.restart();
    let shown = catalogue(&mut app);
    let Some(Notice::ProgressSetAside(path)) = app.notice() else {
        panic!()
    };
    assert_eq!(shown.set_aside.as_ref(), Some(&path));
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"learners\": [");
    assert_eq!(app.game().turns(), 1);
}

#[test]
fn the_progress_of_a_newer_dama_is_left_as_it_is() {
    let mut app = TestApp::new();
    let (path, text) = (
        app.path("store/learning.json"),
        r#"{"version": 2, "learners": []}"#,
    );
    fs::write(&path, text).unwrap();
    catalogue(&mut app);
    assert!(matches!(app.notice(), Some(Notice::ProgressNotKept(_))));
    let puzzle = begin_puzzle(&mut app, 1);
    play(&mut app, &puzzle.solution[0]);
    app.wait(5);
    assert!(
        catalogue(&mut app)
            .learning
            .of("Eva")
            .has_solved(&puzzle.id)
    );
    app.send(Msg::Quit);
    assert!(matches!(
        app.take_request(),
        Request::Ask(Question::QuitUnwritten(_))
    ));
    assert_eq!(fs::read_to_string(path).unwrap(), text);
}

#[test]
fn stored_progress_of_version_1_opens() {
    let mut app = TestApp::new();
    fs::write(
        app.path("store/learning.json"),
        include_str!("../../../data/learning-1.json"),
    )
    .unwrap();
    let Catalogue { learning, kept, .. } = catalogue(&mut app);
    let learner = learning.of(&learning.learner);
    assert!(learner.has_finished("moving") && learner.has_solved("a") && learner.is_due("b"));
    assert_eq!((kept[0].turns(), kept[0].state().offenders.len()), (1, 1));
}

#[test]
fn puzzles_that_come_back_can_be_skipped_and_leave_the_grade_as_it_was() {
    let mut app = TestApp::new();
    let puzzles = built_in(&SLOVAK);
    for (index, puzzle) in puzzles.iter().enumerate().take(6) {
        choose(&mut app, "Eva", (FIRST.0, index), Pick::Puzzle);
        play(&mut app, &wrong_turn(puzzle));
        app.wait(9);
    }
    let hard = puzzles.iter().position(|puzzle| puzzle.grade() == Some(4));
    choose(&mut app, "Eva", (FIRST.0, hard.unwrap()), Pick::Next);
    let shown: Vec<_> = (0..12)
        .map(|_| {
            let puzzle = shown_puzzle(&app);
            app.send(LearnAction::NextExercise);
            app.wait(5);
            (puzzle.grade(), puzzle.id)
        })
        .collect();
    assert_eq!((shown[0].0, shown[11].0), (Some(1), Some(4)));
    let fresh: std::collections::HashSet<_> = shown
        .iter()
        .filter(|(grade, _)| *grade == Some(4))
        .collect();
    assert!(fresh.len() >= 6, "{shown:?}");
}

#[test]
fn each_running_copy_keeps_its_own_learner() {
    let mut app = TestApp::new();
    let mut other = app.another_copy();
    choose(&mut app, "Eva", FIRST, Pick::Puzzle);
    choose(&mut other, "Ivo", FIRST, Pick::Puzzle);
    let mut solved = Vec::new();
    for _ in 0..2 {
        solved.push(shown_puzzle(&app).id);
        solve(&mut app);
        app.send(LearnAction::NextExercise);
        app.wait(5);
    }
    for (copy, name) in [(&mut app, "Eva"), (&mut other, "Ivo")] {
        let learning = catalogue(copy).learning;
        assert_eq!(learning.learner, name);
        assert!(
            solved
                .iter()
                .all(|id| learning.of("Eva").has_solved(id) && !learning.of("Ivo").has_solved(id))
        );
    }
}

#[test]
fn a_slip_neither_keeps_nor_takes_away_the_solved_mark() {
    let mut app = TestApp::new();
    let puzzle = begin_puzzle(&mut app, 1);
    let marks = |app: &mut TestApp| {
        let learning = catalogue(app).learning;
        let eva = learning.of("Eva");
        (eva.has_solved(&puzzle.id), eva.has_missed(&puzzle.id))
    };
    let slip = |app: &mut TestApp| {
        play(app, &wrong_turn(puzzle));
        app.wait(9);
    };
    slip(&mut app);
    assert_eq!(marks(&mut app), (false, true));
    solve(&mut app);
    app.restart();
    assert_eq!(marks(&mut app), (true, true));
    begin_puzzle(&mut app, 1);
    solve(&mut app);
    assert_eq!(marks(&mut app), (true, false));
    begin_puzzle(&mut app, 1);
    slip(&mut app);
    assert_eq!(marks(&mut app), (true, true));
}

#[test]
fn each_learners_rule_set_is_remembered_in_an_optional_field() {
    let mut app = TestApp::new();
    let czech = PuzzleSource::BuiltIn(&CZECH);
    let stored = |app: &TestApp| fs::read_to_string(app.path("store/learning.json")).unwrap();
    choose(&mut app, "Ivo", FIRST, Pick::Puzzle);
    assert!(!stored(&app).contains("puzzle_rules"));
    choose(&mut app, "Eva", (czech, 0), Pick::Puzzle);
    app.restart();
    let shown = catalogue(&mut app);
    assert_eq!(shown.first_place().source, czech);
    assert_eq!(shown.place_of("Ivo").source, FIRST.0);

    // Older releases read only version 1, and a rule set with no puzzles is no harm.
    let mut file: serde_json::Value = serde_json::from_str(&stored(&app)).unwrap();
    assert_eq!(file["version"], 1);
    file["learners"]["eva"]["puzzle_rules"] = "unknown".into();
    fs::write(app.path("store/learning.json"), file.to_string()).unwrap();
    app.restart();
    assert_eq!(catalogue(&mut app).first_place().source, FIRST.0);
}

#[test]
fn a_new_learner_is_listed_before_solving_anything() {
    let mut app = TestApp::new();
    for name in ["Zuzka", "Ivo"] {
        catalogue(&mut app);
        app.send(Msg::Learn(LearnChoice {
            learner: name.into(),
            place: PuzzlePlace::default(),
            pick: None,
        }));
    }
    app.restart();
    assert_eq!(catalogue(&mut app).names, ["Ivo", "Zuzka", ""]);
}
