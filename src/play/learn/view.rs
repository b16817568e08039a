//! What is shown of a lesson or a puzzle.

use super::{Exercise, ExerciseMode, ExercisePhase, HintStep, LearnAction};
use crate::{
    learn::{Basis, LESSONS, Slip},
    notation::comment::{Drawing, Ink},
    play::{
        modes::BoardAction,
        protocol::{Remark, Topic},
        session::{MoveInput, Name, Session},
        view::{ArrowKind, BottomBar, Heading, Mark, Sentence, Tone, View, board, status},
    },
    rules::Color,
};

impl ExerciseMode {
    pub fn show(&self, view: &mut View, session: &Session) {
        let (exercise, input) = (self.exercise(), self.board().input());
        let is_done = self.is_done();
        view.exercise = Some(exercise.clone());
        view.near = exercise.solver();
        view.shown_node = self.board().shown_node();
        for color in Color::BOTH {
            view.players[color].name = Name::Side(color);
            view.players[color].time_left = None;
        }
        add_scene(view, self, session);
        view.heading = match *exercise {
            _ if is_done && self.is_last_step() => Heading::Done,
            Exercise::Lesson { lesson, .. } => Heading::Lesson(LESSONS[lesson].title),
            Exercise::Puzzle(ref puzzle) => Heading::ToMove(puzzle.solver),
        };
        view.message = message(self, session);
        view.narration = narration(self);
        view.tone = if is_done { Tone::Ended } else { Tone::Kind };
        view.bottom_bar = Some(if input.is_mid_move() {
            BottomBar::TakeBack
        } else {
            BottomBar::Practice
        });
        let actions = &mut view.actions;
        actions.put_on_card(LearnAction::NextExercise, is_done);
        actions.put_on_card(LearnAction::ForgetPuzzle, is_done);
        // Its button in the bottom bar skips a puzzle.
        let can_skip = !is_done && exercise.step().is_none();
        actions.hide(LearnAction::NextExercise, !can_skip);
        actions.hide_turn_buttons(is_done);
        actions.press(BoardAction::Huff, *input == MoveInput::Huffing);
        actions.highlight(BoardAction::FinishMove, self.wants_finishing());
    }
}

fn marks(mode: &ExerciseMode) -> Vec<Drawing> {
    let step = mode.exercise().step();
    // The answer to a wrong try may send the learner to the green square.
    let is_told = matches!(
        (mode.phase, &mode.slip),
        (ExercisePhase::Refuting(_), Some(Slip::Told(_)))
    );
    let asked = step.filter(|_| mode.phase == ExercisePhase::Asking || is_told);
    let mark = |square| Drawing {
        ink: Ink::Green,
        from: square,
        to: square,
    };
    let squares = asked.into_iter().flat_map(|step| step.marked_squares());
    squares.map(mark).collect()
}

fn add_scene(view: &mut View, mode: &ExerciseMode, session: &Session) {
    let (scene, scratch_board) = (&mut view.scene, mode.board());
    let (tree, id) = (scratch_board.line().tree(), scratch_board.shown_node());
    board::add_last_move(scene, tree, id);
    // The huffed piece's ghost and arrow would lead away from the square that a lesson asks for.
    if !scratch_board.input().is_mid_move() && marks(mode).is_empty() {
        board::add_missed_capture(scene, tree, id);
    }
    scene.draw(&marks(mode));
    if mode.phase != ExercisePhase::Asking {
        return;
    }
    if let Some((step, turn)) = mode.hint() {
        let mover = turn.mv.as_ref().map(|mv| mv.effect.from);
        match step {
            HintStep::Idea => {}
            HintStep::Piece => scene.mark(turn.huff.or(mover), Mark::Drawn(Ink::Green)),
            HintStep::Move => board::add_turn(scene, &turn, ArrowKind::Advised),
        }
    }
    let (standing, helps) = (tree[id].standing(), mode.helps(session));
    let input = scratch_board.input();
    board::add_input(scene, input, standing, session.remark(), helps);
}

fn task(mode: &ExerciseMode) -> Vec<Sentence> {
    match mode.exercise() {
        Exercise::Puzzle(_) if mode.has_huffed() => vec![Sentence::NowMove],
        Exercise::Puzzle(_) if mode.is_under_way() => vec![Sentence::GoOn],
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

fn message(mode: &ExerciseMode, session: &Session) -> Vec<Sentence> {
    let (scratch_board, exercise) = (mode.board(), mode.exercise());
    let (line, input) = (scratch_board.line(), scratch_board.input());
    let slip = |slip: &Slip| Sentence::Slip(slip.clone(), exercise.solver().other());
    match (session.remark(), mode.phase) {
        (Remark::Tell(Topic::LastMove), _) => status::told(line.tree(), scratch_board.shown_node()),
        (Remark::Tell(Topic::Moves), _) => vec![status::possible_moves(line.standing(), input)],
        (Remark::Hint, _) => task_and_hint(mode),
        (remark @ Remark::HuffUndoneByHint, _) => {
            [vec![Sentence::Remark(remark)], task_and_hint(mode)].concat()
        }
        // The task stays in sight while a piece is moved.
        (Remark::Chosen(_) | Remark::TakenBack, _) => task(mode),
        (Remark::Stepped(_), _) if !mode.wants_finishing() => task(mode),
        (remark @ Remark::Refused(_), _) if exercise.step().is_some() => {
            vec![Sentence::NotQuite, Sentence::Remark(remark)]
        }
        (Remark::None | Remark::Watch, ExercisePhase::Refuting(_)) => {
            mode.slip.as_ref().map(slip).into_iter().collect()
        }
        (Remark::None, ExercisePhase::Done) => praise(mode),
        (Remark::None, ExercisePhase::Asking) if *input == MoveInput::Huffing => {
            let is_marked = mode.helps(session).mark_huffable;
            vec![Sentence::HowToHuff { is_marked }]
        }
        (Remark::None, ExercisePhase::Asking) => match mode.slip.as_ref() {
            Some(last) if exercise.step().is_some() => vec![slip(last), Sentence::TryOnceMore],
            Some(last) => [vec![slip(last)], task(mode)].concat(),
            None if exercise.step().is_none() && line.huffable().any() => {
                [task(mode), vec![Sentence::CanHuff]].concat()
            }
            None => task(mode),
        },
        (Remark::None | Remark::Watch, ExercisePhase::Judging) if scratch_board.shown() > 1 => {
            vec![Sentence::Checking]
        }
        (Remark::None | Remark::Watch, _) => task(mode),
        // A stray click does not take the lesson's words away.
        (remark @ Remark::ChooseFirst, _) => [task(mode), vec![Sentence::Remark(remark)]].concat(),
        (remark @ Remark::PressNext, _) => [praise(mode), vec![Sentence::Remark(remark)]].concat(),
        (remark, _) => vec![Sentence::Remark(remark)],
    }
}

fn task_and_hint(mode: &ExerciseMode) -> Vec<Sentence> {
    let hint = mode
        .hint()
        .map(|(step, turn)| match (step, mode.exercise()) {
            (HintStep::Idea, Exercise::Puzzle(puzzle)) => {
                let is_fresh = !mode.is_under_way() && !mode.has_huffed();
                Sentence::Idea(puzzle.theme().filter(|_| is_fresh), turn)
            }
            (HintStep::Piece, _) => Sentence::PieceHint(turn),
            _ => Sentence::Hint(turn),
        });
    task(mode).into_iter().chain(hint).collect()
}

fn praise(mode: &ExerciseMode) -> Vec<Sentence> {
    match mode.exercise() {
        Exercise::Puzzle(puzzle) => {
            let again = mode.is_missed.then_some(Sentence::ComesBack);
            let solved = Sentence::Solved(puzzle.goal, puzzle.theme());
            [solved].into_iter().chain(again).collect()
        }
        lesson => (lesson.step().into_iter())
            .map(|step| Sentence::Words(step.praise))
            .collect(),
    }
}

/// What the board shows and the words do not.
fn narration(mode: &ExerciseMode) -> Vec<Sentence> {
    let scratch_board = mode.board();
    let mut sentences = status::last_event(scratch_board.line().tree(), scratch_board.shown_node());
    sentences.extend(marks(mode).into_iter().map(Sentence::Drawn));
    sentences
}
