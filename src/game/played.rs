//! A tree with a present: the line that was played, Undo and Redo, and playing on.

use std::sync::Arc;

use ecow::EcoVec;

use super::{Claim, Event, Handicap, Node, NodeId, Outcome, ScriptAction, Standing, Times, Tree};
use crate::{
    notation::MoveError,
    rules::{Blocked, Color, Illegal, Position, RoutedMove, Rules, Square, SquareSet, State},
};

/// Where an Undo came from, so that Redo can return exactly there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RedoStop {
    pub events: usize,
    /// The clocks as Undo found them, or the pair would win time back.
    pub left: Option<Times>,
}

/// The main line runs through first children from the root to the present. What follows the
/// present has been taken back. A copy is cheap, because it shares the tree until one changes it.
#[derive(Clone, Debug)]
pub struct Game {
    pub(super) tree: Arc<Tree>,
    /// The root first, the present last.
    pub(super) main_line: EcoVec<NodeId>,
    /// The latest Undo last.
    pub(super) redo_stops: Vec<RedoStop>,
    /// The latest choice for `blocked`. It enters the tree before the next event.
    pub(super) chosen_blocked: Blocked,
    /// So many events, along the first children, came from a file. The rest are live.
    pub(super) recorded: usize,
    /// So many are kept when play goes another way, though they are live: they have been studied.
    pub(super) kept: usize,
}

/// Which events are live is no part of the game: all come from a file once it is opened again.
impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.tree == other.tree
            && self.events() == other.events()
            && self.redo_stops == other.redo_stops
            && self.chosen_blocked == other.chosen_blocked
    }
}

impl Game {
    pub fn new(rules: Rules) -> Self {
        Self::from_position(rules, rules.start())
    }

    pub fn from_position(rules: Rules, start: Position) -> Self {
        Self::from_record(Tree::new(rules, start), 0)
    }

    /// A game that was read. The present lies so many events down the first children.
    pub fn from_record(tree: Tree, events: usize) -> Self {
        let mut main_line: EcoVec<_> = tree.line_from(NodeId::ROOT).collect();
        let recorded = main_line.len() - 1;
        main_line.truncate(events + 1);
        let present = &tree[main_line[main_line.len() - 1]];
        let chosen_blocked = present.standing().rules.blocked;
        Self {
            tree: Arc::new(tree),
            main_line,
            redo_stops: Vec::new(),
            chosen_blocked,
            recorded,
            kept: 0,
        }
    }

    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// For a node's notes, times and stated result.
    pub fn annotate(&mut self, id: NodeId) -> &mut Node {
        Arc::make_mut(&mut self.tree).annotate(id)
    }

    /// From the root to the present.
    pub fn main_line(&self) -> &[NodeId] {
        &self.main_line
    }

    pub fn is_on_main_line(&self, id: NodeId) -> bool {
        self.main_line.get(self.tree[id].depth()) == Some(&id)
    }

    /// The positions of the main line.
    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        self.main_line.iter().map(|&id| self.tree[id].position())
    }

    /// The events of the main line.
    pub fn log(&self) -> impl Iterator<Item = &Event> {
        self.main_line
            .iter()
            .filter_map(|&id| self.tree[id].event())
    }

    /// The length of the log.
    pub fn events(&self) -> usize {
        self.main_line.len() - 1
    }

    /// The node after so many events of the log, or the present if there are fewer.
    pub fn id_after(&self, events: usize) -> NodeId {
        self.main_line[events.min(self.events())]
    }

    pub fn node_after(&self, events: usize) -> &Node {
        &self.tree[self.id_after(events)]
    }

    pub fn present(&self) -> NodeId {
        self.id_after(self.events())
    }

    pub fn standing(&self) -> &Standing {
        self.tree[self.present()].standing()
    }

    /// The rules that the game began with.
    pub fn first_rules(&self) -> Rules {
        self.tree.root().standing().rules
    }

    /// The rules for the next turn, or those under which the game ended.
    pub fn rules(&self) -> Rules {
        let mut rules = self.standing().rules;
        if !self.is_over() {
            rules.blocked = self.chosen_blocked;
        }
        rules
    }

    pub fn start(&self) -> &Position {
        self.tree.root().position()
    }

    /// Its start is neither the usual one nor a handicap.
    pub fn begins_from_set_up(&self) -> bool {
        Handicap::of(&self.first_rules(), self.start()).is_none()
    }

    pub fn state(&self) -> &State {
        &self.standing().state
    }

    pub fn position(&self) -> &Position {
        self.standing().position()
    }

    pub fn turn(&self) -> Color {
        self.standing().turn()
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.standing().outcome
    }

    pub fn is_over(&self) -> bool {
        self.standing().is_over()
    }

    pub fn stated_result(&self) -> Option<&str> {
        self.tree[self.present()].stated_result.as_deref()
    }

    pub fn turns(&self) -> usize {
        self.tree[self.present()].turns()
    }

    pub fn moves(&self) -> Vec<RoutedMove> {
        self.standing().moves()
    }

    pub fn huffable(&self) -> SquareSet {
        self.standing().huffable()
    }

    pub fn claim(&self) -> Option<Claim> {
        self.tree.claim(self.present())
    }

    /// Plays the move with exactly this route.
    pub fn play(&mut self, route: &[Square]) -> Result<(), Illegal> {
        self.apply(Event::Move(self.standing().move_along(route)?))
    }

    /// Carries out an action as a script writes it.
    pub fn act<'a>(&mut self, action: impl Into<ScriptAction<'a>>) -> Result<(), MoveError> {
        let event = action.into().event(&self.tree, self.present())?;
        Ok(self.apply(event)?)
    }

    /// Plays on from the present, if the rules allow it. What had been taken back stays as a
    /// variation, unless it was only bare moves of a live game.
    pub fn apply(&mut self, event: Event) -> Result<(), Illegal> {
        self.tree.check(self.present(), &event)?;
        let option_waits = self.rules() != self.standing().rules;
        self.tree.check_room(1 + usize::from(option_waits))?;
        // A flag falls by itself, so nobody has chosen to give the other moves up.
        let is_replaced = !self.keeps_undone() && event != Event::OutOfTime;
        if let Some(undone) = self.undone().filter(|_| is_replaced) {
            Arc::make_mut(&mut self.tree).remove(undone);
            // A variation that has moved up in its place is there to stay.
            if self.undone().is_some() {
                self.keep_every_line();
            }
        }
        self.redo_stops.clear();
        if option_waits {
            self.record_option()?;
        }
        self.advance(event.canonical())
    }

    /// Makes an event the present. One that a kept line begins with is not added twice.
    fn advance(&mut self, event: Event) -> Result<(), Illegal> {
        let (present, undone) = (self.present(), self.undone());
        let tree = Arc::make_mut(&mut self.tree);
        let next = match tree.child_by(present, &event) {
            Some(known) if Some(known) == undone => known,
            other => {
                let depth = tree[present].depth();
                self.kept = other.map_or(self.kept.min(depth), |known| {
                    depth + tree.line_from(known).count()
                });
                self.recorded = match other {
                    Some(_) if self.recorded > depth => self.kept,
                    _ => self.recorded.min(depth),
                };
                other.map_or_else(|| tree.add(present, event), Ok)?
            }
        };
        tree.promote(next);
        self.main_line.push(next);
        self.chosen_blocked = self.standing().rules.blocked;
        Ok(())
    }

    fn record_option(&mut self) -> Result<(), Illegal> {
        if self.tree.events() > 0 {
            return self.advance(Event::Blocked(self.chosen_blocked));
        }
        Arc::make_mut(&mut self.tree).start_with(self.chosen_blocked);
        Ok(())
    }

    pub fn chosen_blocked(&self) -> Blocked {
        self.chosen_blocked
    }

    /// Changes `blocked` from now on. A result that stands is not touched, nor is what Redo would
    /// bring back: there the change waits for the next event.
    pub fn choose_blocked(&mut self, blocked: Blocked) {
        if !self.rules().set.offers_options || blocked == self.chosen_blocked {
            return;
        }
        self.chosen_blocked = blocked;
        let waits = self.undone().is_some() || self.stated_result().is_some();
        if !waits && self.rules() != self.standing().rules {
            // With no room left in the tree it waits as well.
            let _ = self.record_option();
        }
    }

    /// The first event that Redo would bring back.
    pub fn undone(&self) -> Option<NodeId> {
        self.tree[self.present()].first_child()
    }

    /// Whether playing on would keep what has been taken back.
    pub fn keeps_undone(&self) -> bool {
        let is_kept = self.events() < self.recorded.max(self.kept);
        self.undone()
            .is_some_and(|undone| is_kept || !self.tree.is_bare(undone))
    }

    /// The first node of each line that goes on from the present and is there to stay.
    pub fn continuations(&self) -> &[NodeId] {
        let children = self.tree[self.present()].children();
        if self.keeps_undone() {
            children
        } else {
            children.get(1..).unwrap_or_default()
        }
    }

    /// The variations that stand in place of a node. Only a first child has any, and the
    /// continuations are all equals.
    pub fn alternatives_to(&self, id: NodeId) -> &[NodeId] {
        let parent = self.tree[id]
            .parent()
            .filter(|&parent| parent != self.present());
        match parent.map(|parent| self.tree[parent].children()) {
            Some([first, others @ ..]) if *first == id => others,
            _ => &[],
        }
    }

    /// It has ended, or all of it came from a file.
    pub fn is_record(&self) -> bool {
        let is_opened = self.recorded > 0 && self.events() <= self.recorded;
        is_opened || self.is_over() || self.stated_result().is_some()
    }

    /// Whether a node belongs to this game, and will still do so when it is played on.
    pub fn is_kept(&self, id: NodeId) -> bool {
        let to_be_dropped = self.undone().filter(|_| !self.keeps_undone());
        let mut path = self.tree.path_to_root(id);
        self.tree.contains(id) && path.all(|id| Some(id) != to_be_dropped)
    }

    pub fn recorded(&self) -> usize {
        self.recorded
    }

    /// Says that the events after the first so many were played at this board.
    pub fn set_recorded(&mut self, events: usize) {
        self.recorded = events;
    }

    pub fn kept(&self) -> usize {
        self.kept
    }

    pub fn set_kept(&mut self, events: usize) {
        self.kept = events;
    }

    /// From now on, playing on drops nothing that follows the present.
    pub(super) fn keep_every_line(&mut self) {
        self.kept = self.tree.line_from(NodeId::ROOT).count() - 1;
    }

    /// Whether a player has done anything on the main line.
    pub fn has_begun(&self) -> bool {
        self.undo_points().next().is_some()
    }

    /// The node before each thing that a player did, latest first.
    pub fn undo_points(&self) -> impl Iterator<Item = &Node> {
        let nodes = self.main_line.iter().rev().map(|&id| &self.tree[id]);
        let actions = nodes.filter(|node| !node.is_option_change());
        actions.filter_map(|node| Some(&self.tree[node.parent()?]))
    }

    /// The length of the log before a side's last turn, or before the huff that has begun it.
    pub fn before_last_turn_of(&self, side: Color) -> Option<usize> {
        let is_its = |node: &&Node| node.standing().turn() == side;
        let own = self.undo_points().skip_while(|node| !is_its(node));
        own.take_while(is_its).last().map(Node::depth)
    }

    /// Takes the log back to its first `events`. `left` is what the clocks show before that.
    pub fn undo_to(&mut self, events: usize, left: Option<Times>) {
        if events < self.events() {
            self.redo_stops.push(RedoStop {
                events: self.events(),
                left,
            });
            self.main_line.truncate(events + 1);
        }
    }

    /// Takes back the last thing that a player did.
    pub fn undo(&mut self) -> bool {
        let target = self.undo_points().next().map(Node::depth);
        target
            .inspect(|&events| self.undo_to(events, None))
            .is_some()
    }

    /// Returns to where the latest Undo came from, or else goes one event on.
    pub fn redo(&mut self) -> Option<RedoStop> {
        let undone = self.undone()?;
        let one_on = RedoStop {
            events: self.events() + 1,
            left: None,
        };
        let stop = self.redo_stops.pop().unwrap_or(one_on);
        let count = stop.events - self.events();
        self.main_line
            .extend(self.tree.line_from(undone).take(count));
        Some(stop)
    }

    pub fn redo_stops(&self) -> &[RedoStop] {
        &self.redo_stops
    }

    /// Brings back what a file kept of Undo and of the option, leaving out stops that lead nowhere.
    pub fn resume(&mut self, stops: impl Iterator<Item = RedoStop>, chosen: Option<Blocked>) {
        let mut beyond = self.tree.line_from(NodeId::ROOT).count();
        for stop in stops {
            if (self.events() + 1..beyond).contains(&stop.events) {
                beyond = stop.events;
                self.redo_stops.push(stop);
            }
        }
        if let Some(chosen) = chosen.filter(|_| self.rules().set.offers_options) {
            self.chosen_blocked = chosen;
        }
    }

    /// How many variations branch off, at any depth.
    pub fn variations(&self) -> usize {
        let branches = |id| self.tree[id].children().len().saturating_sub(1);
        self.tree.subtree(NodeId::ROOT).map(branches).sum()
    }
}
