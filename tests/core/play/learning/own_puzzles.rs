//! Puzzles from one's own mistakes, books and positions.

use std::fs;

use dama::{
    formats::store::Goal,
    game::{Game, Record},
    play::{Action, Heading, Msg, Notice, Pick, Question, Request, Source, Task, Trouble},
    rules::{CZECH, RUSSIAN, SLOVAK},
};

use super::learner::{FIRST, catalogue, choose, play, shown_puzzle, solve};
use crate::{
    play::evening::Evening,
    support::{blundered_game, game},
};

fn keep_key_moment(game: Game) -> Evening {
    let mut evening = Evening::with(Record::new(game));
    for action in [Action::Review, Action::NextMistake, Action::KeepPuzzle] {
        evening.send(action);
    }
    evening
}

#[test]
fn a_key_moment_is_kept_solved_and_removed() {
    let mut evening = keep_key_moment(blundered_game());
    assert!(matches!(evening.notice(), Some(Notice::PuzzleKept)));
    evening.restart();
    choose(&mut evening, "", (Source::Kept, 0), Pick::Puzzle);
    assert_eq!(shown_puzzle(&evening).entry().solution[0], "23-29");
    solve(&mut evening);
    evening.send(Action::ForgetPuzzle);
    assert!(
        matches!(evening.take_request(), Request::ShowLearning(catalogue) if catalogue.kept.is_empty())
    );
}

#[test]
fn a_key_moment_with_several_good_answers_is_not_kept() {
    // Anything else was fine, and either man can take.
    let mut evening = keep_key_moment(game(&SLOVAK, "W:Wa1,c1,e1,d4:Bd6,f6,b8,h8", "d4-e5 resign"));
    assert!(matches!(evening.notice(), Some(Notice::NoClearAnswer)));
    assert!(catalogue(&mut evening).kept.is_empty());
}

#[test]
fn keeping_a_puzzle_outlasts_the_next_request_and_quitting() {
    let mut evening = Evening::with(Record::new(blundered_game()));
    evening.held.push(Task::FindingPuzzle);
    for action in [
        Action::Review,
        Action::NextMistake,
        Action::KeepPuzzle,
        Action::KeepPuzzle,
    ] {
        evening.send(action);
    }
    evening.send(Msg::Quit);
    for _ in 0..2 {
        let job = evening.take_job(Task::FindingPuzzle);
        assert!(!job.is_cancelled() && evening.requests.is_empty());
        evening.send(job.run());
    }
    assert!(matches!(evening.take_request(), Request::Close));
    evening.restart();
    assert_eq!(catalogue(&mut evening).kept.len(), 1);
}

const BOOK: &str = r#"[GameType "20"] [FEN "W:W28,33,38,43,48:B17,19,1"] 1. 28-22 17x39 2. 43x34 2-0
[GameType "20"] [FEN "B:W28:B17"] 1... 17-22 2. 28x17 2-0"#;

#[test]
fn a_book_is_opened_in_learn_without_touching_the_game() {
    let mut evening = Evening::slovak("start", "b2-c3");
    for (text, has_problems) in [("1. 32-28 *", false), (BOOK, true)] {
        let path = evening.path("book.pdn");
        fs::write(&path, text).unwrap();
        choose(&mut evening, "", FIRST, Pick::Book(path));
        match evening.take_request() {
            Request::ShowLearning(catalogue) => {
                assert!(has_problems && catalogue.place.source == Source::Book)
            }
            other => {
                assert!(!has_problems && matches!(other, Request::Alert(Trouble::NoProblems(_))))
            }
        }
    }
    choose(&mut evening, "", (Source::Book, 0), Pick::Puzzle);
    solve(&mut evening);
    assert_eq!(evening.game().turns(), 1);
}

#[test]
fn an_opened_problem_is_solved_and_the_next_one_follows() {
    let mut evening = Evening::new();
    evening.open("book.pdn", BOOK);
    let Request::ShowGames(listing, _) = evening.take_request() else {
        panic!()
    };
    evening.send(Msg::OpenListed {
        listing,
        index: 0,
        set: None,
    });
    assert!(evening.view().panel.solve_problem);
    evening.send(Action::SolveProblem);
    solve(&mut evening);
    evening.send(Action::NextExercise);
    evening.wait(5);
    let second = shown_puzzle(&evening);
    play(&mut evening, &second.solution[1]);
    assert_eq!(evening.view().heading, Heading::Done);
}

#[test]
fn positions_that_are_set_up_gather_for_a_worksheet() {
    let mut evening = Evening::new();
    evening.send(Action::SetUp);
    for square in ["d4", "f4"] {
        evening.click(square);
        catalogue(&mut evening);
    }
    let positions = catalogue(&mut evening).positions;
    let pieces = positions.iter().map(|puzzle| puzzle.start.occupied().len());
    assert_eq!(pieces.collect::<Vec<_>>(), [17, 18]);
}

#[test]
fn what_was_tried_or_undone_on_the_board_does_not_change_a_problem() {
    let solution = |evening: &mut Evening| {
        evening.send(Action::SolveProblem);
        let entry = shown_puzzle(evening).entry();
        (entry.goal, entry.solution)
    };
    let mut evening = Evening::new();
    evening.open(
        "task.pdn",
        r#"[GameType "20"] [FEN "W:W28,33,38,43,48:B17,19,1"] 2-0"#,
    );
    evening.send(Action::Analyse);
    evening.send(Msg::Type("48-42".into()));
    assert_eq!(evening.game().tree().events(), 1);
    assert_eq!(solution(&mut evening), (Goal::Win, vec![]));

    evening.open("line.pdn", BOOK.lines().next().unwrap());
    evening.send(Action::Undo);
    assert_eq!(evening.game().turns(), 2);
    let (goal, moves) = solution(&mut evening);
    assert_eq!((goal, moves.len()), (Goal::Win, 3));
}

const BOOK_WITHOUT_RULES: &str = r#"[FEN "W:Wc3,a1:Bd4,h8"] 1. c3xe5 *
[FEN "W:We3,a1:Bf4,h8"] 1. e3xg5 *"#;

#[test]
fn a_book_that_names_no_rules_is_judged_by_those_that_the_user_chooses() {
    for set in [&CZECH, &RUSSIAN] {
        let mut evening = Evening::new();
        let path = evening.path("book.pdn");
        fs::write(&path, BOOK_WITHOUT_RULES).unwrap();
        choose(&mut evening, "", FIRST, Pick::Book(path));
        let Request::Ask(Question::WhichRulesForBook(path, fitting)) = evening.take_request()
        else {
            panic!()
        };
        assert!(fitting.contains(&set));
        evening.send(Msg::OpenBook(path, set));
        let Request::ShowLearning(catalogue) = evening.take_request() else {
            panic!()
        };
        let sets: Vec<_> = catalogue
            .puzzles(Source::Book)
            .iter()
            .map(|puzzle| puzzle.rules.set)
            .collect();
        assert_eq!(sets, [set; 2]);
    }
}

#[test]
fn the_problems_after_an_opened_one_have_its_rules() {
    for set in [&CZECH, &RUSSIAN] {
        let mut evening = Evening::new();
        evening.open("book.pdn", BOOK_WITHOUT_RULES);
        let Request::ShowGames(listing, _) = evening.take_request() else {
            panic!()
        };
        evening.send(Msg::OpenListed {
            listing,
            index: 0,
            set: Some(set),
        });
        evening.send(Action::SolveProblem);
        solve(&mut evening);
        evening.send(Action::NextExercise);
        let second = shown_puzzle(&evening);
        assert_eq!((second.title.unwrap().0, second.rules.set), (2, set));
    }
}
