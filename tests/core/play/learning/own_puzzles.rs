//! Puzzles from one's own mistakes, books and positions.

use std::fs;

use dama::{
    game::{Game, Record},
    play::{Action, Heading, Msg, Notice, Pick, Request, Source, Trouble},
    rules::{INTERNATIONAL, SLOVAK},
};

use super::learner::{FIRST, catalogue, choose, play, shown_puzzle, solve};
use crate::{play::evening::Evening, support::game};

fn keep_key_moment(game: Game) -> Evening {
    let mut evening = Evening::with(Record::new(game));
    for action in [Action::Review, Action::NextMistake, Action::KeepPuzzle] {
        evening.send(action);
    }
    evening
}

#[test]
fn a_key_moment_is_kept_solved_and_removed() {
    let mut evening = keep_key_moment(game(&INTERNATIONAL, "start", "32-28 18-23 37-32 resign"));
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
