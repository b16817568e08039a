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

    /// The first variation that goes on from here, or else the first in place of this move.
    pub fn inward(self, game: &Game) -> Option<NodeId> {
        let id = self.node(game);
        let onward = game.lines_from(id).get(usize::from(id != game.present()));
        onward.or(game.alternatives_to(id).first()).copied()
    }

    /// The position that this variation branches from.
    pub fn outward(self, game: &Game) -> Option<NodeId> {
        game.tree()[game.variations_around(self.node(game)).next()?].parent()
    }

    /// A neighbour among the alternatives to this move, or else to this variation.
    pub fn sideways(self, game: &Game, places: isize) -> Option<NodeId> {
        let rivals = |id: NodeId| {
            game.tree()[id]
                .parent()
                .map_or(&[][..], |parent| game.lines_from(parent))
        };
        let id = match self.node(game) {
            id if rivals(id).len() > 1 => id,
            id => game.variations_around(id).next()?,
        };
        let place = rivals(id).iter().position(|&rival| rival == id)?;
        rivals(id).get(place.checked_add_signed(places)?).copied()
    }
}
