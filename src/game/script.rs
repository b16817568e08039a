//! Actions as a script writes them: `c3-d4`, `huff:c3`, `draw`, `resign`.

use super::{Event, NodeId, Tree};
use crate::{
    notation::{MoveError, MoveText, excerpt},
    rules::RuleSet,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScriptAction<'a> {
    Move(&'a str),
    Huff(&'a str),
    /// Takes a claim if one is due, and otherwise agrees a draw.
    Draw,
    /// The side to move resigns.
    Resign,
}

impl<'a> From<&'a str> for ScriptAction<'a> {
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

impl ScriptAction<'_> {
    /// The event that this action means after a node.
    pub fn event(self, tree: &Tree, after: NodeId) -> Result<Event, MoveError> {
        let standing = tree[after].standing();
        Ok(match self {
            Self::Move(text) => {
                let text = MoveText::parse(text)?;
                standing.ready_to_move()?;
                Event::Move(text.resolve(&standing.rules, standing.position())?)
            }
            Self::Huff(name) => {
                let square = standing.rules.set.parse_square(name);
                Event::Huff(square.ok_or_else(|| MoveError::NoSuchSquare(excerpt(name)))?)
            }
            Self::Draw => tree.claim(after).map_or(Event::Agreement, Event::Claim),
            Self::Resign => Event::Resignation(standing.turn()),
        })
    }
}

impl Event {
    /// A move or a huff, as a script writes it.
    pub fn script_action(&self, set: &RuleSet) -> Option<String> {
        match self {
            Self::Move(mv) => Some(set.write(mv)),
            Self::Huff(square) => Some(format!("huff:{}", set.name_of(*square))),
            _ => None,
        }
    }
}
