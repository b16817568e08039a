//! What is shown of a lesson or a puzzle.

use super::{Exercise, ExerciseMode, ExercisePhase, HintStep};
use crate::{
    learn::{Basis, LESSONS, Slip},
    notation::comment::{Drawing, Ink},
    play::{
        protocol::{Action, Remark, Topic},
        session::{MoveInput, Name, Session},
        view::{ArrowKind, BottomBar, Heading, Mark, Panel, Sentence, Tone, View, board, status},
    },
};

pub fn add_exercise(view: &mut View, practice: &ExerciseMode, session: &Session) {
    let (exercise, input) = (practice.exercise(), practice.board().input());
    let is_done = practice.is_done();
    view.exercise = Some(exercise.clone());
    view.near = exercise.solver();
    view.shown_node = practice.board().shown_node();
    for color in crate::rules::Color::BOTH {
        view.players[color].name = Name::Side(color);
        view.players[color].time_left = None;
    }
    add_scene(view, practice, session);
    view.heading = match *exercise {
        _ if is_done && practice.is_last_step() => Heading::Done,
        Exercise::Lesson { lesson, .. } => Heading::Lesson(LESSONS[lesson].title),
        Exercise::Puzzle(ref puzzle) => Heading::ToMove(puzzle.solver),
    };
    view.message = message(practice, session);
    view.narration = narration(practice);
    view.tone = if is_done { Tone::Ended } else { Tone::Kind };
    view.strip = Some(if input.is_mid_move() {
        BottomBar::TakeBack
    } else {
        BottomBar::Practice
    });
    view.panel = Panel {
        next_exercise: is_done,
        skip: !is_done && view.is_on(Action::NextExercise),
        forget_puzzle: is_done && view.is_on(Action::ForgetPuzzle),
        turn_buttons: !is_done,
        huff: view.rules.huffing(),
        is_huffing: *input == MoveInput::Huffing,
        urges_finish: practice.wants_finishing(),
        ..Panel::default()
    };
}

fn marks(practice: &ExerciseMode) -> Vec<Drawing> {
    let step = practice.exercise().step();
    let asked = step.filter(|_| practice.phase() == ExercisePhase::Asking);
    let mark = |square| Drawing {
        ink: Ink::Green,
        from: square,
        to: square,
    };
    let squares = asked.into_iter().flat_map(|step| step.marked_squares());
    squares.map(mark).collect()
}

fn add_scene(view: &mut View, practice: &ExerciseMode, session: &Session) {
    let (scene, scratch_board) = (&mut view.scene, practice.board());
    let (tree, id) = (scratch_board.line().tree(), scratch_board.shown_node());
    board::add_last_move(scene, tree, id);
    // The huffed piece's ghost and arrow would lead away from the square that a lesson asks for.
    if !scratch_board.input().is_mid_move() && marks(practice).is_empty() {
        board::add_missed_capture(scene, tree, id);
    }
    if practice.phase() != ExercisePhase::Asking {
        return;
    }
    scene.draw(&marks(practice));
    if let Some((step, turn)) = practice.hint() {
        let mover = turn.mv.as_ref().map(|mv| mv.effect.from);
        match step {
            HintStep::Idea => {}
            HintStep::Piece => scene.mark(turn.huff.or(mover), Mark::Drawn(Ink::Green)),
            HintStep::Move => board::add_turn(scene, &turn, ArrowKind::Advised),
        }
    }
    let (standing, helps) = (tree[id].standing(), practice.helps(session));
    board::add_input(
        scene,
        scratch_board.input(),
        standing,
        session.remark,
        helps,
    );
}

fn task(practice: &ExerciseMode) -> Vec<Sentence> {
    match practice.exercise() {
        Exercise::Puzzle(_) if practice.has_huffed() => vec![Sentence::NowMove],
        Exercise::Puzzle(_) if practice.is_under_way() => vec![Sentence::GoOn],
        Exercise::Puzzle(puzzle) => {
            let turns = puzzle.grade().map(|_| puzzle.turns());
            let proviso = (puzzle.basis == Basis::Engine).then_some(Sentence::EngineJudges);
            ([Sentence::Task(puzzle.goal, turns)]
                .into_iter()
                .chain(proviso))
            .collect()
        }
        lesson => (lesson.step().into_iter())
            .map(|step| Sentence::Words(step.task))
            .collect(),
    }
}

fn message(practice: &ExerciseMode, session: &Session) -> Vec<Sentence> {
    let (scratch_board, exercise) = (practice.board(), practice.exercise());
    let (line, input) = (scratch_board.line(), scratch_board.input());
    let slip = |slip: &Slip| Sentence::Slip(slip.clone(), exercise.solver().other());
    match (session.remark, practice.phase()) {
        (Remark::Tell(Topic::LastMove), _) => status::told(line.tree(), scratch_board.shown_node()),
        (Remark::Tell(Topic::Moves), _) => vec![status::possible_moves(line.standing(), input)],
        (Remark::Hint, _) => vec![hint(practice)],
        (remark @ Remark::HuffUndoneByHint, _) => vec![Sentence::Remark(remark), hint(practice)],
        // The task stays in sight while a piece is moved.
        (Remark::Chosen(_) | Remark::TakenBack, _) => task(practice),
        (Remark::Stepped(_), _) if !practice.wants_finishing() => task(practice),
        (remark @ Remark::Refused(_), _) if exercise.step().is_some() => {
            vec![Sentence::NotQuite, Sentence::Remark(remark)]
        }
        (Remark::None | Remark::Watch, ExercisePhase::Refuting(_)) => {
            practice.slip().map(slip).into_iter().collect()
        }
        (Remark::None, ExercisePhase::Done) => praise(practice),
        (Remark::None, ExercisePhase::Asking) if *input == MoveInput::Huffing => {
            let is_marked = practice.helps(session).mark_huffable;
            vec![Sentence::HowToHuff { is_marked }]
        }
        (Remark::None, ExercisePhase::Asking) => match practice.slip() {
            Some(last) if exercise.step().is_some() => vec![slip(last), Sentence::TryOnceMore],
            Some(last) => [vec![slip(last)], task(practice)].concat(),
            None if exercise.step().is_none() && line.huffable().any() => {
                [task(practice), vec![Sentence::CanHuff]].concat()
            }
            None => task(practice),
        },
        (Remark::None | Remark::Watch, ExercisePhase::Judging) if scratch_board.shown() > 1 => {
            vec![Sentence::Checking]
        }
        (Remark::None | Remark::Watch, _) => task(practice),
        (remark, _) => vec![Sentence::Remark(remark)],
    }
}

fn hint(practice: &ExerciseMode) -> Sentence {
    match (practice.hint(), practice.exercise()) {
        (Some((HintStep::Idea, turn)), Exercise::Puzzle(puzzle)) => {
            let is_fresh = !practice.is_under_way() && !practice.has_huffed();
            Sentence::Idea(puzzle.theme().filter(|_| is_fresh), turn)
        }
        (Some((HintStep::Piece, turn)), _) => Sentence::PieceHint(turn),
        (Some((_, turn)), _) => Sentence::Hint(turn),
        (None, _) => task(practice).pop().unwrap_or(Sentence::GoOn),
    }
}

fn praise(practice: &ExerciseMode) -> Vec<Sentence> {
    match practice.exercise() {
        Exercise::Puzzle(puzzle) => {
            let again = practice.is_missed().then_some(Sentence::ComesBack);
            let solved = Sentence::Solved(puzzle.goal, puzzle.theme());
            [solved].into_iter().chain(again).collect()
        }
        lesson => (lesson.step().into_iter())
            .map(|step| Sentence::Words(step.praise))
            .collect(),
    }
}

/// What the board shows and the words do not.
fn narration(practice: &ExerciseMode) -> Vec<Sentence> {
    let scratch_board = practice.board();
    let mut sentences = status::last_event(scratch_board.line().tree(), scratch_board.shown_node());
    sentences.extend(marks(practice).into_iter().map(Sentence::Drawn));
    sentences
}
