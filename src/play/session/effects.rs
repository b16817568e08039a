//! What the board is to animate and sound for this update.

use super::{MoveInput, Reaction, Session};
use crate::{
    game::{Event, NodeId},
    play::protocol::{Command, Effect, Sound},
};

impl Session {
    pub fn take_effects(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.effects)
    }

    pub fn animate(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.effects
            .extend(effects.into_iter().map(Command::Animate));
    }

    /// Shows the board as it now is, with no animation.
    pub fn cut(&mut self) {
        self.animate([Effect::Cut]);
    }

    pub fn sound(&mut self, sounds: impl IntoIterator<Item = Sound>) {
        self.effects.extend(sounds.into_iter().map(Command::Sound));
    }

    /// Animates the whole of a node's event.
    pub fn replay(&mut self, id: NodeId) {
        self.animate(Effect::travel(self.game().tree(), id));
        self.animate_result(id);
    }

    /// The same for a piece that already stands where its steps took it.
    pub fn animate_result(&mut self, id: NodeId) {
        let is_lost = self.is_lost_here();
        let effects = Effect::results(self.game().tree(), id).into_iter();
        self.animate(effects.filter(|effect| !(is_lost && matches!(effect, Effect::Cheer(_)))));
    }

    /// Shows and says what a click has come to, and returns the event that it has completed.
    pub fn show_reaction(&mut self, reaction: Reaction) -> Option<Event> {
        self.sound(reaction.effect.as_ref().map(|_| Sound::Step));
        self.animate(reaction.effect);
        self.say(reaction.remark);
        reaction.event
    }

    /// Drops the move in hand of a mode that has its own.
    pub fn put_back(&mut self, input: &mut MoveInput) {
        *input = MoveInput::Idle;
        self.cut();
    }
}
