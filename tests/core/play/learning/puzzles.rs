//! Tries and hints in a puzzle.

use dama::{
    game::Event,
    learn::{Puzzle, built_in},
    play::{Action, ArrowKind, Notice, Pick, Remark, Sentence, Task},
    rules::SLOVAK,
};

use super::learner::{
    FIRST, begin_puzzle, catalogue, choose, enact, play, shown_puzzle, slip, solve, wrong_turn,
};
use crate::play::evening::Evening;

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
    assert!(matches!(
        view.message[..],
        [Sentence::Remark(Remark::HuffUndoneByHint), _]
    ));
    assert!(view.scene.piece_at(wrong).is_some());

    enact(&mut evening, &Event::Huff(right));
    evening.send(Action::Hint);
    let view = evening.view();
    assert!(matches!(&view.message[..], [Sentence::PieceHint(turn)] if turn.huff.is_none()));
    assert!(view.scene.piece_at(right).is_none());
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
