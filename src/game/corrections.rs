//! Correcting a record: replacing one move, and deleting the rest of a line.

use std::sync::Arc;

use super::{Event, Game, NodeId, Tree};
use crate::rules::Illegal;

/// What replacing a move has come to.
#[derive(Debug)]
pub struct Replacement {
    pub node: NodeId,
    /// Each line that can no longer be played: the node that it would follow, and its first node
    /// in the game as it was.
    pub refused: Vec<(NodeId, NodeId)>,
}

impl Game {
    /// Deletes a node and all that follows from it. Returns the node before it.
    pub fn delete_from(&mut self, id: NodeId) -> Option<NodeId> {
        let (before, parent) = (self.clone(), self.tree[id].parent()?);
        Arc::make_mut(&mut self.tree).remove(id);
        self.follow_correction(&before, id, parent);
        Some(parent)
    }

    /// Puts an event in place of a move, and plays all that followed again from there. A huff goes
    /// before the move instead, because that was forgotten and not mistaken.
    pub fn replace_move(&mut self, old: NodeId, event: Event) -> Result<Replacement, Illegal> {
        let before = self.clone();
        let was = before.tree();
        let (parent, mut refused) = (was[old].parent().unwrap_or(old), Vec::new());
        if was[old].event() == Some(&event.clone().canonical()) {
            return Ok(Replacement { node: old, refused });
        }
        let is_huff = matches!(event, Event::Huff(_));
        let mut tree = was.clone();
        tree.remove(old);
        let node = tree.add(parent, event)?;
        let place = was[parent].children().iter().position(|&id| id == old);
        tree.move_up(node, place.unwrap_or_default());

        let carry_over = |tree: &mut Tree, from: NodeId, to: NodeId| {
            let copy = tree.annotate(to);
            (copy.notes, copy.times) = (was[from].notes.clone(), was[from].times);
            copy.stated_result = was[from].stated_result.clone();
            let later = was[from].children().iter().rev();
            later.map(move |&child| (to, child))
        };
        let mut waiting = match is_huff {
            true => vec![(node, old)],
            false => carry_over(&mut tree, old, node).collect(),
        };
        let mut end = node;
        while let Some((parent, from)) = waiting.pop() {
            let Some(id) = (was[from].event()).and_then(|event| replay(&mut tree, parent, event))
            else {
                refused.push((parent, from));
                continue;
            };
            if before.is_on_main_line(from) {
                end = id;
            }
            waiting.extend(carry_over(&mut tree, from, id));
        }
        self.tree = Arc::new(tree);
        self.follow_correction(&before, old, end);
        Ok(Replacement { node, refused })
    }

    /// If the corrected node lay on the main line, that now runs to `end`.
    fn follow_correction(&mut self, before: &Self, corrected: NodeId, end: NodeId) {
        self.redo_stops.clear();
        if before.is_on_main_line(corrected) {
            self.main_line = self.tree.path_to_root(end).collect();
            self.main_line.make_mut().reverse();
            self.chosen_blocked = self.standing().rules.blocked;
            self.recorded = match before.is_record() {
                true => self.events(),
                false => self.recorded.min(self.events()),
            };
        }
        self.keep_every_line();
    }
}

/// A move is known by its route, because it may take other pieces now.
fn replay(tree: &mut Tree, parent: NodeId, event: &Event) -> Option<NodeId> {
    let event = match event {
        Event::Move(mv) => {
            let again = tree[parent].standing().move_along(&mv.route).ok()?;
            // A capture that has become a slide, or the reverse, is not the move that was written.
            (again.effect.taken.any() == mv.effect.taken.any()).then_some(Event::Move(again))?
        }
        other => other.clone(),
    };
    tree.add_to_variation(parent, event).ok()
}
