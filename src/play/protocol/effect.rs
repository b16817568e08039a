//! What has happened on the board, to be shown and heard. The game never waits for it.

use crate::{
    game::{Event, NodeId, Tree},
    rules::{Color, Piece, Route, Square, SquareSet},
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    /// Pieces changed places at once.
    Cut,
    Travel(Piece, Route),
    Vanish(Square, Piece),
    Crown(Square),
    /// The winner's pieces take a bow.
    Cheer(Color),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    Step,
    Capture,
    Huff,
    Crowning,
    End,
    LowTime,
}

impl Sound {
    /// What is heard of an event, apart from its steps.
    pub(in crate::play) fn of(tree: &Tree, id: NodeId) -> impl Iterator<Item = Self> + use<> {
        let (is_huff, mv) = match tree[id].event() {
            Some(Event::Move(mv)) => (false, Some(mv.effect)),
            event => (matches!(event, Some(Event::Huff(_))), None),
        };
        let sounds = [
            (Self::Huff, is_huff),
            (Self::Capture, mv.is_some_and(|mv| mv.taken.any())),
            (
                Self::Crowning,
                mv.is_some_and(|mv| tree.before(id).position().is_crowning(&mv)),
            ),
            (Self::End, tree[id].standing().is_over()),
        ];
        sounds
            .into_iter()
            .filter_map(|(sound, is_heard)| is_heard.then_some(sound))
    }
}

impl Effect {
    /// The way that a node's move took.
    pub(in crate::play) fn travel(tree: &Tree, id: NodeId) -> Option<Self> {
        let Some(Event::Move(mv)) = tree[id].event() else {
            return None;
        };
        let piece = tree.before(id).position().piece_at(mv.effect.from)?;
        Some(Self::Travel(piece, mv.route.clone()))
    }

    /// A node's captures, huff or crowning, and the win that it may be.
    pub(in crate::play) fn results(tree: &Tree, id: NodeId) -> Vec<Self> {
        let before = tree.before(id).position();
        let (gone, crowned) = match tree[id].event() {
            Some(Event::Move(mv)) => (
                mv.effect.taken,
                before.is_crowning(&mv.effect).then_some(mv.effect.to),
            ),
            Some(Event::Huff(square)) => (square.set(), None),
            _ => (SquareSet::EMPTY, None),
        };
        let winner = tree[id]
            .standing()
            .outcome
            .and_then(|outcome| outcome.winner);
        let gone = before.pieces().filter(|&(square, _)| gone.contains(square));
        let vanishing = gone.map(|(square, piece)| Self::Vanish(square, piece));
        vanishing
            .chain(crowned.map(Self::Crown))
            .chain(winner.map(Self::Cheer))
            .collect()
    }
}
