//! Lessons and puzzles in the app, and the progress that is kept of them.

use std::fs;

use dama::{
    engine::Turn,
    game::{Clock, Event, Game, Partner, Record},
    learn::{LESSONS, Puzzle, Slip, built_in},
    play::{
        Action, ArrowKind, Catalogue, Choice, Exercise, Gesture, Heading, Msg, Notice, Pick, Place,
        Question, Request, Sentence, Source, Task, Tone, Trouble,
    },
    rules::{Color, INTERNATIONAL, Rules, SLOVAK},
};

use super::evening::{Evening, fill_the_disk};
use crate::support::game;

fn catalogue(evening: &mut Evening) -> Catalogue {
    evening.send(Action::Learn);
    match evening.take_request() {
        Request::ShowLearning(catalogue) => *catalogue,
        other => panic!("{other:?}"),
    }
}

fn choose(evening: &mut Evening, learner: &str, (source, index): (Source, usize), pick: Pick) {
    catalogue(evening);
    let place = Place {
        shows_puzzles: true,
        source,
        index,
    };
    evening.send(Msg::Learn(Choice {
        learner: learner.into(),
        place,
        pick: Some(pick),
    }));
    evening.wait(5);
}

#[test]
fn a_game_that_cannot_be_stored_comes_back_from_a_lesson_to_be_saved() {
    let mut evening = Evening::slovak("start", "b2-c3");
    choose(&mut evening, "Eva", FIRST, Pick::Lesson(0));
    let _make_room = fill_the_disk(&evening);
    evening.send(Msg::Quit);
    assert!(matches!(
        evening.take_request(),
        Request::Ask(Question::QuitUnstored(_))
    ));
    evening.send(Action::SaveAs);
    assert!(matches!(evening.take_request(), Request::ChooseFile { .. }));
}

const FIRST: (Source, usize) = (Source::BuiltIn(&SLOVAK), 0);

fn begin_puzzle(evening: &mut Evening, turns: usize) -> &'static Puzzle {
    let puzzles = built_in(&SLOVAK);
    let index = puzzles
        .iter()
        .position(|puzzle| puzzle.turns() == turns)
        .unwrap();
    choose(evening, "Eva", (FIRST.0, index), Pick::Puzzle);
    &puzzles[index]
}

fn shown_puzzle(evening: &Evening) -> Puzzle {
    match evening.view().exercise {
        Some(Exercise::Puzzle(puzzle)) => (*puzzle).clone(),
        other => panic!("{other:?}"),
    }
}

/// By clicks and buttons, as a learner does.
fn enact(evening: &mut Evening, event: &Event) {
    match event {
        Event::Move(mv) => {
            (mv.route.iter()).for_each(|&square| evening.send(Gesture::Click(Some(square))));
            evening.send(Action::FinishMove);
        }
        &Event::Huff(square) => {
            evening.send(Action::Huff);
            evening.send(Gesture::Click(Some(square)));
        }
        _ => evening.send(Action::Draw),
    }
}

fn play(evening: &mut Evening, turn: &Turn) {
    turn.events().for_each(|event| enact(evening, &event));
}

fn solve(evening: &mut Evening) {
    for turn in shown_puzzle(evening).solution.iter().step_by(2) {
        play(evening, turn);
        evening.wait(5);
    }
    assert_eq!(evening.view().heading, Heading::Done);
}

fn wrong_turn(puzzle: &Puzzle) -> Turn {
    let turns = Turn::all(&puzzle.rules, &puzzle.state()).into_iter();
    turns
        .rev()
        .find(|turn| turn.steps() != puzzle.solution[0].steps())
        .unwrap()
}

fn slip(evening: &Evening) -> Slip {
    match evening.view().message.first() {
        Some(Sentence::Slip(slip, _)) => slip.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn every_lesson_is_played_to_its_end_with_every_wrong_move_at_every_step() {
    let mut evening = Evening::new();
    choose(&mut evening, "Eva", FIRST, Pick::Lesson(0));
    let mut mirror = Game::new(Rules::default());
    for (lesson, steps) in LESSONS.iter().map(|lesson| lesson.steps).enumerate() {
        for (step, data) in steps.iter().enumerate() {
            if let Some((game, _)) = data.setting() {
                mirror = game;
                (data.before.split_whitespace()).for_each(|action| mirror.act(action).unwrap());
            }
            let asked = evening.view();
            assert_eq!(asked.exercise, Some(Exercise::Lesson { lesson, step }));
            assert!(matches!(asked.message[..], [Sentence::Words(task)] if task == data.task));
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
                enact(&mut evening, &event);
                assert_ne!(
                    slip(&evening),
                    Slip::Told(""),
                    "{event:?} for {}",
                    data.task
                );
                evening.wait(5);
                assert_eq!(evening.view().scene, asked.scene);
            }

            enact(&mut evening, &right[0]);
            mirror.apply(right[0].clone()).unwrap();
            (data.reply.split_whitespace()).for_each(|action| mirror.act(action).unwrap());
            evening.wait(5);
            assert_eq!(evening.view().panel.next_exercise, !data.praise.is_empty());
            evening.send(Action::NextExercise);
            evening.wait(5);
        }
    }
    let Request::ShowLearning(catalogue) = evening.take_request() else {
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
    let mut evening = Evening::new();
    choose(&mut evening, "Eva", FIRST, Pick::Lesson(0));
    evening.play("c3 d4");
    evening.play("d4 c5");
    assert!(evening.view().panel.next_exercise);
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
    let mut evening = Evening::new();
    choose(&mut evening, "", FIRST, Pick::Lesson(0));
    evening.click("c3 b2");
    let view = evening.view();
    assert!(matches!(
        view.message[..],
        [Sentence::NotQuite, Sentence::Remark(_)]
    ));
    assert_eq!(view.tone, Tone::Kind);
}

#[test]
fn only_the_first_start_mentions_the_lessons() {
    let mut evening = Evening::new();
    assert!(evening.view().panel.learn && evening.requests.is_empty());
    evening.restart();
    assert!(!evening.view().panel.learn);
}

#[test]
fn the_game_waits_with_its_clock_its_partner_and_its_piece_in_hand() {
    let mut evening = Evening::with(Record {
        clock: Some(Clock::new(1, 0)),
        partner: Some(Partner {
            side: Color::Black,
            level: 1,
        }),
        ..Record::new(Game::new(Rules::default()))
    });
    evening.play("b2 c3");
    evening.wait(2);
    evening.click("h2 g3");
    let (before, scene) = (evening.app.sitting(), evening.view().scene);
    begin_puzzle(&mut evening, 2);
    solve(&mut evening);
    for action in [
        Action::Undo,
        Action::Resign,
        Action::PlayAgain,
        Action::SetUp,
        Action::Pause,
    ] {
        evening.send(action);
    }
    evening.wait(600);
    evening.send(Action::PresentPosition);
    assert_eq!(
        (evening.app.sitting(), evening.view().scene),
        (before, scene)
    );
    assert!(evening.view().clock_runs);
}

#[test]
fn a_set_up_is_still_stored_during_a_lesson() {
    let mut evening = Evening::new();
    evening.send(Action::SetUp);
    evening.click("d4");
    let before = evening.app.sitting();
    choose(&mut evening, "", FIRST, Pick::Lesson(2));
    evening.restart();
    assert_eq!(evening.app.sitting(), before);
}

#[test]
fn a_wrong_turn_is_answered_on_the_board_and_then_taken_back() {
    let mut evening = Evening::new();
    let puzzle = begin_puzzle(&mut evening, 2);
    let asked = evening.view().scene;
    play(&mut evening, &wrong_turn(puzzle));
    let tried = evening.view().scene;
    evening.wait(1);
    slip(&evening);
    assert!(![&asked.pieces, &tried.pieces].contains(&&evening.view().scene.pieces));
    evening.wait(5);
    assert_eq!(evening.view().scene, asked);
    solve(&mut evening);
}

#[test]
fn hints_give_the_idea_the_piece_and_the_move() {
    let mut evening = Evening::new();
    let puzzle = begin_puzzle(&mut evening, 2);
    let mut hint = || {
        evening.send(Action::Hint);
        let view = evening.view();
        let is_missed = catalogue(&mut evening)
            .learning
            .of("Eva")
            .has_missed(&puzzle.id);
        (view.message[0].clone(), view.scene.arrows, is_missed)
    };
    assert!(
        matches!(hint(), (Sentence::Idea(theme, _), arrows, false) if theme == puzzle.theme() && arrows.is_empty())
    );
    assert!(matches!(hint(), (Sentence::PieceHint(_), arrows, false) if arrows.is_empty()));
    assert!(
        matches!(hint(), (Sentence::Hint(turn), arrows, true) if turn == puzzle.solution[0] && arrows[0].kind == ArrowKind::Advised)
    );
}

#[test]
fn a_huff_asks_for_its_move_and_a_hint_undoes_only_the_wrong_one() {
    let mut evening = Evening::new();
    let has_choice =
        |puzzle: &Puzzle| puzzle.solution[0].huff.is_some() && puzzle.state().offenders.len() > 1;
    let index = built_in(&SLOVAK).iter().position(has_choice).unwrap();
    choose(&mut evening, "Eva", (FIRST.0, index), Pick::Puzzle);
    let puzzle = shown_puzzle(&evening);
    let right = puzzle.solution[0].huff.unwrap();
    let wrong = (puzzle.state().offenders - right.set()).first().unwrap();

    enact(&mut evening, &Event::Huff(wrong));
    assert!(matches!(evening.view().message[..], [Sentence::NowMove]));
    evening.send(Action::Hint);
    let view = evening.view();
    assert!(matches!(view.message[..], [Sentence::OtherHuff, _]));
    assert!(view.scene.piece_at(wrong).is_some());

    enact(&mut evening, &Event::Huff(right));
    evening.send(Action::Hint);
    let view = evening.view();
    assert!(matches!(&view.message[..], [Sentence::PieceHint(turn)] if turn.huff.is_none()));
    assert!(view.scene.piece_at(right).is_none());
}

#[test]
fn no_ghost_stands_on_the_square_that_a_lesson_asks_for() {
    let mut evening = Evening::new();
    let lesson = LESSONS.iter().position(|lesson| lesson.id == "huffing");
    choose(&mut evening, "Eva", FIRST, Pick::Lesson(lesson.unwrap()));
    let pieces = evening.view().scene.pieces.len();
    evening.send(Action::Huff);
    evening.click("d4");
    evening.wait(5);
    let scene = evening.view().scene;
    assert_eq!((scene.pieces.len(), scene.ghost), (pieces - 1, None));
    assert!(scene.arrows.is_empty());
}

#[test]
fn a_missed_puzzle_comes_back_later_and_progress_is_kept_for_each_name() {
    let mut evening = Evening::new();
    let missed = begin_puzzle(&mut evening, 1);
    play(&mut evening, &wrong_turn(missed));
    evening.wait(9);
    let mut ids = Vec::new();
    for _ in 0..6 {
        solve(&mut evening);
        evening.send(Action::NextExercise);
        evening.wait(5);
        ids.push(shown_puzzle(&evening).id);
    }
    assert_eq!(
        ids,
        [1, 2, 3, 4, 0, 5].map(|index| built_in(&SLOVAK)[index].id.clone())
    );
    evening.restart();
    let Catalogue {
        learning, names, ..
    } = catalogue(&mut evening);
    assert_eq!(names, ["Eva", ""]);
    assert!(learning.of("EVA").has_solved(&missed.id) && !learning.of("").has_solved(&missed.id));
}

#[test]
fn a_damaged_progress_file_is_set_aside_and_costs_no_game() {
    let mut evening = Evening::slovak("start", "b2-c3");
    fs::write(evening.path("store/learning.json"), "{\"learners\": [").unwrap();
    evening.restart();
    let shown = catalogue(&mut evening);
    let Some(Notice::ProgressSetAside(path)) = evening.notice() else {
        panic!()
    };
    assert_eq!(shown.set_aside.as_ref(), Some(&path));
    assert_eq!(fs::read_to_string(path).unwrap(), "{\"learners\": [");
    assert_eq!(evening.game().turns(), 1);
}

#[test]
fn stored_progress_of_version_1_opens() {
    let mut evening = Evening::new();
    fs::write(
        evening.path("store/learning.json"),
        include_str!("../../data/learning-1.json"),
    )
    .unwrap();
    let Catalogue { learning, kept, .. } = catalogue(&mut evening);
    let learner = learning.of(&learning.learner);
    assert!(learner.has_finished("moving") && learner.has_solved("a") && learner.is_due("b"));
    assert_eq!((kept[0].turns(), kept[0].state().offenders.len()), (1, 1));
}

#[test]
fn a_crashed_judge_lets_the_learner_try_again() {
    let mut evening = Evening::new();
    let puzzle = begin_puzzle(&mut evening, 1);
    evening.held.push(Task::Attempt);
    play(&mut evening, &puzzle.solution[0]);
    let crash = evening
        .take_job(Task::Attempt)
        .run_with(|_, _| std::panic::resume_unwind(Box::new("")));
    evening.held.pop();
    evening.send(crash);
    assert!(matches!(evening.notice(), Some(Notice::Crashed(_))));
    solve(&mut evening);
}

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
fn puzzles_that_come_back_can_be_skipped_and_leave_the_grade_as_it_was() {
    let mut evening = Evening::new();
    let puzzles = built_in(&SLOVAK);
    for (index, puzzle) in puzzles.iter().enumerate().take(6) {
        choose(&mut evening, "Eva", (FIRST.0, index), Pick::Puzzle);
        play(&mut evening, &wrong_turn(puzzle));
        evening.wait(9);
    }
    let hard = puzzles.iter().position(|puzzle| puzzle.grade() == Some(4));
    choose(&mut evening, "Eva", (FIRST.0, hard.unwrap()), Pick::Next);
    let shown: Vec<_> = (0..12)
        .map(|_| {
            let puzzle = shown_puzzle(&evening);
            evening.send(Action::NextExercise);
            evening.wait(5);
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
fn a_lesson_asks_for_finish_move_once_the_right_move_is_in_hand() {
    let mut evening = Evening::new();
    choose(&mut evening, "", FIRST, Pick::Lesson(1));
    evening.click("c3 b4");
    assert!(!evening.view().panel.urges_finish);
    evening.send(Action::TakeBack);
    evening.click("c3 e5");
    assert!(evening.view().panel.urges_finish);
}
