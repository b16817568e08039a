//! Tries and hints in a puzzle.

use dama::{
    game::Event,
    learn::{Puzzle, built_in},
    play::{ArrowKind, BoardAction, JobKind, Notice, Pick, Remark, Sentence},
    rules::SLOVAK,
};

use super::learner::{
    FIRST, begin_puzzle, catalogue, choose, enact, play, shown_puzzle, slip, solve, wrong_turn,
};
use crate::play::test_app::TestApp;

#[test]
fn a_wrong_turn_is_answered_on_the_board_and_then_taken_back() {
    let mut app = TestApp::new();
    let puzzle = begin_puzzle(&mut app, 2);
    let asked = app.view().scene;
    play(&mut app, &wrong_turn(puzzle));
    let tried = app.view().scene;
    app.wait(1);
    slip(&app);
    assert!(![&asked.pieces, &tried.pieces].contains(&&app.view().scene.pieces));
    app.wait(5);
    assert_eq!(app.view().scene, asked);
    solve(&mut app);
}

#[test]
fn hints_give_the_idea_the_piece_and_the_move() {
    let mut app = TestApp::new();
    let puzzle = begin_puzzle(&mut app, 2);
    let mut hint = || {
        app.send(BoardAction::Hint);
        let view = app.view();
        let is_missed = catalogue(&mut app)
            .learning
            .of("Eva")
            .has_missed(&puzzle.id);
        assert!(
            matches!(view.message[..], [Sentence::Task(goal, Some(2)), _] if goal == puzzle.goal)
        );
        (view.message[1].clone(), view.scene.arrows, is_missed)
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
    let mut app = TestApp::new();
    let has_choice =
        |puzzle: &Puzzle| puzzle.solution[0].huff.is_some() && puzzle.state().offenders.len() > 1;
    let index = built_in(&SLOVAK).iter().position(has_choice).unwrap();
    choose(&mut app, "Eva", (FIRST.0, index), Pick::Puzzle);
    let puzzle = shown_puzzle(&app);
    let right = puzzle.solution[0].huff.unwrap();
    let wrong = (puzzle.state().offenders - right.set()).first().unwrap();

    enact(&mut app, &Event::Huff(wrong));
    assert!(matches!(app.view().message[..], [Sentence::NowMove]));
    app.send(BoardAction::Hint);
    let view = app.view();
    assert!(matches!(
        view.message[..],
        [
            Sentence::Remark(Remark::HuffUndoneByHint),
            Sentence::Task(..),
            Sentence::Idea(..)
        ]
    ));
    assert!(view.scene.piece_at(wrong).is_some());

    enact(&mut app, &Event::Huff(right));
    app.send(BoardAction::Hint);
    let view = app.view();
    assert!(
        matches!(&view.message[..], [Sentence::NowMove, Sentence::PieceHint(turn)] if turn.huff.is_none())
    );
    assert!(view.scene.piece_at(right).is_none());
}

#[test]
fn a_crashed_judge_lets_the_learner_try_again() {
    let mut app = TestApp::new();
    let puzzle = begin_puzzle(&mut app, 1);
    app.held.push(JobKind::JudgingAttempt);
    play(&mut app, &puzzle.solution[0]);
    let crash = app.take_job(JobKind::JudgingAttempt).crash();
    app.held.pop();
    app.send(crash);
    assert!(matches!(app.notice(), Some(Notice::Crashed(_))));
    solve(&mut app);
}
