//! Reviewing one mistake: seeing it punished, and looking for the better turn.
//!
//! It plays on a copy of the game, so nothing that happens here changes the document.

use std::time::Duration;

use super::{JudgeAttempt, ReviewAction};
use crate::{
    engine::{
        Turn,
        review::{Attempt, Finding},
    },
    game::{Game, Situation},
    play::{
        jobs::{JobKind, JobSlot},
        modes::{
            BoardAction, Context, MistakeStart, Mode, ModeAction, MoveAttempt, STEP, ScratchBoard,
            TellAction, Transition,
        },
        protocol::{Availability, Gesture, Input, Notice, Remark, only_if, require},
        session::{MoveInput, NavigationAction, Session},
    },
    rules::{Illegal, Position},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ReviewPhase {
    /// The turn that was played, and what follows from it.
    Punishment,
    Trying,
    Checking,
    Tried(Attempt),
    /// The player has tried the very turn that was played.
    SameAgain,
    /// The better turn, and upon Show Why its line.
    Answer,
}

#[derive(Debug)]
pub struct MistakeReview {
    pub(super) finding: Finding,
    pub(super) phase: ReviewPhase,
    /// The game up to the mistake.
    start: Game,
    /// The same, and then the line that is on show.
    pub(super) board: ScratchBoard,
    judging: JobSlot<Option<Attempt>>,
}

impl MistakeReview {
    /// For the mistake that the session shows.
    pub fn new(first: MistakeStart, context: &mut Context) -> Option<Self> {
        let finding = context.session.shown_finding()?.clone();
        let mut start = context.session.game().clone();
        start.undo_to(finding.begins, None);
        start.choose_blocked(start.standing().rules.blocked);
        let mut debrief = Self {
            phase: ReviewPhase::Trying,
            board: ScratchBoard::new(start.clone()),
            start,
            finding,
            judging: JobSlot::default(),
        };
        if first == MistakeStart::Punishment {
            debrief.begin(ReviewPhase::Punishment, context);
        }
        Some(debrief)
    }

    pub fn is_at_start(&self) -> bool {
        self.board.shown() == self.start.events()
    }

    fn is_trying_or_tried(&self) -> bool {
        !matches!(self.phase, ReviewPhase::Punishment | ReviewPhase::Answer)
    }

    /// As in a puzzle, whoever has seen why a try fails may simply make another.
    fn may_start_over(&self) -> bool {
        let has_failed = matches!(
            self.phase,
            ReviewPhase::SameAgain | ReviewPhase::Tried(Attempt::Middling | Attempt::Bad(_))
        );
        has_failed && self.board.is_at_end()
    }

    /// Why no try can be made now.
    fn obstacle(&self) -> Remark {
        if self.finding.is_key {
            Remark::PressTryAgain
        } else {
            Remark::ReturnFirst
        }
    }

    /// Takes up what a closer review says of the turn. Returns whether that is still marked.
    pub fn follow_review(&mut self, context: &mut Context) -> bool {
        let Some(finding) = context.session.shown_finding().cloned() else {
            return false;
        };
        let earlier = std::mem::replace(&mut self.finding, finding);
        if self.phase == ReviewPhase::Punishment && earlier.punishment != self.finding.punishment {
            self.begin(ReviewPhase::Punishment, context);
        }
        true
    }

    fn attempt(&mut self, attempt: MoveAttempt, context: &mut Context) {
        if self.may_start_over() {
            self.begin(ReviewPhase::Trying, context);
        }
        let helps = context.session.options().helps;
        if self.phase != ReviewPhase::Trying {
            context.session.say(self.obstacle());
        } else if self.board.attempt(attempt, helps, &mut context.session)
            && (self.board.line().is_over() || self.board.line().turn() != self.finding.side)
            && let Some(turn) = self.board.turns_after(self.start.events()).pop()
        {
            self.judge(turn, context);
        }
    }

    /// Starts again from the position before the mistake.
    fn begin(&mut self, phase: ReviewPhase, context: &mut Context) {
        self.board = ScratchBoard::new(self.start.clone());
        self.judging.cancel();
        context.session.cut();
        if phase == ReviewPhase::Punishment {
            let Finding {
                played, punishment, ..
            } = &self.finding;
            let sequel = punishment.iter().flat_map(|punishment| &punishment.turns);
            let events = [played].into_iter().chain(sequel).flat_map(Turn::events);
            self.board
                .play_out(events, context.environment.now() + STEP);
        }
        self.phase = phase;
    }

    /// After the answer, the question is why that is better.
    fn show_why(&mut self, context: &mut Context) {
        if self.phase != ReviewPhase::Answer {
            return self.begin(ReviewPhase::Punishment, context);
        }
        self.begin(ReviewPhase::Answer, context);
        let events = self.finding.reason.turns.iter().flat_map(Turn::events);
        self.board
            .play_out(events, context.environment.now() + STEP / 2);
    }

    fn judge(&mut self, turn: Turn, context: &mut Context) {
        let summary = context.session.review().summary();
        let is_sure = summary.is_some_and(|summary| !summary.is_provisional);
        self.phase = if is_sure && turn.steps() == self.finding.better.steps() {
            ReviewPhase::Tried(Attempt::Good)
        } else if turn.steps() == self.finding.played.steps() {
            self.board = ScratchBoard::new(self.start.clone());
            context.session.cut();
            ReviewPhase::SameAgain
        } else {
            let situation = Situation::of(&self.start);
            let tables = context.endgames.for_rules(&situation.rules);
            let job = JudgeAttempt {
                situation,
                turn,
                tables,
            };
            self.judging.start(job, &mut context.jobs);
            ReviewPhase::Checking
        };
    }
}

impl Mode for MistakeReview {
    fn check(&self, action: ModeAction, _: &Context) -> Option<Availability> {
        let (is_trying, input) = (self.phase == ReviewPhase::Trying, self.board.input());
        Some(match action {
            ModeAction::Board(action) => match action {
                BoardAction::FinishMove => input.may_finish(),
                BoardAction::TakeBack if *input != MoveInput::Idle => Ok(()),
                BoardAction::Huff if self.may_start_over() => {
                    require(self.start.huffable().any(), Illegal::NothingToHuff)
                }
                BoardAction::Huff => require(is_trying, self.obstacle()).and(self.board.may_huff()),
                BoardAction::Undo => require(
                    self.is_trying_or_tried() && (input.is_mid_move() || !self.is_at_start()),
                    Remark::NothingToUndo,
                ),
                BoardAction::Redo => Err(Remark::NothingToRedo),
                BoardAction::TakeBack | BoardAction::Draw | BoardAction::Hint => return None,
            },
            ModeAction::Review(ReviewAction::ShowWhy) => {
                only_if(self.finding.punishment.is_some() || self.phase == ReviewPhase::Answer)
            }
            ModeAction::Review(ReviewAction::TryAgain) => {
                only_if(self.finding.is_key && !is_trying)
            }
            ModeAction::Review(ReviewAction::ShowAnswer) => {
                only_if(self.phase != ReviewPhase::Answer)
            }
            ModeAction::Navigation(NavigationAction::PreviousPosition) => {
                require(!is_trying && !self.is_at_start(), Remark::NothingEarlier)
            }
            ModeAction::Navigation(NavigationAction::NextPosition) => {
                require(!self.board.is_at_end(), Remark::NothingLater)
            }
            ModeAction::Tell(TellAction::TellOwnPieces | TellAction::TellOtherPieces) => Ok(()),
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
                BoardAction::Huff => {
                    if self.may_start_over() {
                        self.begin(ReviewPhase::Trying, context);
                    }
                    self.board.toggle_huffing();
                }
                BoardAction::Undo => self.begin(ReviewPhase::Trying, context),
                BoardAction::Redo | BoardAction::Draw | BoardAction::Hint => {}
            },
            ModeAction::Review(ReviewAction::ShowWhy) => self.show_why(context),
            ModeAction::Review(ReviewAction::TryAgain) => self.begin(ReviewPhase::Trying, context),
            ModeAction::Review(ReviewAction::ShowAnswer) => {
                self.begin(ReviewPhase::Answer, context)
            }
            ModeAction::Navigation(NavigationAction::PreviousPosition) => {
                self.board.step_back(session)
            }
            ModeAction::Navigation(NavigationAction::NextPosition) => self.board.step(session),
            ModeAction::Tell(action) => action.act(self.finding.side, session),
            _ => {}
        }
        None
    }

    fn input(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        context.session.say(Remark::None);
        match input {
            Input::Board(Gesture::Erase(_))
                if !self.is_trying_or_tried() && context.session.document().is_for_study() =>
            {
                context.session.say(Remark::ReturnToDraw)
            }
            Input::Board(Gesture::Erase(_)) => self.board.put_back(&mut context.session),
            Input::Board(gesture) => self.attempt(MoveAttempt::Gesture(gesture), context),
            _ => return Some(Transition::Return(Some(input))),
        }
        None
    }

    fn typed(&mut self, text: &str, context: &mut Context) {
        self.attempt(MoveAttempt::Typed(text), context);
    }

    fn position(&self, _: &Session) -> Option<Position> {
        Some(self.board.position())
    }

    fn advance(&mut self, context: &mut Context) {
        self.board.advance(context);
    }

    fn next_wake(&self, _: &Session) -> Option<Duration> {
        self.board.next_wake()
    }

    fn receive(&mut self, context: &mut Context) {
        let Some(answer) = self.judging.take_answer() else {
            return;
        };
        let Ok(Some(attempt)) = answer else {
            context.session.notify(Notice::Crashed(JobKind::Review));
            return self.begin(ReviewPhase::Trying, context);
        };
        if let Attempt::Bad(punishment) = &attempt {
            let events = punishment.turns.iter().flat_map(Turn::events);
            self.board
                .play_out(events, context.environment.now() + STEP);
        }
        self.phase = ReviewPhase::Tried(attempt);
    }
}
