//! What a book's problem accepts, and which games are problems at all.

use dama::{
    learn::{Puzzle, Slip},
    play::{Heading, JobKind, LearnAction, ReviewAction, Sentence},
};

use super::learner::{shown_puzzle, slip};
use crate::{play::test_app::TestApp, support::clean};

const THREE_KINGS: &str = r#"[GameType "25"] [Result "1-0"] [FEN "W:WKa1,Kc1,Ke1:BKh6"] 1. e1-d2 VARIATION
    1... h6-f8 2. a1-g7 f8:h6 3. d2-g5 h6:f4 4. c1:h6 *"#;

/// The problem has its file to itself.
fn solving(variation: &str) -> TestApp {
    let mut app = TestApp::new();
    app.open("lone.pdn", &THREE_KINGS.replace("VARIATION", variation));
    assert!(app.view().actions.get(LearnAction::SolveProblem).is_on_card);
    assert_eq!(app.view().rows.count(), 1, "the solution is hidden");
    app.send(LearnAction::SolveProblem);
    app
}

fn try_moves(app: &mut TestApp, moves: &str) {
    for mv in moves.split(' ') {
        app.wait(5);
        app.type_moves(mv);
    }
}

#[test]
fn an_alternative_that_the_book_gives_is_accepted() {
    for mark in ["!", ""] {
        let mut app = solving(&format!(
            "(1. e1-f2{mark} h6-f8 2. a1-g7 f8:h6 3. f2-e3 h6:d2 4. c1:h6)"
        ));
        try_moves(&mut app, "e1-f2 a1-g7 f2-e3 c1:h6");
        assert_eq!(app.view().heading, Heading::Done);
    }
}

#[test]
fn a_variation_that_shows_a_failure_is_no_solution() {
    for variation in ["(1. c1-e3?)", "(1. c1-e3 h6:c1)"] {
        let mut app = solving(variation);
        try_moves(&mut app, "c1-e3");
        assert!(matches!(slip(&app), Slip::Answered(_)), "{variation}");
    }
}

#[test]
fn a_turn_that_the_tables_prove_as_good_is_accepted_once_they_are_there() {
    let mut app = solving("");
    try_moves(&mut app, "e1-f2");
    assert!(matches!(
        app.view().message[..],
        [Sentence::Checking | Sentence::Task(..)]
    ));
    app.release(JobKind::LoadingTables);
    app.wait(5);
    assert!(
        matches!(app.view().message[..], [Sentence::GoOn]),
        "{:?}",
        app.view().message
    );

    // This one wins too, but later.
    app.send(ReviewAction::TryAgain);
    try_moves(&mut app, "a1-b2");
    assert_eq!(slip(&app), Slip::NotTheLine);
}

#[test]
fn what_was_tried_beside_a_hidden_solution_is_no_alternative() {
    let mut app = TestApp::new();
    app.open("lone.pdn", &THREE_KINGS.replace("VARIATION", ""));
    app.type_moves("a1-b2");
    app.send(LearnAction::SolveProblem);
    assert_eq!(shown_puzzle(&app).alternatives, []);
}

#[test]
fn a_game_that_is_lost_before_the_solver_moves_is_no_problem() {
    let lost = r#"[GameType "25"] [FEN "B:Wc3:Bd4"] [Result "1-0"]"#;
    assert_eq!(Puzzle::from_record(&clean(lost), 1), None);
    let mut app = TestApp::new();
    app.open("lost.pdn", lost);
    assert!(!app.view().is_on(LearnAction::SolveProblem));
    let won = lost.replace("1-0", "0-1");
    assert!(Puzzle::from_record(&clean(&won), 1).is_some());
}

#[test]
fn a_game_from_a_position_opens_whole_and_can_still_be_solved() {
    let mut app = TestApp::new();
    let game = THREE_KINGS.replace("VARIATION", "");
    app.open("game.pdn", &format!("[White \"A\"] [Black \"B\"] {game}"));
    assert!(app.view().rows.count() > 4);
    assert!(app.view().actions.get(LearnAction::SolveProblem).is_on_card);
}
