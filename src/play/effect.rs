//! What has happened on the board, for the animation to show. The game never waits for it.

use crate::{
    game::{Event, NodeId, Tree},
    rules::{Piece, Route, Square},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Pieces changed places at once.
    Cut,
    Travel(Piece, Route),
    Vanish(Square, Piece),
    Crown(Square),
}

impl Effect {
    /// The way that a node's move took.
    pub(super) fn travel(tree: &Tree, id: NodeId) -> Option<Self> {
        let Some(Event::Move(mv)) = tree[id].event() else {
            return None;
        };
        let piece = tree.before(id).position().piece_at(mv.effect.from)?;
        Some(Self::Travel(piece, mv.route.clone()))
    }

    /// A node's captures, huff or crowning.
    pub(super) fn aftermath(tree: &Tree, id: NodeId) -> Vec<Self> {
        let before = tree.before(id).position();
        let (gone, crowned) = match tree[id].event() {
            Some(Event::Move(mv)) => (
                mv.effect.taken,
                before.is_crowning(&mv.effect).then_some(mv.effect.to),
            ),
            Some(Event::Huff(square)) => (square.set(), None),
            _ => return Vec::new(),
        };
        let gone = before.pieces().filter(|&(square, _)| gone.contains(square));
        let vanishing = gone.map(|(square, piece)| Self::Vanish(square, piece));
        vanishing.chain(crowned.map(Self::Crown)).collect()
    }
}
