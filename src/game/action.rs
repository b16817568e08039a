//! Actions as a script writes them: `c3-d4`, `huff:c3`, `draw`, `resign`.

use super::{Event, Game};
use crate::notation::{MoveError, MoveText, excerpt};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action<'a> {
    Move(&'a str),
    Huff(&'a str),
    /// Takes a claim if one is due, and otherwise agrees a draw.
    Draw,
    /// The side to move resigns.
    Resign,
}

impl<'a> From<&'a str> for Action<'a> {
    fn from(text: &'a str) -> Self {
        match text {
            "draw" => Self::Draw,
            "resign" => Self::Resign,
            _ => text
                .strip_prefix("huff:")
                .map_or(Self::Move(text), Self::Huff),
        }
    }
}

impl Game {
    pub fn act<'a>(&mut self, action: impl Into<Action<'a>>) -> Result<(), MoveError> {
        let rules = self.rules();
        let event = match action.into() {
            Action::Move(text) => {
                let text = MoveText::parse(text)?;
                self.ready_to_move()?;
                self.play_generated(text.resolve(&rules, self.position())?);
                return Ok(());
            }
            Action::Huff(name) => Event::Huff(
                rules
                    .set
                    .parse_square(name)
                    .ok_or_else(|| MoveError::NoSuchSquare(excerpt(name)))?,
            ),
            Action::Draw => self.claim().map_or(Event::Agreement, Event::Claim),
            Action::Resign => Event::Resignation(self.turn()),
        };
        Ok(self.apply(event)?)
    }
}
