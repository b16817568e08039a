//! Going into one mistake of a review: seeing it punished, and looking for the better turn.
//!
//! It plays on a copy of the game, so nothing that happens here changes the document.

use std::time::Duration;

use super::{
    Context, Transition,
    context::DebriefStart,
    rehearsal::{Rehearsal, STEP, Try},
};
use crate::{
    engine::{
        Turn,
        review::{Attempt, Finding},
    },
    game::{Game, Situation},
    play::{
        Action, Answer, Crash, Effect, Gesture, Input, Notice, Remark, Task, Work,
        move_input::MoveInput,
        remark::{Availability, only_if},
    },
    rules::Illegal,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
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
pub struct Debrief {
    finding: Finding,
    phase: Phase,
    /// The game up to the mistake.
    start: Game,
    /// The same, and then the line that is on show.
    board: Rehearsal,
}

impl Debrief {
    /// For the mistake that the desk shows.
    pub fn new(first: DebriefStart, context: &mut Context) -> Option<Self> {
        let finding = context.desk.shown_finding()?.clone();
        let mut start = context.desk.game().clone();
        start.undo_to(finding.begins, None);
        start.choose_blocked(start.standing().rules.blocked);
        let mut debrief = Self {
            phase: Phase::Trying,
            board: Rehearsal::new(start.clone()),
            start,
            finding,
        };
        if first == DebriefStart::Punishment {
            debrief.begin(Phase::Punishment, context);
        }
        Some(debrief)
    }

    pub fn finding(&self) -> &Finding {
        &self.finding
    }

    pub fn phase(&self) -> &Phase {
        &self.phase
    }

    pub fn board(&self) -> &Rehearsal {
        &self.board
    }

    pub fn is_at_start(&self) -> bool {
        self.board.shown() == self.start.events()
    }

    pub fn input(&self) -> &MoveInput {
        self.board.input()
    }

    fn is_trying_or_tried(&self) -> bool {
        !matches!(self.phase, Phase::Punishment | Phase::Answer)
    }

    /// As in a puzzle, whoever has seen why a try fails may simply make another.
    fn may_start_over(&self) -> bool {
        let has_failed = matches!(
            self.phase,
            Phase::SameAgain | Phase::Tried(Attempt::Middling | Attempt::Bad(_))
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
        let Some(finding) = context.desk.shown_finding().cloned() else {
            return false;
        };
        let earlier = std::mem::replace(&mut self.finding, finding);
        if self.phase == Phase::Punishment && earlier.punishment != self.finding.punishment {
            self.begin(Phase::Punishment, context);
        }
        true
    }

    /// `None` for an action that belongs to the game.
    pub fn check(&self, action: Action) -> Option<Availability> {
        let is_trying = self.phase == Phase::Trying;
        Some(match action {
            Action::ShowWhy => only_if(self.finding.punishment.is_some()),
            Action::TryAgain => only_if(self.finding.is_key && !is_trying),
            Action::ShowAnswer => only_if(self.phase != Phase::Answer),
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
        context.desk.remark = Remark::None;
        match input {
            Input::Act(action) if self.check(action).is_some() => self.act(action, context),
            Input::Board(Gesture::Erase(_)) => self.board.put_back(context.outbox),
            Input::Board(gesture) => self.attempt(Try::Gesture(gesture), context),
            _ => return Some(Transition::Leave(input)),
        }
        None
    }

    pub fn attempt(&mut self, attempt: Try, context: &mut Context) {
        if self.may_start_over() {
            self.begin(Phase::Trying, context);
        }
        if self.phase != Phase::Trying {
            context.desk.remark = self.obstacle();
        } else if self
            .board
            .attempt(attempt, context.desk.options.helps, context)
            && (self.board.line().is_over() || self.board.line().turn() != self.finding.side)
            && let Some(turn) = self.board.turns_after(self.start.events()).pop()
        {
            self.judge(turn, context);
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        if action == Action::Huff && self.may_start_over() {
            self.begin(Phase::Trying, context);
        }
        match action {
            Action::ShowWhy => self.begin(Phase::Punishment, context),
            Action::TryAgain | Action::Undo => self.begin(Phase::Trying, context),
            Action::ShowAnswer => self.begin(Phase::Answer, context),
            Action::FinishMove => self.attempt(Try::Finish, context),
            Action::PreviousPosition => self.board.step_back(context.outbox),
            Action::NextPosition => self.board.step(context.outbox),
            _ => self.board.act(action, self.finding.side, context),
        }
    }

    /// Starts again from the position before the mistake.
    fn begin(&mut self, phase: Phase, context: &mut Context) {
        self.board = Rehearsal::new(self.start.clone());
        context.outbox.stop(Task::Attempt);
        context.outbox.animate([Effect::Cut]);
        if phase == Phase::Punishment {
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
            .desk
            .review
            .summary()
            .is_some_and(|summary| !summary.is_provisional);
        self.phase = if is_sure && turn.steps() == self.finding.better.steps() {
            Phase::Tried(Attempt::Good)
        } else if turn.steps() == self.finding.played.steps() {
            self.board = Rehearsal::new(self.start.clone());
            context.outbox.animate([Effect::Cut]);
            Phase::SameAgain
        } else {
            let situation = Situation::of(&self.start);
            let tables = context.endgames.for_rules(&situation.rules);
            context.outbox.start(
                Task::Attempt,
                Work::JudgeAttempt {
                    situation,
                    turn,
                    tables,
                },
            );
            Phase::Checking
        };
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>, context: &mut Context) {
        let Ok(Answer::Attempt(attempt)) = result else {
            context.desk.notice = Some(Notice::Crashed(Task::Review));
            return self.begin(Phase::Trying, context);
        };
        if let Attempt::Bad(punishment) = &attempt {
            let events = punishment.turns.iter().flat_map(Turn::events);
            self.board.play_out(events, context.now + STEP);
        }
        self.phase = Phase::Tried(attempt);
    }

    pub fn settle(&mut self, context: &mut Context) {
        self.board.settle(context);
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.board.next_wake()
    }
}
