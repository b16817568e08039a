//! Puzzles from one's own mistakes, books and positions.

use std::fs;

use dama::{
    formats::store::Goal,
    game::{Game, Record},
    play::{
        Action, Alert, BoardAction, Heading, JobKind, LearnAction, ListedGame, Msg, Notice, Pick,
        PuzzleSource, Question, Request, ReviewAction,
    },
    rules::{CZECH, Color, RUSSIAN, SLOVAK},
};

use super::learner::{FIRST, catalogue, choose, play, shown_puzzle, solve};
use crate::{
    play::test_app::TestApp,
    support::{blundered_game, game},
};

fn keep_key_moment(game: Game) -> TestApp {
    let mut app = TestApp::with(Record::new(game));
    for action in [
        Action::from(ReviewAction::Review),
        ReviewAction::NextMistake.into(),
        LearnAction::KeepPuzzle.into(),
    ] {
        app.send(action);
    }
    app
}

#[test]
fn a_key_moment_is_kept_solved_and_removed() {
    let mut app = keep_key_moment(blundered_game());
    assert!(matches!(
        app.notice(),
        Some(Notice::PuzzleKept(Color::Black))
    ));
    app.restart();
    choose(&mut app, "", (PuzzleSource::Kept, 0), Pick::Puzzle);
    assert_eq!(shown_puzzle(&app).entry().solution[0], "23-29");
    assert!(shown_puzzle(&app).turns() >= 3, "the gain is seen");
    solve(&mut app);
    app.send(LearnAction::ForgetPuzzle);
    assert!(
        matches!(app.take_request(), Request::ShowLearning(catalogue) if catalogue.kept.is_empty())
    );
}

#[test]
fn a_key_moment_with_several_good_answers_is_not_kept() {
    // Anything else was fine, and either man can take.
    let mut app = keep_key_moment(game(&SLOVAK, "W:Wa1,c1,e1,d4:Bd6,f6,b8,h8", "d4-e5 resign"));
    assert!(matches!(app.notice(), Some(Notice::NoClearAnswer)));
    assert!(catalogue(&mut app).kept.is_empty());
}

#[test]
fn keeping_a_puzzle_outlasts_the_next_request_and_quitting() {
    let mut app = TestApp::with(Record::new(blundered_game()));
    app.held.push(JobKind::FindingPuzzle);
    for action in [
        Action::from(ReviewAction::Review),
        ReviewAction::NextMistake.into(),
        LearnAction::KeepPuzzle.into(),
        LearnAction::KeepPuzzle.into(),
    ] {
        app.send(action);
    }
    app.send(Msg::Quit);
    for _ in 0..2 {
        let job = app.take_job(JobKind::FindingPuzzle);
        assert!(!job.is_cancelled() && app.requests.is_empty());
        app.send(crate::play::test_app::answer_briefly(job));
    }
    assert!(matches!(app.take_request(), Request::Close));
    app.restart();
    assert_eq!(catalogue(&mut app).kept.len(), 1);
}

const BOOK: &str = r#"[GameType "20"] [FEN "W:W28,33,38,43,48:B17,19,1"] 1. 28-22 17x39 2. 43x34 2-0
[GameType "20"] [FEN "B:W28:B17"] 1... 17-22 2. 28x17 2-0"#;

#[test]
fn a_book_is_opened_in_learn_without_touching_the_game() {
    let mut app = TestApp::slovak("start", "b2-c3");
    for (text, has_problems) in [("1. 32-28 *", false), (BOOK, true)] {
        let path = app.path("book.pdn");
        fs::write(&path, text).unwrap();
        choose(&mut app, "", FIRST, Pick::Book(path));
        match app.take_request() {
            Request::ShowLearning(catalogue) => {
                assert!(has_problems && catalogue.place.source == PuzzleSource::Book)
            }
            other => {
                assert!(!has_problems && matches!(other, Request::Alert(Alert::NoProblems(_))))
            }
        }
    }
    choose(&mut app, "", (PuzzleSource::Book, 0), Pick::Puzzle);
    solve(&mut app);
    assert_eq!(app.game().turns(), 1);
}

#[test]
fn an_opened_problem_is_solved_and_the_next_one_follows() {
    let mut app = TestApp::new();
    app.open("book.pdn", BOOK);
    let listing = app.view().collection.unwrap().listing;
    let Request::ShowGames(_) = app.take_request() else {
        panic!()
    };
    app.send(Msg::OpenListed(ListedGame {
        listing,
        index: 0,
        set: None,
    }));
    assert!(app.view().actions.get(LearnAction::SolveProblem).is_on_card);
    app.send(LearnAction::SolveProblem);
    solve(&mut app);
    app.send(LearnAction::NextExercise);
    app.wait(5);
    let second = shown_puzzle(&app);
    play(&mut app, &second.solution[1]);
    assert_eq!(app.view().heading, Heading::Done);
}

#[test]
fn what_was_tried_or_undone_on_the_board_does_not_change_a_problem() {
    let solution = |app: &mut TestApp| {
        app.send(LearnAction::SolveProblem);
        let entry = shown_puzzle(app).entry();
        (entry.goal, entry.solution)
    };
    let mut app = TestApp::new();
    app.open(
        "task.pdn",
        r#"[GameType "20"] [FEN "W:W28,33,38,43,48:B17,19,1"] 2-0"#,
    );
    app.send(Msg::Type("48-42".into()));
    assert_eq!(app.game().tree().events(), 1);
    assert_eq!(solution(&mut app), (Goal::Win, vec![]));

    let line = BOOK.lines().next().unwrap();
    app.open("line.pdn", &format!("[White \"A\"] [Black \"B\"] {line}"));
    app.send(BoardAction::Undo);
    assert_eq!(app.game().turns(), 2);
    let (goal, moves) = solution(&mut app);
    assert_eq!((goal, moves.len()), (Goal::Win, 3));
}

const BOOK_WITHOUT_RULES: &str = r#"[FEN "W:Wc3,a1:Bd4,h8"] 1. c3xe5 *
[FEN "W:We3,a1:Bf4,h8"] 1. e3xg5 *"#;

#[test]
fn a_book_that_names_no_rules_is_judged_by_those_that_the_user_chooses() {
    for set in [&CZECH, &RUSSIAN] {
        let mut app = TestApp::new();
        let path = app.path("book.pdn");
        fs::write(&path, BOOK_WITHOUT_RULES).unwrap();
        choose(&mut app, "", FIRST, Pick::Book(path));
        let Request::Ask(Question::WhichRulesForBook(path, fitting)) = app.take_request() else {
            panic!()
        };
        assert!(fitting.contains(&set));
        app.send(Msg::OpenBook(path, set));
        let Request::ShowLearning(catalogue) = app.take_request() else {
            panic!()
        };
        let sets: Vec<_> = catalogue
            .puzzles(PuzzleSource::Book)
            .iter()
            .map(|puzzle| puzzle.rules.set)
            .collect();
        assert_eq!(sets, [set; 2]);
    }
}

#[test]
fn the_problems_after_an_opened_one_have_its_rules() {
    for set in [&CZECH, &RUSSIAN] {
        let mut app = TestApp::new();
        app.open("book.pdn", BOOK_WITHOUT_RULES);
        let listing = app.view().collection.unwrap().listing;
        let Request::ShowGames(_) = app.take_request() else {
            panic!()
        };
        app.send(Msg::OpenListed(ListedGame {
            listing,
            index: 0,
            set: Some(set),
        }));
        app.send(LearnAction::SolveProblem);
        solve(&mut app);
        app.send(LearnAction::NextExercise);
        let second = shown_puzzle(&app);
        assert_eq!((second.title.unwrap().0, second.rules.set), (2, set));
    }
}
