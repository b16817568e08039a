//! The order in which a game's tree is read, in the move list and on paper: after each move come
//! the variations in its place, and then the line goes on.

use crate::{
    game::{Event, Game, NodeId, Note},
    notation::marks,
    rules::Color,
};

const MOST_MARKS: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slot {
    pub node: NodeId,
    /// How many variations deep it lies.
    pub level: u32,
    /// It stands for the whole variation that begins with it.
    pub is_folded: bool,
    /// Only the first of a move number shows it.
    pub has_number: bool,
}

/// An event as notation writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub number: Option<usize>,
    /// Who played it, if it was played on the board.
    pub side: Option<Color>,
    pub event: Event,
    /// Such as `!?`.
    pub marks: String,
}

impl Step {
    /// With the marks among these notes. `None` for the start.
    pub(in crate::play) fn of(
        game: &Game,
        id: NodeId,
        has_number: bool,
        notes: &[Note],
    ) -> Option<Self> {
        let before = game.tree().before(id);
        let event = game.tree()[id].event()?.clone();
        let spaced = |sign: &str| {
            let space = if marks::is_strength(sign) { "" } else { " " };
            space
                .chars()
                .chain(sign.chars().take(4))
                .collect::<String>()
        };
        let signs = notes.iter().filter_map(Note::sign);
        Some(Self {
            number: has_number.then(|| before.move_number()),
            side: is_on_board(&event).then(|| before.standing().turn()),
            event,
            marks: signs.take(MOST_MARKS).map(spaced).collect(),
        })
    }

    /// On its own, so with its number.
    pub(in crate::play) fn alone(game: &Game, id: NodeId) -> Option<Self> {
        Self::of(game, id, takes_number(game, id, &mut 0), &[])
    }

    /// Those of the line that begins with a node.
    pub(in crate::play) fn line(game: &Game, first: NodeId) -> impl Iterator<Item = Self> {
        let mut last_number = 0;
        game.tree().line_from(first).filter_map(move |id| {
            let has_number = takes_number(game, id, &mut last_number);
            Self::of(game, id, has_number, &game.tree()[id].notes)
        })
    }
}

pub fn is_on_board(event: &Event) -> bool {
    matches!(event, Event::Move(_) | Event::Huff(_))
}

/// Whether a node is the first of its line to belong to its move number.
pub fn takes_number(game: &Game, id: NodeId, last_number: &mut usize) -> bool {
    let number = game.tree().before(id).move_number();
    game.tree()[id].event().is_some_and(is_on_board)
        && std::mem::replace(last_number, number) != number
}

/// What is still to be listed.
enum Next {
    Line {
        node: NodeId,
        level: u32,
        last_number: usize,
    },
    Variation {
        first: NodeId,
        level: u32,
    },
}

/// `is_unfolded` is asked about the first node of each variation, and its level.
pub fn lay_out(game: &Game, is_unfolded: impl Fn(NodeId, u32) -> bool) -> Vec<Slot> {
    let tree = game.tree();
    let mut slots = Vec::with_capacity(game.main_line().len());
    // The next to be listed is last.
    let mut waiting = vec![Next::Line {
        node: NodeId::ROOT,
        level: 0,
        last_number: 0,
    }];
    while let Some(next) = waiting.pop() {
        let (node, level, mut last_number) = match next {
            Next::Line {
                node,
                level,
                last_number,
            } => (node, level, last_number),
            Next::Variation { first, level } if is_unfolded(first, level) => (first, level, 0),
            Next::Variation { first, level } => {
                slots.push(Slot {
                    node: first,
                    level,
                    is_folded: true,
                    has_number: true,
                });
                continue;
            }
        };
        let has_number = takes_number(game, node, &mut last_number);
        slots.push(Slot {
            node,
            level,
            is_folded: false,
            has_number,
        });
        let variation = |&first: &NodeId| Next::Variation {
            first,
            level: level + 1,
        };
        let alternatives = game.alternatives_to(node);
        if node == game.present() {
            waiting.extend(game.continuations().iter().rev().map(variation));
        } else if let Some(child) = tree[node].first_child() {
            // After a variation the line says again where it is.
            let last_number = if alternatives.is_empty() {
                last_number
            } else {
                0
            };
            waiting.push(Next::Line {
                node: child,
                level,
                last_number,
            });
        }
        waiting.extend(alternatives.iter().rev().map(variation));
    }
    slots
}
