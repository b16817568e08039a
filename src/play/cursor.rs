//! The node that is shown. Moving it never changes the game.

use crate::game::{Game, NodeId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// Follows the game as it is played.
    #[default]
    Present,
    /// Stays on an earlier position, or in a variation.
    At(NodeId),
}

impl Cursor {
    pub fn node(self, game: &Game) -> NodeId {
        match self {
            Self::Present => game.present(),
            Self::At(id) => id,
        }
    }

    /// From a variation's first move, this is the position that it branches from.
    pub fn previous(self, game: &Game) -> Option<NodeId> {
        game.tree()[self.node(game)].parent()
    }

    /// The next node of the same line. The main line ends at the present.
    pub fn next(self, game: &Game) -> Option<NodeId> {
        match self {
            Self::Present => None,
            Self::At(id) if id == game.present() => None,
            Self::At(id) => game.tree()[id].first_child(),
        }
    }
}
