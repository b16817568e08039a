//! The move list. A variation is one folded row until the cursor is in it.
//!
//! Only the order of the rows is kept. A row's content is made when it comes into sight, and is
//! bounded, so no file can make the list heavy.

use std::{collections::HashSet, sync::Arc};

use crate::{
    engine::review::{Mistake, Review},
    game::{Event, Game, NodeId, Note},
    notation::marks,
    play::session::{ContentVersion, Document, PresentVersion, Session},
    rules::Color,
};

/// So many events of a folded variation are named.
const PREVIEW: usize = 4;
const MOST_NOTES: usize = 12;
const MOST_MARKS: usize = 3;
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
    slots: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slot {
    node: NodeId,
    level: u32,
    is_folded: bool,
    /// Only the first row of a move number shows it.
    has_number: bool,
    /// The reply that shares the row.
    reply: Option<NodeId>,
}

impl Slot {
    fn last(self) -> NodeId {
        self.reply.unwrap_or(self.node)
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
pub struct Step {
    pub number: Option<usize>,
    /// Who played it, if it was played on the board.
    pub side: Option<Color>,
    pub event: Event,
    /// Such as `!?`.
    pub marks: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RowNote {
    /// It stands above the event.
    Intro(String),
    Comment(String),
    /// Move text that the referee refused.
    Unplayed(String),
}

/// What is still to be listed, while the rows are laid out.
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

impl Rows {
    pub(in crate::play) fn of(session: &Session, hides_solution: bool) -> Self {
        let (game, unfolded) = (session.game().clone(), unfolded(session, hides_solution));
        let singles = match hides_solution {
            true => lay_out_path(&game, &unfolded),
            false => lay_out(&game, &unfolded.iter().copied().collect()),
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
                _ => rows.slots.push(slot),
            }
        }
        rows
    }

    /// A move shares its row with the reply, unless something is to be read between them.
    fn is_pair(&self, first: Slot, second: Slot) -> bool {
        let tree = self.game.tree();
        let is_played =
            |slot: Slot| !slot.is_folded && tree[slot.node].event().is_some_and(is_on_board);
        let is_starters =
            |slot: Slot| tree.before(slot.node).standing().turn() == self.game.rules().set.first;
        let is_intro = |note: &Note| matches!(note, Note::Intro(_));
        is_played(first)
            && is_played(second)
            && is_starters(first)
            && !is_starters(second)
            && first.reply.is_none()
            && tree[second.node].parent() == Some(first.node)
            && tree[first.node]
                .notes
                .iter()
                .all(|note| is_intro(note) || !note.is_for_readers())
            && !tree[second.node].notes.iter().any(is_intro)
            && self.mistakes(first).is_empty()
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
            .rposition(|slot| slot.node == node || slot.reply == Some(node))
    }

    /// How many of the first rows, and of the last, are as they were in an earlier list.
    pub fn unchanged_since(&self, old: &Self) -> (usize, usize) {
        if self.game.first_rules() != old.game.first_rules()
            || self.hides_solution
            || old.hides_solution
        {
            return (0, 0);
        }
        let is_same = |&(&ours, &theirs): &(&Slot, &Slot)| {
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
                    || !ours.is_folded && is_same_node(ours.node) && is_same_node(ours.last()))
        };
        let (new, old) = (&self.slots, &old.slots);
        let first = new.iter().zip(old).take_while(is_same).count();
        let rest = new[first..].iter().rev().zip(old[first..].iter().rev());
        (first, rest.take_while(is_same).count())
    }

    pub fn get(&self, index: usize) -> Option<Row> {
        let slot = *self.slots.get(index)?;
        let mut row = Row {
            level: slot.level as usize,
            is_folded: slot.is_folded,
            ..Row::default()
        };
        if slot.is_folded {
            let mut line = self.game.tree().line_from(slot.node);
            let (mut steps, mut last_number) = (Vec::new(), 0);
            for id in line.by_ref().take(PREVIEW) {
                let has_number = takes_number(&self.game, id, &mut last_number);
                steps.extend(self.step(id, has_number));
            }
            row.cells.push(Cell {
                node: slot.node,
                steps,
            });
            row.goes_on = line.next().is_some();
        } else {
            for node in [slot.node].into_iter().chain(slot.reply) {
                let step = self.step(node, slot.has_number && node == slot.node);
                row.cells.push(Cell {
                    node,
                    steps: step.into_iter().collect(),
                });
                add_notes(&mut row, self.notes(node));
            }
            row.mistakes = self.mistakes(slot);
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

    fn step(&self, id: NodeId, has_number: bool) -> Option<Step> {
        let (node, before) = (&self.game.tree()[id], self.game.tree().before(id));
        let event = node.event()?.clone();
        let signs = self.notes(id).iter().filter_map(Note::sign);
        let spaced = |sign: &str| {
            let space = if marks::is_strength(sign) { "" } else { " " };
            space
                .chars()
                .chain(sign.chars().take(4))
                .collect::<String>()
        };
        Some(Step {
            number: has_number.then(|| before.move_number()),
            side: is_on_board(&event).then(|| before.standing().turn()),
            event,
            marks: signs.take(MOST_MARKS).map(spaced).collect(),
        })
    }

    fn mistakes(&self, slot: Slot) -> Vec<Mistake> {
        let Some(review) = self.review.as_ref().filter(|_| slot.level == 0) else {
            return Vec::new();
        };
        let findings = review.findings_after(self.game.tree()[slot.last()].depth());
        findings.iter().map(|finding| finding.mistake).collect()
    }
}

fn versions(document: &Document) -> (ContentVersion, PresentVersion) {
    (document.content_version(), document.present_version())
}

fn is_on_board(event: &Event) -> bool {
    matches!(event, Event::Move(_) | Event::Huff(_))
}

/// Whether a node is the first of its line to belong to its move number.
fn takes_number(game: &Game, id: NodeId, last_number: &mut usize) -> bool {
    let number = game.tree().before(id).move_number();
    game.tree()[id].event().is_some_and(is_on_board)
        && std::mem::replace(last_number, number) != number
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
        reply: None,
    };
    latest_first.iter().rev().map(slot).collect()
}

fn lay_out(game: &Game, unfolded: &HashSet<NodeId>) -> Vec<Slot> {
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
            Next::Variation { first, level } if unfolded.contains(&first) => (first, level, 0),
            Next::Variation { first, level } => {
                slots.push(Slot {
                    node: first,
                    level,
                    is_folded: true,
                    has_number: true,
                    reply: None,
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
            reply: None,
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
