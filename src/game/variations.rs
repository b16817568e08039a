//! Finding the way among variations, and adding, promoting and deleting them.

use std::sync::Arc;

use super::{Event, Game, NodeId};
use crate::rules::Illegal;

impl Game {
    /// The first node of each line that goes on from this one, the main one first.
    pub fn lines_from(&self, id: NodeId) -> &[NodeId] {
        if id == self.present() {
            self.continuations()
        } else {
            self.tree[id].children()
        }
    }

    /// The first node of each variation that this one lies in, the innermost first.
    pub fn variations_around(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let is_first = |&id: &NodeId| {
            self.tree[id].parent() == Some(self.present())
                || self.tree.before(id).first_child() != Some(id)
        };
        let path = self.tree.path_to_root(id);
        path.take_while(|&id| !self.is_on_main_line(id))
            .filter(is_first)
    }

    /// A new game in the position at a node. Where a huff is pending, it begins a move earlier.
    pub fn starting_at(&self, id: NodeId) -> Self {
        let (tree, standing) = (self.tree(), self.tree()[id].standing());
        let with_huff = || {
            let (moved, mv) = tree.last_move(id).filter(|_| standing.huffable().any())?;
            let mut game = Self::from_position(standing.rules, *tree.before(moved).position());
            game.apply(Event::Move(mv.clone())).ok().map(|()| game)
        };
        with_huff().unwrap_or_else(|| Self::from_position(standing.rules, *standing.position()))
    }

    /// The node that an event leads to. It is added if it is new, and never to the main line.
    pub fn branch(&mut self, from: NodeId, event: Event) -> Result<NodeId, Illegal> {
        self.tree.check(from, &event)?;
        let event = event.canonical();
        let id = match self.tree.child_by(from, &event) {
            Some(known) => known,
            None => Arc::make_mut(&mut self.tree).add(from, event)?,
        };
        if from == self.present() {
            self.keep_every_line();
        }
        Ok(id)
    }

    /// Follows the tree as far as it has these events, and adds the rest. Returns their nodes.
    pub fn add_line(
        &mut self,
        mut from: NodeId,
        events: impl IntoIterator<Item = Event>,
    ) -> Result<Vec<NodeId>, Illegal> {
        let add = |event| {
            from = self.branch(from, event)?;
            Ok(from)
        };
        events.into_iter().map(add).collect()
    }

    /// Adds an event to a game that is being written down. Its stated result stays at the end.
    pub fn write_down(&mut self, event: Event) -> Result<NodeId, Illegal> {
        let end = self.present();
        self.apply(event)?;
        self.carry_result_from(end);
        self.recorded = self.events();
        Ok(self.present())
    }

    /// Lets the innermost variation around a node change places with the line that it left.
    pub fn promote_variation(&mut self, within: NodeId) {
        let Some(first) = self.variations_around(within).next() else {
            return;
        };
        let (end, keeps_undone) = (self.present(), self.keeps_undone());
        let is_main = self.tree[first]
            .parent()
            .is_some_and(|id| self.is_on_main_line(id));
        Arc::make_mut(&mut self.tree).promote(first);
        self.redo_stops.clear();
        if is_main {
            let is_recorded = self.is_record();
            self.main_line = self.tree.line_from(NodeId::ROOT).collect();
            self.recorded = if is_recorded {
                self.events()
            } else {
                self.recorded.min(self.tree.before(first).depth())
            };
            self.chosen_blocked = self.standing().rules.blocked;
            // A line that ends on the board has its own result, and the former one stays with its line.
            if !self.is_over() {
                self.carry_result_from(end);
            }
        }
        if is_main || keeps_undone {
            self.keep_every_line();
        }
    }

    /// Deletes the innermost variation around a node. Returns the node that it branched from.
    pub fn delete_variation(&mut self, within: NodeId) -> Option<NodeId> {
        let first = self.variations_around(within).next()?;
        let keeps_undone = self.keeps_undone();
        Arc::make_mut(&mut self.tree).remove(first);
        self.redo_stops.clear();
        if keeps_undone {
            self.keep_every_line();
        }
        self.tree[first].parent()
    }

    fn carry_result_from(&mut self, former_end: NodeId) {
        if self.stated_result().is_none() {
            let result = self.annotate(former_end).stated_result.take();
            let result = result.filter(|_| !self.is_over());
            self.annotate(self.present()).stated_result = result;
        }
    }
}
