//! A game beside the document. Moves are tried on it, and lines are shown step by step.

use std::time::Duration;

use super::Context;
use crate::{
    engine::Turn,
    game::{Event, Game, NodeId},
    play::{
        protocol::{Availability, Effect, Gesture, Helps, Sound},
        session::{MoveInput, Reaction, Session},
    },
    rules::Position,
};

/// Long enough to see a capture and to count what it took.
pub const STEP: Duration = Duration::from_millis(1400);

/// What a player does towards a move.
#[derive(Clone, Copy, Debug)]
pub enum MoveAttempt<'a> {
    Gesture(Gesture),
    Typed(&'a str),
    Finish,
}

#[derive(Debug)]
pub struct ScratchBoard {
    line: Game,
    /// So many events of it are on the board.
    shown: usize,
    /// When the line goes on by itself.
    next_step: Option<Duration>,
    input: MoveInput,
}

impl ScratchBoard {
    pub fn new(line: Game) -> Self {
        Self {
            shown: line.events(),
            line,
            next_step: None,
            input: MoveInput::Idle,
        }
    }

    pub fn line(&self) -> &Game {
        &self.line
    }

    pub fn shown(&self) -> usize {
        self.shown
    }

    pub fn shown_node(&self) -> NodeId {
        self.line.id_after(self.shown)
    }

    pub fn position(&self) -> Position {
        *self.line.tree()[self.shown_node()].position()
    }

    pub fn is_at_end(&self) -> bool {
        self.shown == self.line.events()
    }

    pub fn input(&self) -> &MoveInput {
        &self.input
    }

    /// The turns after so many events.
    pub fn turns_after(&self, events: usize) -> Vec<Turn> {
        Turn::gather(self.line.log().skip(events))
    }

    pub fn may_huff(&self) -> Availability {
        self.input.may_huff(self.line.huffable().any())
    }

    pub fn toggle_huffing(&mut self) {
        self.input.toggle_huffing();
    }

    pub fn put_back(&mut self, session: &mut Session) {
        session.put_back(&mut self.input);
    }

    /// Returns whether an event has come of it.
    pub fn attempt(&mut self, attempt: MoveAttempt, helps: Helps, session: &mut Session) -> bool {
        let standing = self.line.standing();
        let reaction: Reaction = match attempt {
            MoveAttempt::Gesture(gesture) => self.input.gesture(gesture, standing, helps),
            MoveAttempt::Typed(text) => self.input.typed(text, standing),
            MoveAttempt::Finish => self.input.finish(standing),
        };
        let event = session.show_reaction(reaction);
        event.is_some_and(|event| self.play(event, session))
    }

    /// Returns whether the referee has allowed it.
    pub fn play(&mut self, event: Event, session: &mut Session) -> bool {
        if let Err(cause) = self.line.apply(event) {
            session.say(cause);
            return false;
        }
        (self.input, self.shown) = (MoveInput::Idle, self.line.events());
        self.show_results(session);
        true
    }

    /// Adds events to the line, and lets them be shown one after another from `first` on.
    pub fn play_out(&mut self, events: impl IntoIterator<Item = Event>, first: Duration) {
        // Only a game at its limit of events refuses them, and then shows as much as fits.
        let _ = (events.into_iter()).try_for_each(|event| self.line.apply(event));
        self.next_step = (!self.is_at_end()).then_some(first);
    }

    pub fn step_back(&mut self, session: &mut Session) {
        (self.shown, self.next_step) = (self.shown.saturating_sub(1), None);
        session.cut();
    }

    /// The line then waits for the next step to be asked for.
    pub fn step(&mut self, session: &mut Session) {
        (self.shown, self.next_step) = (self.line.events().min(self.shown + 1), None);
        let (tree, id) = (self.line.tree(), self.shown_node());
        session.animate([Effect::Cut].into_iter().chain(Effect::travel(tree, id)));
        session.sound([Sound::Step]);
        self.show_results(session);
    }

    fn show_results(&self, session: &mut Session) {
        let (tree, id) = (self.line.tree(), self.shown_node());
        session.animate(Effect::results(tree, id));
        session.sound(Sound::of(tree, id));
    }

    pub fn advance(&mut self, context: &mut Context) {
        if self
            .next_step
            .is_some_and(|due| context.environment.now() >= due)
        {
            self.step(&mut context.session);
            self.next_step = (!self.is_at_end()).then_some(context.environment.now() + STEP);
        }
    }

    pub fn next_wake(&self) -> Option<Duration> {
        self.next_step
    }
}
