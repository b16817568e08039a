//! The move list. A variation is one folded row until the cursor is in it.
//!
//! Only the order of the rows is kept. A row's content is made when it comes into sight, and is
//! bounded, so no file can make the list heavy.

use std::{collections::HashSet, sync::Arc};

use super::reading_order::{Slot, Step, is_on_board, lay_out, takes_number};
use crate::{
    engine::review::{Mistake, Review},
    game::{Game, NodeId, Note},
    play::session::{ContentVersion, Document, PresentVersion, Session},
};

/// So many events of a folded variation are named.
const PREVIEW: usize = 4;
const MOST_NOTES: usize = 12;
/// In characters, for all the notes of a row together.
const MOST_TEXT: usize = 4000;

#[derive(Debug)]
pub struct Rows {
    game: Game,
    review: Option<Arc<Review>>,
    made_for: (ContentVersion, PresentVersion),
    /// The first node of each unfolded variation, the innermost first.
    unfolded: Vec<NodeId>,
    hides_solution: bool,
    slots: Vec<Pair>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pair {
    first: Slot,
    /// The reply that shares the row.
    reply: Option<NodeId>,
}

impl Pair {
    fn last(self) -> NodeId {
        self.reply.unwrap_or(self.first.node)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Row {
    /// How many variations deep it lies.
    pub level: usize,
    /// One, or a move and its reply.
    pub cells: Vec<Cell>,
    pub is_folded: bool,
    /// A folded variation has more events than are named.
    pub goes_on: bool,
    /// A folded variation has words or drawings in it.
    pub holds_notes: bool,
    /// The position after it is printed.
    pub has_diagram: bool,
    pub mistakes: Vec<Mistake>,
    pub notes: Vec<RowNote>,
    /// How many notes there is no room for.
    pub notes_left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cell {
    pub node: NodeId,
    /// Its event; none for the start. A folded variation has its first few.
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowNote {
    /// It stands above the event.
    Intro(String),
    Comment(String),
    /// Move text that the referee refused.
    Unplayed(String),
}

impl Rows {
    pub(in crate::play) fn of(session: &Session, hides_solution: bool) -> Self {
        let (game, unfolded) = (session.game().clone(), unfolded(session, hides_solution));
        let singles = match hides_solution {
            true => lay_out_path(&game, &unfolded),
            false => {
                let unfolded: HashSet<_> = unfolded.iter().collect();
                lay_out(&game, |first, _| unfolded.contains(&first))
            }
        };
        let mut rows = Self {
            slots: Vec::with_capacity(singles.len() / 2 + 1),
            game,
            review: session.review().shown().cloned(),
            made_for: versions(session.document()),
            unfolded,
            hides_solution,
        };
        for slot in singles {
            let is_reply = (rows.slots.last()).is_some_and(|&first| rows.is_pair(first, slot));
            match rows.slots.last_mut() {
                Some(first) if is_reply => first.reply = Some(slot.node),
                _ => rows.slots.push(Pair {
                    first: slot,
                    reply: None,
                }),
            }
        }
        rows
    }

    /// A move shares its row with the reply, unless something is to be read between them.
    fn is_pair(&self, row: Pair, second: Slot) -> bool {
        let (tree, first) = (self.game.tree(), row.first);
        let is_played =
            |slot: Slot| !slot.is_folded && tree[slot.node].event().is_some_and(is_on_board);
        let is_starters =
            |slot: Slot| tree.before(slot.node).standing().turn() == self.game.rules().set.first;
        let is_intro = |note: &Note| matches!(note, Note::Intro(_));
        is_played(first)
            && is_played(second)
            && is_starters(first)
            && !is_starters(second)
            && row.reply.is_none()
            && !tree[first.node].has_diagram()
            && tree[second.node].parent() == Some(first.node)
            && tree[first.node]
                .notes
                .iter()
                .all(|note| is_intro(note) || !note.is_for_readers())
            && !tree[second.node].notes.iter().any(is_intro)
            && self.mistakes(row).is_empty()
    }

    pub(in crate::play) fn are_for(&self, session: &Session, hides_solution: bool) -> bool {
        self.made_for == versions(session.document())
            && self.review.as_ref().map(Arc::as_ptr) == session.review().shown().map(Arc::as_ptr)
            && self.hides_solution == hides_solution
            && self.unfolded == unfolded(session, hides_solution)
    }

    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// The node that a click on a row shows.
    pub fn node(&self, index: usize) -> Option<NodeId> {
        self.slots.get(index).map(|slot| slot.last())
    }

    pub fn place_of(&self, node: NodeId) -> Option<usize> {
        self.slots
            .iter()
            .rposition(|slot| slot.first.node == node || slot.reply == Some(node))
    }

    /// How many of the first rows, and of the last, are as they were in an earlier list.
    pub fn unchanged_since(&self, old: &Self) -> (usize, usize) {
        if self.game.first_rules() != old.game.first_rules()
            || self.hides_solution
            || old.hides_solution
        {
            return (0, 0);
        }
        let is_same = |&(&ours, &theirs): &(&Pair, &Pair)| {
            let is_same_node = |id| {
                let (new, old) = (&self.game.tree()[id], &old.game.tree()[id]);
                new.event() == old.event()
                    && new.standing() == old.standing()
                    && new.notes == old.notes
            };
            let same_content_version = self.made_for.0 == old.made_for.0;
            ours == theirs
                && self.mistakes(ours) == old.mistakes(theirs)
                && (same_content_version
                    || !ours.first.is_folded
                        && is_same_node(ours.first.node)
                        && is_same_node(ours.last()))
        };
        let (new, old) = (&self.slots, &old.slots);
        let first = new.iter().zip(old).take_while(is_same).count();
        let rest = new[first..].iter().rev().zip(old[first..].iter().rev());
        (first, rest.take_while(is_same).count())
    }

    pub fn get(&self, index: usize) -> Option<Row> {
        let pair = *self.slots.get(index)?;
        let (slot, tree) = (pair.first, self.game.tree());
        let mut row = Row {
            level: slot.level as usize,
            is_folded: slot.is_folded,
            ..Row::default()
        };
        if slot.is_folded {
            let mut line = Step::line(&self.game, slot.node);
            let steps = line.by_ref().take(PREVIEW).collect();
            row.cells.push(Cell {
                node: slot.node,
                steps,
            });
            row.goes_on = line.next().is_some();
            row.holds_notes = tree.subtree(slot.node).any(|id| tree[id].has_notes());
        } else {
            for node in [slot.node].into_iter().chain(pair.reply) {
                let has_number = slot.has_number && node == slot.node;
                let step = Step::of(&self.game, node, has_number, self.notes(node));
                row.cells.push(Cell {
                    node,
                    steps: step.into_iter().collect(),
                });
                add_notes(&mut row, self.notes(node));
            }
            row.mistakes = self.mistakes(pair);
            row.has_diagram = !self.hides_solution && tree[pair.last()].has_diagram();
        }
        Some(row)
    }

    /// Words before the first move of a problem set the task, unless they are all that it has.
    fn notes(&self, id: NodeId) -> &[Note] {
        let sets_task = id == NodeId::ROOT && self.game.has_begun();
        if self.hides_solution && !sets_task {
            &[]
        } else {
            &self.game.tree()[id].notes
        }
    }

    fn mistakes(&self, slot: Pair) -> Vec<Mistake> {
        let Some(review) = self.review.as_ref().filter(|_| slot.first.level == 0) else {
            return Vec::new();
        };
        let findings = review.findings_after(self.game.tree()[slot.last()].depth());
        findings.iter().map(|finding| finding.mistake).collect()
    }
}

fn versions(document: &Document) -> (ContentVersion, PresentVersion) {
    (document.content_version(), document.present_version())
}

fn add_notes(row: &mut Row, notes: &[Note]) {
    let mut room = MOST_TEXT;
    for note in notes.iter().filter(|note| note.is_for_readers()) {
        if row.notes.len() >= MOST_NOTES || room == 0 {
            row.notes_left_out += 1;
            continue;
        }
        let words = note.words();
        let mut characters = words.chars();
        let mut text: String = characters.by_ref().take(room).collect();
        room -= text.chars().count();
        text.extend(characters.next().map(|_| '…'));
        row.notes.push(match note {
            Note::Intro(_) => RowNote::Intro(text),
            Note::Variation(_) | Note::Unplayed(_) => RowNote::Unplayed(text),
            Note::Comment(_) | Note::Mark(_) => RowNote::Comment(text),
        });
    }
}

/// While a solution is hidden, this is instead the way to the cursor, which is all that is listed.
fn unfolded(session: &Session, hides_solution: bool) -> Vec<NodeId> {
    let (game, shown) = (session.game(), session.cursor().node(session.game()));
    if hides_solution {
        game.tree().path_to_root(shown).collect()
    } else {
        game.variations_around(shown).collect()
    }
}

fn lay_out_path(game: &Game, latest_first: &[NodeId]) -> Vec<Slot> {
    let mut last_number = 0;
    let slot = |&node: &NodeId| Slot {
        node,
        level: 0,
        is_folded: false,
        has_number: takes_number(game, node, &mut last_number),
    };
    latest_first.iter().rev().map(slot).collect()
}
