//! Going into one mistake of a review: seeing it punished, and looking for the better turn.
//!
//! It plays on a copy of the game, so nothing that happens here changes the document.

use std::time::Duration;

use super::{Context, Transition, context::Opening};
use crate::{
    engine::{
        Turn,
        review::{Attempt, Finding},
    },
    game::{Event, Game, NodeId, Situation},
    play::{
        Action, Answer, Crash, Effect, Gesture, Input, Notice, Remark, Sound, Task, Topic, Work,
        move_input::{MoveInput, Reaction},
        outbox::Outbox,
        remark::{Availability, only_if},
    },
    rules::Illegal,
};

/// Long enough to see a capture and to count what it took.
const STEP: Duration = Duration::from_millis(1400);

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
    line: Game,
    /// So many events of it are on the board.
    shown: usize,
    /// When the line goes on by itself.
    next_step: Option<Duration>,
    input: MoveInput,
}

impl Debrief {
    /// For the mistake that the desk shows.
    pub fn new(opening: Opening, context: &mut Context) -> Option<Self> {
        let finding = context.desk.shown_finding()?.clone();
        let mut start = context.desk.game().clone();
        start.undo_to(finding.begins, None);
        start.choose_blocked(start.standing().rules.blocked);
        let mut debrief = Self {
            phase: Phase::Trying,
            line: start.clone(),
            shown: start.events(),
            start,
            finding,
            next_step: None,
            input: MoveInput::Idle,
        };
        if opening == Opening::Punishment {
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

    pub fn line(&self) -> &Game {
        &self.line
    }

    pub fn shown_node(&self) -> NodeId {
        self.line.id_after(self.shown)
    }

    pub fn is_at_start(&self) -> bool {
        self.shown == self.start.events()
    }

    pub fn input(&self) -> &MoveInput {
        &self.input
    }

    fn is_trying_or_tried(&self) -> bool {
        !matches!(self.phase, Phase::Punishment | Phase::Answer)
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
            Action::FinishMove => {
                only_if(self.input.is_mid_move()).or(Err(Remark::NothingToFinish))
            }
            Action::Huff if self.input.is_mid_move() => Err(Remark::FinishFirst),
            Action::Huff => only_if(is_trying && self.line.huffable().any())
                .or(Err(Illegal::NothingToHuff.into())),
            Action::TakeBack if self.input != MoveInput::Idle => Ok(()),
            Action::Undo => only_if(
                self.is_trying_or_tried() && (self.input.is_mid_move() || !self.is_at_start()),
            )
            .or(Err(Remark::NothingToUndo)),
            Action::Redo => Err(Remark::NothingToRedo),
            Action::PreviousPosition => {
                only_if(!is_trying && !self.is_at_start()).or(Err(Remark::NothingEarlier))
            }
            Action::NextPosition => {
                only_if(self.shown < self.line.events()).or(Err(Remark::NothingLater))
            }
            Action::TellOwnPieces | Action::TellOtherPieces => Ok(()),
            _ => return None,
        })
    }

    pub fn handle(&mut self, input: Input, context: &mut Context) -> Option<Transition> {
        context.desk.remark = Remark::None;
        match input {
            Input::Act(action) if self.check(action).is_some() => self.act(action, context),
            Input::Board(Gesture::Erase(_)) => self.put_back(context.outbox),
            Input::Board(gesture) if self.phase == Phase::Trying => {
                let reaction =
                    self.input
                        .gesture(gesture, self.line.standing(), context.desk.options.helps);
                self.react(reaction, context);
            }
            Input::Board(_) => context.desk.remark = self.why_not_playable(),
            _ => return Some(Transition::Leave(input)),
        }
        None
    }

    pub fn typed(&mut self, text: &str, context: &mut Context) {
        let reaction = match self.phase {
            Phase::Trying => self.input.typed(text, self.line.standing()),
            _ => self.why_not_playable().into(),
        };
        self.react(reaction, context);
    }

    fn why_not_playable(&self) -> Remark {
        if self.finding.is_key {
            Remark::PressTryAgain
        } else {
            Remark::ReturnFirst
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) {
        let side = self.finding.side;
        match action {
            Action::ShowWhy => self.begin(Phase::Punishment, context),
            Action::TryAgain | Action::Undo => self.begin(Phase::Trying, context),
            Action::ShowAnswer => self.begin(Phase::Answer, context),
            Action::FinishMove => self.react(self.input.finish(self.line.standing()), context),
            Action::Huff => self.input.toggle_huffing(),
            Action::TakeBack => self.put_back(context.outbox),
            Action::PreviousPosition => {
                (self.shown, self.next_step) = (self.shown - 1, None);
                context.outbox.animate([Effect::Cut]);
            }
            Action::NextPosition => {
                self.next_step = None;
                self.step(context.outbox);
            }
            Action::TellOwnPieces => context.desk.remark = Remark::Tell(Topic::Pieces(side)),
            Action::TellOtherPieces => {
                context.desk.remark = Remark::Tell(Topic::Pieces(side.other()))
            }
            _ => {}
        }
    }

    fn put_back(&mut self, outbox: &mut Outbox) {
        self.input = MoveInput::Idle;
        outbox.animate([Effect::Cut]);
    }

    /// Starts again from the position before the mistake.
    fn begin(&mut self, phase: Phase, context: &mut Context) {
        (self.line, self.shown, self.next_step) = (self.start.clone(), self.start.events(), None);
        context.outbox.stop(Task::Attempt);
        self.put_back(context.outbox);
        if phase == Phase::Punishment {
            let Finding {
                played, punishment, ..
            } = self.finding.clone();
            self.play_out(
                [played].into_iter().chain(
                    punishment
                        .into_iter()
                        .flat_map(|punishment| punishment.turns),
                ),
                context.now,
            );
        }
        self.phase = phase;
    }

    /// Adds turns to the line, and lets them be shown one after another.
    fn play_out(&mut self, turns: impl Iterator<Item = Turn>, now: Duration) {
        // Only a game at its limit of events refuses them, and then shows as much as fits.
        let _ = turns
            .into_iter()
            .try_for_each(|turn| turn.play(&mut self.line));
        self.next_step = (self.shown < self.line.events()).then_some(now + STEP);
    }

    fn step(&mut self, outbox: &mut Outbox) {
        self.shown += 1;
        let (tree, id) = (self.line.tree(), self.shown_node());
        outbox.animate([Effect::Cut].into_iter().chain(Effect::travel(tree, id)));
        outbox.sound(Sound::Step);
        self.show_aftermath(outbox);
    }

    fn show_aftermath(&self, outbox: &mut Outbox) {
        let (tree, id) = (self.line.tree(), self.shown_node());
        outbox.animate(Effect::aftermath(tree, id));
        Sound::of(tree, id).for_each(|sound| outbox.sound(sound));
    }

    fn react(&mut self, reaction: Reaction, context: &mut Context) {
        reaction.show(context.outbox);
        context.desk.remark = reaction.remark;
        let Some(event) = reaction.event else { return };
        if let Err(cause) = self.line.apply(event) {
            context.desk.remark = cause.into();
            return;
        }
        (self.input, self.shown) = (MoveInput::Idle, self.line.events());
        self.show_aftermath(context.outbox);
        if self.line.is_over() || self.line.turn() != self.finding.side {
            self.judge(self.tried_turn(), context);
        }
    }

    fn tried_turn(&self) -> Turn {
        let mut turn = Turn {
            huff: None,
            mv: None,
        };
        for event in self.line.log().skip(self.start.events()) {
            match event {
                Event::Huff(square) => turn.huff = Some(*square),
                Event::Move(mv) => turn.mv = Some(mv.clone()),
                _ => {}
            }
        }
        turn
    }

    fn judge(&mut self, turn: Turn, context: &mut Context) {
        let is_sure = context
            .desk
            .review_summary()
            .is_some_and(|summary| !summary.is_provisional);
        self.phase = if is_sure && turn.steps() == self.finding.better.steps() {
            Phase::Tried(Attempt::Good)
        } else if turn.steps() == self.finding.played.steps() {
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
            self.play_out(punishment.turns.iter().cloned(), context.now);
        }
        self.phase = Phase::Tried(attempt);
    }

    pub fn settle(&mut self, context: &mut Context) {
        if self.next_step.is_some_and(|due| context.now >= due) {
            self.step(context.outbox);
            self.next_step = (self.shown < self.line.events()).then_some(context.now + STEP);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.next_step
    }
}
