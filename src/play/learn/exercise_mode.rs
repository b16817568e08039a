//! A lesson or a puzzle on the board. The other side plays itself, and a wrong try is answered and
//! then taken back. The document is not touched.

use std::time::Duration;

use super::{Exercise, JudgePuzzle};
use crate::{
    endgame::Stage,
    engine::Turn,
    formats::store::Achievement,
    game::{Event, Game},
    learn::{Goal, LESSONS, Ruling, Slip},
    play::{
        jobs::JobSlot,
        modes::{
            BoardAction, Context, Handover, Mode, ModeAction, MoveAttempt, ScratchBoard,
            TellAction, Transition,
        },
        protocol::{Availability, Gesture, Helps, Input, Notice, Remark, Sound, only_if, require},
        review::ReviewAction,
        session::{MoveInput, NavigationAction, Session},
    },
    rules::{Illegal, Position},
};

/// Before the other side moves.
const PAUSE: Duration = Duration::from_millis(700);
/// For so long the answer to a wrong try stays on the board.
const LINGER: Duration = Duration::from_millis(2000);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExercisePhase {
    Asking,
    Judging,
    /// The other side is moving, after which the learner is asked again.
    Replying,
    /// A wrong try and its answer are on the board, until the time that is given once all is shown.
    Refuting(Option<Duration>),
    Done,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HintStep {
    Idea,
    Piece,
    Move,
}

#[derive(Debug)]
pub struct ExerciseMode {
    exercise: Exercise,
    pub(super) phase: ExercisePhase,
    board: ScratchBoard,
    /// Where the learner was last asked. A wrong try goes back here.
    asked_at: Game,
    /// Why the last try was wrong.
    pub(super) slip: Option<Slip>,
    advice: Option<Turn>,
    hint: Option<HintStep>,
    judging: JobSlot<Ruling>,
    /// The judge had none of the tables that were on their way, and they may prove the try good.
    lacked_tables: bool,
    /// The puzzle has had a wrong try, or its move has been given away.
    pub(super) is_missed: bool,
    achievements: Vec<Achievement>,
}

impl ExerciseMode {
    /// `None` for a lesson that does not exist.
    pub fn new(exercise: Exercise, context: &mut Context) -> Option<Self> {
        let (game, before) = match &exercise {
            Exercise::Lesson { .. } => exercise.step()?.setting()?,
            Exercise::Puzzle(puzzle) => (
                Game::from_position(puzzle.rules, puzzle.start),
                puzzle.before.iter().cloned().map(Event::Move).collect(),
            ),
        };
        let mut practice = Self {
            exercise,
            phase: ExercisePhase::Replying,
            board: ScratchBoard::new(game.clone()),
            asked_at: game,
            slip: None,
            advice: None,
            hint: None,
            judging: JobSlot::default(),
            lacked_tables: false,
            is_missed: false,
            achievements: Vec::new(),
        };
        practice
            .board
            .play_out(before, context.environment.now() + PAUSE);
        practice.ask_judge(context);
        context.session.cut();
        Some(practice)
    }

    pub fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    pub fn board(&self) -> &ScratchBoard {
        &self.board
    }

    /// With what is left to do of the advised turn.
    pub fn hint(&self) -> Option<(HintStep, Turn)> {
        let mut turn = self.advice.clone()?;
        let is_made = |square: &mut _| self.board.position().piece_at(*square).is_none();
        turn.huff.take_if(is_made);
        Some((self.hint?, turn))
    }

    pub fn has_huffed(&self) -> bool {
        self.phase == ExercisePhase::Asking && self.board.shown() > self.asked_at.events()
    }

    pub fn is_done(&self) -> bool {
        self.phase == ExercisePhase::Done && self.board.is_at_end()
    }

    pub fn is_last_step(&self) -> bool {
        self.exercise.next_step().is_none()
    }

    /// The learner has made a right turn of this puzzle already.
    pub fn is_under_way(&self) -> bool {
        matches!(&self.exercise, Exercise::Puzzle(puzzle)
            if self.asked_at.events() > usize::from(puzzle.before.is_some()) + 1)
    }

    /// In a lesson, the move in hand only needs finishing. The first lesson says so of any move.
    pub fn wants_finishing(&self) -> bool {
        let (input, step) = (self.board.input(), self.exercise.step());
        let is_in_hand =
            |event: &Event| matches!(event, Event::Move(mv) if mv.route[..] == *input.route());
        input.is_mid_move()
            && (matches!(self.exercise, Exercise::Lesson { lesson: 0, .. })
                || step
                    .is_some_and(|step| step.right_events(&self.asked_at).iter().any(is_in_hand)))
    }

    pub fn take_achievements(&mut self) -> Vec<Achievement> {
        std::mem::take(&mut self.achievements)
    }

    /// A lesson teaches Finish Move, and shows where a piece can go.
    pub fn helps(&self, session: &Session) -> Helps {
        match self.exercise {
            Exercise::Lesson { .. } => Helps {
                show_targets: true,
                mark_huffable: true,
                ..Helps::default()
            },
            Exercise::Puzzle(_) => session.options().helps,
        }
    }

    fn may_play(&self) -> Availability {
        match self.phase {
            ExercisePhase::Asking => Ok(()),
            ExercisePhase::Done => Err(Remark::PressNext),
            _ => Err(Remark::Watch),
        }
    }

    /// A lesson begins again with its first step, and a puzzle that was missed stays so.
    fn start_over(&mut self, context: &mut Context) {
        let (again, is_missed) = match self.exercise {
            Exercise::Lesson { lesson, .. } => (Exercise::Lesson { lesson, step: 0 }, false),
            ref puzzle => (puzzle.clone(), self.is_missed),
        };
        if let Some(fresh) = Self::new(again, context) {
            *self = Self { is_missed, ..fresh };
        }
    }

    /// A lesson has only the last step of a hint, because its task is the idea.
    fn give_hint(&mut self, context: &mut Context) {
        let made = self.board.line().log().nth(self.asked_at.events()).cloned();
        let advised = self.advice.iter().flat_map(Turn::events).next();
        context.session.say(Remark::Hint);
        if self.has_huffed() && made != advised {
            self.take_back(context);
            context.session.say(Remark::HuffUndoneByHint);
        }
        self.board.put_back(&mut context.session);
        self.slip = None;
        let step = match self.hint {
            None if self.exercise.step().is_none() => HintStep::Idea,
            Some(HintStep::Idea) => HintStep::Piece,
            _ => HintStep::Move,
        };
        if self.hint.replace(step) == Some(HintStep::Piece) {
            self.miss();
        }
    }

    fn miss(&mut self) {
        if let (Exercise::Puzzle(puzzle), false) = (&self.exercise, self.is_missed) {
            self.achievements
                .push(Achievement::Missed(puzzle.id.clone()));
            self.is_missed = true;
        }
    }

    fn take_back(&mut self, context: &mut Context) {
        self.board = ScratchBoard::new(self.asked_at.clone());
        self.phase = ExercisePhase::Asking;
        context.session.cut();
    }

    fn attempt(&mut self, attempt: MoveAttempt, context: &mut Context) {
        // Whoever has seen enough of the answer need not wait for it to go.
        if matches!(self.phase, ExercisePhase::Refuting(Some(_))) {
            self.take_back(context);
        }
        // A step that follows at once is asked for while Black is still replying.
        if self.phase == ExercisePhase::Replying
            && self.exercise.step().is_some_and(|step| step.fen.is_empty())
        {
            self.ask();
            self.take_back(context);
        }
        let helps = self.helps(&context.session);
        if let Err(obstacle) = self.may_play() {
            context.session.say(obstacle);
        } else if self.board.attempt(attempt, helps, &mut context.session) {
            self.judge(context);
        }
    }

    /// A lesson judges each action, and a puzzle each whole turn.
    fn judge(&mut self, context: &mut Context) {
        let line = self.board.line();
        self.slip = None;
        if let Some(step) = self.exercise.step() {
            self.follow(step.judge(&self.asked_at, line), context);
        } else if line.is_over() || line.turn() != self.exercise.solver() {
            self.ask_judge(context);
        }
    }

    fn ask_judge(&mut self, context: &mut Context) {
        let Exercise::Puzzle(puzzle) = &self.exercise else {
            return;
        };
        let position = self.board.line().position();
        let tables = if puzzle.grade().is_none() || puzzle.goal == Goal::Draw {
            (context.endgames).for_search(puzzle.rules, position, &mut context.jobs)
        } else {
            context.endgames.for_rules(&puzzle.rules)
        };
        let (endgames, rules) = (&context.endgames, &puzzle.rules);
        self.lacked_tables =
            endgames.is_loading() && Stage::of(rules, position) > endgames.stage(rules);
        let job = JudgePuzzle {
            played: self.board.turns_after(puzzle.before.is_some().into()),
            puzzle: puzzle.clone(),
            tables,
        };
        self.judging.start(job, &mut context.jobs);
        self.phase = ExercisePhase::Judging;
    }

    fn follow(&mut self, ruling: Ruling, context: &mut Context) {
        self.board
            .play_out(ruling.reply, context.environment.now() + PAUSE);
        let next_step = self.exercise.next_step();
        let goes_on = |next: &Exercise| next.step().is_some_and(|step| step.fen.is_empty());
        self.phase = match (ruling.verdict, next_step.filter(goes_on)) {
            (Err(slip), _) => {
                if slip != Slip::NotTheLine {
                    self.miss();
                }
                self.slip = Some(slip);
                ExercisePhase::Refuting(None)
            }
            (Ok(None), None) => {
                self.finish(context);
                ExercisePhase::Done
            }
            (Ok(advice), next_step) => {
                self.exercise = next_step.unwrap_or(self.exercise.clone());
                (self.advice, self.hint) = (advice, None);
                ExercisePhase::Replying
            }
        };
    }

    fn finish(&mut self, context: &mut Context) {
        self.hint = None;
        self.achievements.push(match &self.exercise {
            Exercise::Lesson { .. } if !self.is_last_step() => return,
            Exercise::Lesson { lesson, .. } => Achievement::Lesson(LESSONS[*lesson].id.into()),
            Exercise::Puzzle(puzzle) if self.is_missed => {
                Achievement::SolvedAfterSlip(puzzle.id.clone())
            }
            Exercise::Puzzle(puzzle) => Achievement::Solved(puzzle.id.clone()),
        });
        // The end of a game has made this sound already.
        if !self.board.line().is_over() {
            context.session.sound([Sound::End]);
        }
    }

    fn ask(&mut self) {
        (self.asked_at, self.phase) = (self.board.line().clone(), ExercisePhase::Asking);
        if let Some(step) = self.exercise.step() {
            let right = step.right_events(&self.asked_at);
            self.advice = Turn::gather(right.iter().take(1)).pop();
        }
    }
}

impl Mode for ExerciseMode {
    fn check(&self, action: ModeAction, _: &Context) -> Option<Availability> {
        let input = self.board.input();
        Some(match action {
            ModeAction::Board(action) => match action {
                BoardAction::FinishMove => input.may_finish(),
                BoardAction::TakeBack => only_if(*input != MoveInput::Idle),
                BoardAction::Huff => self.may_play().and(self.board.may_huff()),
                BoardAction::Draw if self.exercise.step().is_none() => Err(Remark::DrawByPlaying),
                BoardAction::Draw => {
                    let is_available = self.board.line().standing().draw_available();
                    (self.may_play())
                        .and(require(!input.is_mid_move(), Remark::FinishFirst))
                        .and(require(is_available, Illegal::DrawUnavailable))
                }
                BoardAction::Undo => require(
                    self.phase == ExercisePhase::Asking
                        && (input.is_mid_move() || self.has_huffed()),
                    Remark::NothingToUndo,
                ),
                BoardAction::Redo => Err(Remark::NothingToRedo),
                BoardAction::Hint => self.may_play(),
            },
            ModeAction::Tell(TellAction::TellClocks) => return None,
            ModeAction::Tell(TellAction::TellMoves) => self.may_play(),
            ModeAction::Tell(_)
            | ModeAction::Navigation(NavigationAction::PresentPosition)
            | ModeAction::Review(ReviewAction::TryAgain) => Ok(()),
            _ => return None,
        })
    }

    fn act(&mut self, action: ModeAction, context: &mut Context) -> Option<Transition> {
        let session = &mut context.session;
        session.say(Remark::None);
        match action {
            ModeAction::Board(action) => match action {
                BoardAction::FinishMove => self.attempt(MoveAttempt::Finish, context),
                BoardAction::TakeBack => self.board.put_back(session),
                BoardAction::Huff => self.board.toggle_huffing(),
                BoardAction::Draw if self.board.play(Event::Agreement, session) => {
                    self.judge(context)
                }
                BoardAction::Undo if self.board.input().is_mid_move() => {
                    self.board.put_back(session)
                }
                BoardAction::Undo => self.take_back(context),
                BoardAction::Hint => self.give_hint(context),
                BoardAction::Draw | BoardAction::Redo => {}
            },
            ModeAction::Tell(action) => action.act(self.exercise.solver(), session),
            ModeAction::Navigation(NavigationAction::PresentPosition) => {
                return Some(Transition::Return(None));
            }
            ModeAction::Review(ReviewAction::TryAgain) => self.start_over(context),
            _ => {}
        }
        None
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        context.session.say(Remark::None);
        match input {
            Input::Board(Gesture::Key(_)) if self.is_done() => {
                return Some(Transition::Handover(Handover::NextExercise));
            }
            Input::Board(Gesture::Erase(_)) => self.board.put_back(&mut context.session),
            Input::Board(Gesture::Arrow(..)) => {}
            Input::Board(gesture) => self.attempt(MoveAttempt::Gesture(gesture), context),
            _ => {}
        }
        None
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        self.attempt(MoveAttempt::Typed(text), context);
    }

    fn position(&self, _: &Session) -> Option<Position> {
        Some(self.board.position())
    }

    fn receive(&mut self, context: &mut Context) {
        match self.judging.take_answer() {
            None => {}
            // `advance` asks again when they have come.
            Some(Ok(ruling)) if self.lacked_tables && ruling.verdict == Err(Slip::NotTheLine) => {}
            Some(Ok(ruling)) => self.follow(ruling, context),
            Some(Err(crash)) => {
                context.session.notify(Notice::from(crash));
                if self.advice.is_some() {
                    self.take_back(context);
                } else {
                    self.phase = ExercisePhase::Replying;
                }
            }
        }
    }

    fn advance(&mut self, context: &mut Context) {
        let phase = self.phase;
        self.board.advance(context);
        match self.phase {
            _ if !self.board.is_at_end() => {}
            ExercisePhase::Judging
                if !self.judging.is_running() && !context.endgames.is_loading() =>
            {
                self.ask_judge(context)
            }
            ExercisePhase::Replying => self.ask(),
            ExercisePhase::Refuting(None) => {
                self.phase = ExercisePhase::Refuting(Some(context.environment.now() + LINGER))
            }
            ExercisePhase::Refuting(Some(due)) if context.environment.now() >= due => {
                self.take_back(context)
            }
            _ => {}
        }
        if self.phase != phase && context.session.remark() == Remark::Watch {
            context.session.say(Remark::None);
        }
    }

    fn next_wake(&self, _: &Session) -> Option<Duration> {
        match self.phase {
            ExercisePhase::Refuting(Some(due)) => Some(due),
            _ => self.board.next_wake(),
        }
    }
}
