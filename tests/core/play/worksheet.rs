//! Collecting a worksheet, keeping it, and saving and opening it as PDN.

use std::{fs, path::PathBuf};

use dama::{
    formats::{
        store::WorksheetChange,
        worksheet::{Task, Worksheet},
    },
    game::{Event, Record},
    learn::{Puzzle, built_in},
    play::{
        Alert, AnalysisAction, CommonAction, Diagram, Gesture, Input, LearnAction,
        MOST_OPENED_TASKS, Msg, NavigationAction, Notice, Question, Request, ReviewAction,
        WorksheetAction, WorksheetMsg, WorksheetToOpen,
    },
    rules::{BRAZILIAN, SLOVAK},
};

use super::test_app::TestApp;
use crate::support::{blundered_game, square};

fn sheet(app: &mut TestApp) -> Worksheet {
    app.send(WorksheetAction::Worksheet);
    assert!(matches!(app.take_request(), Request::ShowWorksheet));
    app.view().worksheet
}

fn open(path: PathBuf, replaces: bool) -> WorksheetMsg {
    WorksheetMsg::Open(WorksheetToOpen {
        path,
        replaces,
        set: None,
    })
}

fn added(app: &mut TestApp) -> Task {
    app.send(WorksheetAction::AddToWorksheet);
    sheet(app).tasks.last().unwrap().clone()
}

fn solution(task: &Task) -> Vec<String> {
    Puzzle::from_record(task.record(), 1)
        .unwrap()
        .entry()
        .solution
}

/// All of a worksheet that gets on paper.
fn content(sheet: &Worksheet) -> (String, Vec<(Diagram, String, Vec<Event>)>) {
    let task = |task: &Task| {
        let game = &task.record().game;
        (
            Diagram::of(game, task.start()),
            task.text(),
            game.log().cloned().collect(),
        )
    };
    (
        sheet.title.to_string(),
        sheet.tasks.iter().map(task).collect(),
    )
}

#[test]
fn positions_are_added_on_purpose_and_outlast_a_restart() {
    let mut app = TestApp::new();
    app.send(CommonAction::SetUp);
    app.click("d4");
    app.send(LearnAction::Learn);
    app.requests.clear();
    assert!(sheet(&mut app).tasks.is_empty());
    app.send(WorksheetAction::AddToWorksheet);
    app.restart();
    app.click("f4");
    app.send(WorksheetAction::AddToWorksheet);
    assert!(matches!(app.notice(), Some(Notice::AddedToWorksheet(2))));
    app.restart();
    let tasks = sheet(&mut app).tasks;
    let pieces = tasks
        .iter()
        .map(|task| task.node().position().occupied().len());
    assert_eq!(Vec::from_iter(pieces), [17, 18]);
}

#[test]
fn a_task_has_the_coachs_marks_and_the_move_that_allows_a_huff() {
    let mut app = TestApp::slovak("W:Wa1,c1,c3,g3:Bb4,a3,h8,f8", "g3-h4 huff:c3 h8-g7");
    app.send(AnalysisAction::Analyse);
    app.send(Input::ShowAfter(1));
    app.send(Gesture::Arrow(square("b4"), square("b4")));
    let task = added(&mut app);
    let diagram = Diagram::of(&task.record().game, task.start());
    assert_eq!(SLOVAK.write(&diagram.offending_move.unwrap()), "g3-h4");
    assert_eq!(diagram.scene.marks.len(), 1);
    assert_eq!(solution(&task)[0], "huff:c3");
}

#[test]
fn at_a_mistake_the_solution_is_the_better_line_and_no_arrow_gives_it_away() {
    let mut app = TestApp::with(Record::new(blundered_game()));
    app.send(AnalysisAction::Analyse);
    app.send(ReviewAction::Review);
    app.send(Input::ShowAfter(3));
    let reviewed = added(&mut app);
    assert_eq!(
        reviewed.node().position(),
        app.game().node_after(2).position()
    );
    assert_ne!(solution(&reviewed)[0], "37-32");
    // The move before it shows the same position.
    app.send(Input::ShowAfter(2));
    assert_eq!(solution(&added(&mut app)), solution(&reviewed));

    app.write_review();
    app.send(NavigationAction::FirstPosition);
    app.send(Input::ShowAfter(2));
    assert_eq!(app.view().scene.arrows.len(), 2);
    let written = added(&mut app);
    assert_eq!(solution(&written), solution(&reviewed));
    assert!(written.node().drawings().is_empty());
}

#[test]
fn the_engine_solves_a_task_unless_the_author_has_chosen_a_line() {
    let mut app = TestApp::new();
    let mut first_turns = |moves: &str| {
        app.open(
            "game.pdn",
            &format!("[GameType \"20\"] 1. 32-28 18-23 2. 37-32 {moves} 0-2"),
        );
        app.send(AnalysisAction::Analyse);
        app.send(Input::ShowAfter(3));
        solution(&added(&mut app))
    };
    assert_eq!(first_turns("12-18 3. 41-37")[0], "23-29");
    assert_eq!(
        first_turns("12-18! 3. 41-37 7-12 4. 46-41? 1-7"),
        ["12-18", "41-37", "7-12"]
    );
    assert_eq!(first_turns("12-18? (2... 13-18) 3. 41-37"), ["13-18"]);
}

#[test]
fn a_position_that_is_set_up_gets_a_solution() {
    let mut app = TestApp::slovak("W:Wa1,c3:Bd4,f6,b8", "");
    app.send(CommonAction::SetUp);
    assert_eq!(solution(&added(&mut app))[0], "c3xe5xg7");
}

#[test]
fn a_worksheet_is_saved_as_pdn_and_opened_again() {
    let mut app = TestApp::new();
    let puzzles = built_in(&SLOVAK);
    let with_huff = puzzles
        .iter()
        .find(|puzzle| puzzle.solution[0].huff.is_some())
        .unwrap();
    let tasks = [&puzzles[0], with_huff].map(|puzzle| puzzle.task("Vyhraj."));
    app.send(WorksheetMsg::Add(tasks.into()));
    assert!(matches!(app.take_request(), Request::ShowWorksheet));
    let second = app.view().worksheet.tasks[1].clone();
    for change in [
        WorksheetChange::Title("Domáca úloha \"3\" <b>".into()),
        WorksheetChange::Text(second.id, "Čo {teraz}? 2 body".into()),
    ] {
        app.send(WorksheetMsg::Change(change));
    }
    let (made, path) = (sheet(&mut app), app.path("sheet.pdn"));
    assert_eq!(made.tasks[1].text(), "Čo (teraz)? 2 body");
    // The second time it replaces itself.
    for _ in 0..2 {
        app.send(WorksheetMsg::SaveAsPdn(path.clone()));
        assert!(
            matches!(app.notice(), Some(Notice::Exported(_))),
            "{:?}",
            app.requests
        );
    }
    let mut other = TestApp::new();
    for (replaces, count) in [(true, 2), (false, 4), (true, 2)] {
        let path = path.clone();
        other.send(open(path, replaces));
        assert_eq!(sheet(&mut other).tasks.len(), count);
    }
    assert_eq!(content(&sheet(&mut other)), content(&made));
    // It is a book of problems too, whose huff is still pending.
    let again = Puzzle::from_record(sheet(&mut other).tasks[1].record(), 1).unwrap();
    assert_eq!(
        (again.state(), again.solution),
        (with_huff.state(), with_huff.solution.clone())
    );
}

#[test]
fn a_worksheet_never_replaces_a_collection_and_a_bad_file_never_replaces_it() {
    let mut app = TestApp::slovak("start", "b2-c3");
    added(&mut app);
    let (games, path) = ("[GameType \"20\"] 1. 32-28 *\n", app.path("games.pdn"));
    fs::write(&path, games.repeat(2)).unwrap();
    app.send(WorksheetMsg::SaveAsPdn(path.clone()));
    assert!(matches!(
        app.take_request(),
        Request::Alert(Alert::Save { .. })
    ));
    assert_eq!(fs::read_to_string(&path).unwrap(), games.repeat(2));
    let problem = "[GameType \"20\"] [FEN \"W:W28:B17\"] 1. 28-23 *\n";
    for text in [
        games.into(),
        problem.replace("23", "11"),
        problem.repeat(MOST_OPENED_TASKS + 1),
    ] {
        fs::write(&path, text).unwrap();
        let (path, replaces) = (path.clone(), true);
        app.send(open(path, replaces));
        assert!(matches!(app.take_request(), Request::Alert(_)));
        assert_eq!(sheet(&mut app).tasks.len(), 1);
    }
}

#[test]
fn a_damaged_worksheet_is_set_aside_and_a_newer_one_is_left_alone() {
    let mut app = TestApp::slovak("start", "b2-c3");
    let path = app.path("store/worksheet.json");
    let damaged = r#"{"version": 1, "tasks": [{"id": 1, "pdn": "[GameType \"25\"] 1. a1-h8 *"}]}"#;
    fs::write(&path, damaged).unwrap();
    app.send(WorksheetAction::AddToWorksheet);
    let Some(Notice::WorksheetSetAside(kept)) = app.notice() else {
        panic!("{:?}", app.notice())
    };
    assert_eq!(fs::read_to_string(kept).unwrap(), damaged);
    fs::write(&path, r#"{"version": 2}"#).unwrap();
    app.send(WorksheetAction::AddToWorksheet);
    assert!(matches!(app.notice(), Some(Notice::WorksheetNotKept(_))));
    assert_eq!(fs::read_to_string(path).unwrap(), r#"{"version": 2}"#);
}

fn texts(app: &mut TestApp) -> Vec<String> {
    sheet(app).tasks.iter().map(Task::text).collect()
}

fn with_tasks(texts: &[&str]) -> TestApp {
    let (mut app, puzzle) = (TestApp::new(), &built_in(&SLOVAK)[0]);
    app.send(WorksheetMsg::Add(
        texts.iter().map(|text| puzzle.task(text)).collect(),
    ));
    app.requests.clear();
    app
}

#[test]
fn tasks_are_moved_and_undo_brings_back_what_was_removed_or_replaced() {
    let mut app = with_tasks(&["a", "b", "c"]);
    let (a, path) = (sheet(&mut app).tasks[0].id, app.path("sheet.pdn"));
    for (by, order) in [(-1, "abc"), (1, "bac"), (5, "bca"), (-1, "bac")] {
        app.send(WorksheetMsg::Change(WorksheetChange::Move(a, by)));
        assert_eq!(texts(&mut app).concat(), order);
    }
    app.send(WorksheetMsg::SaveAsPdn(path.clone()));
    app.send(WorksheetMsg::Change(WorksheetChange::Title("Mine".into())));
    app.send(WorksheetMsg::Remove(Some(a)));
    app.send(open(path, true));
    let edited = sheet(&mut app).tasks[2].id;
    app.send(WorksheetMsg::Change(WorksheetChange::Text(
        edited,
        "d".into(),
    )));
    app.send(WorksheetMsg::Remove(None));
    for order in ["", "bad", "bcd", "bacd", "bacd"] {
        assert_eq!(texts(&mut app).concat(), order);
        app.send(WorksheetMsg::Undo);
    }
    assert_eq!(sheet(&mut app).title, "Mine");
}

#[test]
fn a_saved_worksheet_opens_again_with_more_tasks_than_a_book_may_have() {
    let mut app = with_tasks(&["a"; MOST_OPENED_TASKS + 1]);
    let path = app.path("sheet.pdn");
    app.send(WorksheetMsg::SaveAsPdn(path.clone()));
    let mut other = TestApp::new();
    other.send(open(path, true));
    assert_eq!(texts(&mut other).len(), MOST_OPENED_TASKS + 1);
}

#[test]
fn problems_that_name_no_rules_bring_a_question() {
    let mut app = TestApp::new();
    let path = app.path("book.pdn");
    fs::write(&path, "[FEN \"W:Wc3,e3:Bb6,h6\"] 1. c3-d4 *\n").unwrap();
    app.send(open(path, true));
    let Request::Ask(Question::WhichRulesForWorksheet(order, fitting)) = app.take_request() else {
        panic!()
    };
    let set = fitting.into_iter().find(|&set| *set == BRAZILIAN);
    app.send(WorksheetMsg::Open(WorksheetToOpen { set, ..order }));
    assert_eq!(
        sheet(&mut app).tasks[0].record().game.rules().set,
        &BRAZILIAN
    );
}

#[test]
fn quitting_asks_before_it_loses_a_task_that_could_not_be_stored() {
    let mut app = TestApp::slovak("start", "b2-c3");
    fs::create_dir(app.path("store/worksheet.json")).unwrap();
    app.send(WorksheetAction::AddToWorksheet);
    for _ in 0..2 {
        app.send(Msg::Quit);
        let Request::Ask(Question::QuitUnwritten(failures)) = app.take_request() else {
            panic!()
        };
        assert!(matches!(failures[..], [Notice::WorksheetNotKept(_)]));
    }
    app.send(Msg::QuitLosingChanges);
    assert!(matches!(app.take_request(), Request::Close));
}
