//! Every line of a game. A node gets in only through the referee, and leaves only when told to.

use std::{iter::successors, ops::Index};

use derive_more::{From, Into};
use ecow::EcoVec;
use smallvec::SmallVec;

use super::{Claim, Event, Note, Standing, Times, claims};
use crate::rules::{Blocked, Duty, Illegal, MOST_EVENTS, Position, RoutedMove, Rules};

/// Twice the longest move limit.
const TURNS_BEHIND_A_VARIATION: usize = 240;

/// Copies of a tree share its nodes in chunks of so many, and a change copies only its own chunk.
const CHUNK: usize = 128;

/// A node's place in its tree. Only undoing an edit lets it pass to another node.
///
/// A widget names a node by its number. [`Tree::contains`] says whether such an id is valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, From, Into)]
pub struct NodeId(u32);

impl NodeId {
    pub const ROOT: Self = Self(0);

    fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug)]
pub struct Node {
    parent: Option<NodeId>,
    /// The first carries the line on. The others are variations.
    children: SmallVec<[NodeId; 2]>,
    event: Option<Event>,
    standing: Standing,
    depth: u32,
    moves: u32,
    move_number: u32,
    /// The clocks just after the event, so that Undo can set them back.
    pub times: Option<Times>,
    pub notes: EcoVec<Note>,
    /// The result that a record gives here, as written, where the moves give none or another.
    pub stated_result: Option<String>,
}

impl Node {
    fn root(standing: Standing) -> Self {
        Self {
            parent: None,
            children: SmallVec::new(),
            event: None,
            standing,
            depth: 0,
            moves: 0,
            move_number: 1,
            times: None,
            notes: EcoVec::new(),
            stated_result: None,
        }
    }

    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    pub fn children(&self) -> &[NodeId] {
        &self.children
    }

    pub fn first_child(&self) -> Option<NodeId> {
        self.children.first().copied()
    }

    /// What led here. The root has no event.
    pub fn event(&self) -> Option<&Event> {
        self.event.as_ref()
    }

    pub fn standing(&self) -> &Standing {
        &self.standing
    }

    pub fn position(&self) -> &Position {
        self.standing.position()
    }

    /// The number of events from the start.
    pub fn depth(&self) -> usize {
        self.depth as usize
    }

    /// Both sides' turns so far. A huff that wins is a whole turn.
    pub fn turns(&self) -> usize {
        let winning_huff = matches!(self.event, Some(Event::Huff(_))) && self.standing.is_over();
        self.moves as usize + usize::from(winning_huff)
    }

    /// The number of the move to come.
    pub fn move_number(&self) -> usize {
        self.move_number as usize
    }

    /// The option `blocked` changed here, which no player did on the board.
    pub fn is_option_change(&self) -> bool {
        matches!(self.event, Some(Event::Blocked(_)))
    }

    fn is_annotated(&self) -> bool {
        !self.notes.is_empty() || self.stated_result.is_some()
    }

    fn has_same_content(&self, other: &Self) -> bool {
        self.event == other.event
            && self.standing == other.standing
            && self.move_number == other.move_number
            && self.times == other.times
            && self.notes == other.notes
            && self.stated_result == other.stated_result
            && self.children.len() == other.children.len()
    }
}

#[derive(Clone, Debug)]
pub struct Tree {
    chunks: Vec<EcoVec<Node>>,
    /// How many nodes have been cut off. They stay, so that no id is used twice.
    removed: usize,
}

impl Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.chunks[id.index() / CHUNK][id.index() % CHUNK]
    }
}

/// Trees are equal if they hold the same lines, whatever the ids of their nodes.
impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        let mut pairs = self.subtree(NodeId::ROOT).zip(other.subtree(NodeId::ROOT));
        pairs.all(|(ours, theirs)| self[ours].has_same_content(&other[theirs]))
    }
}

impl Tree {
    pub fn new(rules: Rules, start: Position) -> Self {
        let root = Node::root(Standing::judge(rules, start.into()));
        Self {
            chunks: vec![[root].into()],
            removed: 0,
        }
    }

    /// Gives the first move another number than 1. Call it before any event is added.
    pub fn number_from(&mut self, number: u16) {
        self.annotate(NodeId::ROOT).move_number = number.max(1).into();
    }

    pub fn reserve(&mut self, events: usize) {
        self.chunks[0].reserve(events.min(CHUNK - 1));
    }

    /// With those that have been cut off.
    fn nodes(&self) -> usize {
        (self.chunks.len() - 1) * CHUNK + self.chunks.last().map_or(0, EcoVec::len)
    }

    /// The number of events in all lines.
    pub fn events(&self) -> usize {
        self.nodes() - self.removed - 1
    }

    /// False for a node that has been cut off. An id from another tree may name any node, or none.
    pub fn contains(&self, id: NodeId) -> bool {
        let is_attached = |id: NodeId| {
            self[id]
                .parent
                .is_none_or(|parent| self[parent].children.contains(&id))
        };
        id.index() < self.nodes() && self.path_to_root(id).all(is_attached)
    }

    pub fn root(&self) -> &Node {
        &self[NodeId::ROOT]
    }

    /// For a node's notes, times and stated result. The rest of it cannot be changed.
    pub fn annotate(&mut self, id: NodeId) -> &mut Node {
        &mut self.chunks[id.index() / CHUNK].make_mut()[id.index() % CHUNK]
    }

    /// The child to which this event leads, if it has been added.
    pub(super) fn child_by(&self, parent: NodeId, event: &Event) -> Option<NodeId> {
        let mut children = self[parent].children.iter().copied();
        children.find(|&child| self[child].event() == Some(event))
    }

    /// The node and its ancestors, the root last.
    pub fn path_to_root(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(Some(id), |&id| self[id].parent)
    }

    /// The node, its first child, and so on to the end of the line.
    pub fn line_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> + Clone {
        successors(Some(id), |&id| self[id].first_child())
    }

    /// The node and all that follows from it, each node before its children.
    pub fn subtree(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![id];
        std::iter::from_fn(move || {
            let id = waiting.pop()?;
            waiting.extend(self[id].children.iter().rev());
            Some(id)
        })
    }

    /// Whether the line from this node on is bare moves: no note, result or variation.
    pub fn is_bare(&self, id: NodeId) -> bool {
        self.line_from(id)
            .all(|id| !self[id].is_annotated() && self[id].children.len() <= 1)
    }

    /// The node before an event. The root stands for itself.
    pub fn before(&self, id: NodeId) -> &Node {
        &self[self[id].parent.unwrap_or(id)]
    }

    /// Fails unless the rules allow the event after `parent` and there is room for it.
    pub fn check(&self, parent: NodeId, event: &Event) -> Result<Standing, Illegal> {
        match *event {
            Event::Claim(claim)
                if !self[parent].standing.is_over() && !self.is_due(parent, claim) =>
            {
                Err(Illegal::NoClaim)
            }
            _ => self.check_recorded(parent, event, usize::MAX),
        }
    }

    /// The same for an event of a record, whose claim is judged by so many turns before it.
    fn check_recorded(
        &self,
        parent: NodeId,
        event: &Event,
        turns: usize,
    ) -> Result<Standing, Illegal> {
        let before = &self[parent].standing;
        let standing = before.after(event)?;
        if let Event::Claim(claim) = *event {
            let (set, earlier) = (before.rules.set, self.earlier_positions(parent).take(turns));
            let mut allowed = [&set.claims].into_iter().chain(&set.former_claims);
            if !allowed.any(|claims| claims::is_due(claim, claims, before, earlier.clone())) {
                return Err(Illegal::NoClaim);
            }
        }
        self.check_room(1).map(|()| standing)
    }

    pub fn check_room(&self, events: usize) -> Result<(), Illegal> {
        let fits = self.events() + events <= MOST_EVENTS;
        fits.then_some(()).ok_or(Illegal::TooManyEvents)
    }

    /// Adds an event as the last child of `parent`, if the rules allow it.
    pub fn add(&mut self, parent: NodeId, event: Event) -> Result<NodeId, Illegal> {
        let standing = self.check_recorded(parent, &event, usize::MAX)?;
        Ok(self.push(parent, event, standing))
    }

    /// Like [`Self::add`], but a claim must rest on the latest turns. Looking back over the whole
    /// game from each of a file's variations would take quadratic time.
    pub fn add_to_variation(&mut self, parent: NodeId, event: Event) -> Result<NodeId, Illegal> {
        let standing = self.check_recorded(parent, &event, TURNS_BEHIND_A_VARIATION)?;
        Ok(self.push(parent, event, standing))
    }

    /// Adds a move that the generator gave for the position at `parent`.
    pub(crate) fn add_generated(
        &mut self,
        parent: NodeId,
        mv: RoutedMove,
    ) -> Result<NodeId, Illegal> {
        self.check_room(1)?;
        let standing = self[parent].standing.after_generated(&mv);
        Ok(self.push(parent, Event::Move(mv), standing))
    }

    fn push(&mut self, parent: NodeId, event: Event, standing: Standing) -> NodeId {
        let id = NodeId(self.nodes() as u32);
        let before = self.annotate(parent);
        before.children.push(id);
        let is_move = matches!(event, Event::Move(_));
        let ends_pair = is_move && before.standing.turn() != standing.rules.set.first;
        let node = Node {
            parent: Some(parent),
            event: Some(event.canonical()),
            depth: before.depth + 1,
            moves: before.moves + u32::from(is_move),
            move_number: before.move_number + u32::from(ends_pair),
            ..Node::root(standing)
        };
        if id.index().is_multiple_of(CHUNK) {
            self.chunks.push(EcoVec::with_capacity(CHUNK));
        }
        self.chunks[id.index() / CHUNK].push(node);
        id
    }

    /// Makes a node the first child of its parent.
    pub fn promote(&mut self, id: NodeId) {
        self.move_up(id, 0);
    }

    /// Gives a node an earlier place among the children of its parent.
    pub(super) fn move_up(&mut self, id: NodeId, to: usize) {
        let Some(parent) = self[id].parent else {
            return;
        };
        let children = &mut self.annotate(parent).children;
        if let Some(place) = children.iter().position(|&child| child == id) {
            children[to.min(place)..=place].rotate_right(1);
        }
    }

    /// Cuts off a node and all that follows from it.
    pub(super) fn remove(&mut self, id: NodeId) {
        let Some(parent) = self[id].parent else {
            return;
        };
        self.removed += self.subtree(id).count();
        self.annotate(parent).children.retain(|child| *child != id);
    }

    /// Forgets the newest nodes until so many events are left. It is for a reader that has tried
    /// one meaning of a move in a tree that nobody else has seen yet.
    pub(crate) fn backtrack(&mut self, events: usize) {
        while self.events() > events {
            let newest = self.chunks.last_mut().and_then(EcoVec::pop);
            self.chunks.pop_if(|chunk| chunk.is_empty());
            if let Some(parent) = newest.and_then(|node| node.parent) {
                self.annotate(parent).children.pop();
            }
        }
    }

    /// Changes `blocked` for a game in which nothing has been played.
    pub(super) fn start_with(&mut self, blocked: Blocked) {
        self.annotate(NodeId::ROOT).standing.rules.blocked = blocked;
    }

    /// The position before each move, latest first, back to the start or the last set-up.
    pub fn earlier_positions(&self, id: NodeId) -> impl Iterator<Item = &Position> + Clone {
        self.path_to_root(id)
            .take_while(|&id| !matches!(self[id].event, Some(Event::SetUp(_))))
            .filter(|&id| matches!(self[id].event, Some(Event::Move(_))))
            .map(|id| self.before(id).position())
    }

    /// The draw that a player may claim at this node.
    pub fn claim(&self, id: NodeId) -> Option<Claim> {
        [Claim::Repetition, Claim::MoveLimit]
            .into_iter()
            .find(|&claim| self.is_due(id, claim))
    }

    fn is_due(&self, id: NodeId, claim: Claim) -> bool {
        let standing = &self[id].standing;
        let earlier = self.earlier_positions(id);
        claims::is_due(claim, &standing.rules.set.claims, standing, earlier)
    }

    /// The latest move at or before this node.
    pub fn last_move(&self, id: NodeId) -> Option<(NodeId, &RoutedMove)> {
        self.path_to_root(id).find_map(|id| match &self[id].event {
            Some(Event::Move(mv)) => Some((id, mv)),
            _ => None,
        })
    }

    /// The latest node, at or before this one, that is not a change of option.
    pub fn last_action(&self, id: NodeId) -> NodeId {
        let mut path = self.path_to_root(id);
        path.find(|&id| !self[id].is_option_change())
            .unwrap_or(NodeId::ROOT)
    }

    /// The `!` or `?` of the turn that begins with this node. After a huff, its move has that.
    pub fn turn_strength(&self, id: NodeId) -> String {
        let is_huff = matches!(self[id].event, Some(Event::Huff(_)));
        let last = self[id].first_child().filter(|_| is_huff);
        self[last.unwrap_or(id)].annotation().strength
    }

    /// The huff with which the turn began that ends in this node's move.
    pub fn huff_before(&self, id: NodeId) -> Option<NodeId> {
        let moved = &self[self.last_action(id)];
        let earlier = self.last_action(moved.parent?);
        let is_turn = matches!(
            (&self[earlier].event, &moved.event),
            (Some(Event::Huff(_)), Some(Event::Move(_)))
        );
        is_turn.then_some(earlier)
    }

    /// The capture that the piece huffed at this node should have made.
    pub fn missed_capture(&self, huff: NodeId) -> Option<RoutedMove> {
        let Some(Event::Huff(offender)) = self[huff].event else {
            return None;
        };
        let (moved, played) = self.last_move(huff)?;
        let played = played.effect;
        let from = if played.to == offender {
            played.from
        } else {
            offender
        };
        let before = self.before(moved).standing;
        let mut captures = before.rules.set.routes(before.position(), Duty::Enforced);
        captures.retain(|mv| mv.effect.from == from);
        // The one that goes on from what was played shows best where it stopped short.
        let merit = |mv: &RoutedMove| {
            let in_common = mv.effect.taken & played.taken;
            (in_common.len(), mv.effect.taken.len())
        };
        captures.into_iter().rev().max_by_key(merit)
    }
}
