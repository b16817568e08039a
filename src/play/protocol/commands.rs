//! The commands that one update gathers.

use super::{Alert, Command, Effect, Question, Request, Sound};

#[derive(Debug, Default)]
pub struct Commands(Vec<Command>);

impl Commands {
    pub fn take(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.0)
    }

    pub fn animate(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.0.extend(effects.into_iter().map(Command::Animate));
    }

    pub fn sound(&mut self, sound: Sound) {
        self.0.push(Command::Sound(sound));
    }

    pub fn request(&mut self, request: Request) {
        self.0.push(Command::Request(request));
    }

    pub fn ask(&mut self, question: Question) {
        self.request(Request::Ask(question));
    }

    pub fn alert(&mut self, alert: Alert) {
        self.request(Request::Alert(alert));
    }

    /// Whether this update has something for the user to read or answer.
    pub fn needs_the_user(&self) -> bool {
        self.0.iter().any(|command| {
            matches!(
                command,
                Command::Request(Request::Ask(_) | Request::Alert(_))
            )
        })
    }
}
