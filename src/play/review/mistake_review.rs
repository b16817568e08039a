//! Going into one mistake of a review: seeing it punished, and looking for the better turn.
//!
//! It plays on a copy of the game, so nothing that happens here changes the document.

use std::time::Duration;

use super::JudgeAttempt;
use crate::{
    engine::{
        Turn,
        review::{Attempt, Finding},
    },
    game::{Game, Situation},
    play::{
        jobs::{JobKind, JobSlot},
        modes::{Context, MistakeStart, MoveAttempt, STEP, ScratchBoard, Transition},
        protocol::{Action, Availability, Effect, Gesture, Input, Notice, Remark, only_if},
        session::MoveInput,
    },
    rules::Illegal,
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
    Answer,
}

#[derive(Debug)]
pub struct MistakeReview {
    finding: Finding,
    phase: ReviewPhase,
    /// The game up to the mistake.
    start: Game,
    /// The same, and then the line that is on show.
    board: ScratchBoard,
    judging: JobSlot<Option<Attempt>>,
}

impl MistakeReview {
    /// For the mistake that the desk shows.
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

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn phase(&self) -> &ReviewPhase {
        &self.phase
    }

    pub fn board(&self) -> &ScratchBoard {
        &self.board
    }

    pub fn is_at_start(&self) -> bool {
        self.board.shown() == self.start.events()
    }

    pub fn input(&self) -> &MoveInput {
        self.board.input()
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

    /// `None` for an action that belongs to the game.
    pub fn check(&self, action: Action) -> Option<Availability> {
        let is_trying = self.phase == ReviewPhase::Trying;
        Some(match action {
            Action::ShowWhy => only_if(self.finding.punishment.is_some()),
            Action::TryAgain => only_if(self.finding.is_key && !is_trying),
            Action::ShowAnswer => only_if(self.phase != ReviewPhase::Answer),
            Action::Undo => only_if(
                self.is_trying_or_tried() && (self.input().is_mid_move() || !self.is_at_start()),
            )
            .or(Err(Remark::NothingToUndo)),
            Action::Redo => Err(Remark::NothingToRedo),
            Action::Huff if self.may_start_over() => {
                only_if(self.start.huffable().any()).or(Err(Illegal::NothingToHuff.into()))
            }
            Action::Huff if !is_trying => Err(self.obstacle()),
            Action::PreviousPosition => {
                only_if(!is_trying && !self.is_at_start()).or(Err(Remark::NothingEarlier))
            }
            Action::NextPosition => only_if(!self.board.is_at_end()).or(Err(Remark::NothingLater)),
            _ => return self.board.check(action),
        })
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        context.session.remark = Remark::None;
        match input {
            Input::Act(action) if self.check(action).is_some() => self.act(action, context),
            Input::Board(Gesture::Erase(_)) => self.board.put_back(&mut context.commands),
            Input::Board(gesture) => self.attempt(MoveAttempt::Gesture(gesture), context),
            _ => return Some(Transition::Leave(input)),
        }
        None
    }

    pub fn attempt(&mut self, attempt: MoveAttempt, context: &mut Context) {
        if self.may_start_over() {
            self.begin(ReviewPhase::Trying, context);
        }
        if self.phase != ReviewPhase::Trying {
            context.session.remark = self.obstacle();
        } else if self
            .board
            .attempt(attempt, context.session.options.helps, context)
            && (self.board.line().is_over() || self.board.line().turn() != self.finding.side)
            && let Some(turn) = self.board.turns_after(self.start.events()).pop()
        {
            self.judge(turn, context);
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Huff && self.may_start_over() {
            self.begin(ReviewPhase::Trying, context);
        }
        match action {
            Action::ShowWhy => self.begin(ReviewPhase::Punishment, context),
            Action::TryAgain | Action::Undo => self.begin(ReviewPhase::Trying, context),
            Action::ShowAnswer => self.begin(ReviewPhase::Answer, context),
            Action::FinishMove => self.attempt(MoveAttempt::Finish, context),
            Action::PreviousPosition => self.board.step_back(&mut context.commands),
            Action::NextPosition => self.board.step(&mut context.commands),
            _ => self.board.act(action, self.finding.side, context),
        }
    }

    /// Starts again from the position before the mistake.
    fn begin(&mut self, phase: ReviewPhase, context: &mut Context) {
        self.board = ScratchBoard::new(self.start.clone());
        self.judging.cancel();
        context.commands.animate([Effect::Cut]);
        if phase == ReviewPhase::Punishment {
            let Finding {
                played, punishment, ..
            } = &self.finding;
            let sequel = punishment.iter().flat_map(|punishment| &punishment.turns);
            let events = [played].into_iter().chain(sequel).flat_map(Turn::events);
            self.board.play_out(events, context.now + STEP);
        }
        self.phase = phase;
    }

    fn judge(&mut self, turn: Turn, context: &mut Context) {
        let is_sure = context
            .session
            .review
            .summary()
            .is_some_and(|summary| !summary.is_provisional);
        self.phase = if is_sure && turn.steps() == self.finding.better.steps() {
            ReviewPhase::Tried(Attempt::Good)
        } else if turn.steps() == self.finding.played.steps() {
            self.board = ScratchBoard::new(self.start.clone());
            context.commands.animate([Effect::Cut]);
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

    pub fn receive(&mut self, context: &mut Context) {
        let Some(answer) = self.judging.take_answer() else {
            return;
        };
        let Ok(Some(attempt)) = answer else {
            context.session.notice = Some(Notice::Crashed(JobKind::Review));
            return self.begin(ReviewPhase::Trying, context);
        };
        if let Attempt::Bad(punishment) = &attempt {
            let events = punishment.turns.iter().flat_map(Turn::events);
            self.board.play_out(events, context.now + STEP);
        }
        self.phase = ReviewPhase::Tried(attempt);
    }

    pub fn advance(&mut self, context: &mut Context) {
        self.board.advance(context);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.board.next_wake()
    }
}
