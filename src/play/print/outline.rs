//! A game as a book prints it: paragraphs of moves and words, and diagrams between them.

use super::Diagram;
use crate::{
    formats::worksheet::Task,
    game::{Event, Game, NodeId, Note},
    notation::comment::{NO_DIAGRAM, PARAGRAPH_BREAK},
    play::view::{
        Step,
        reading_order::{Slot, lay_out},
    },
};

/// A variation within a variation goes in brackets if it has no more events than this, and no notes.
const BRACKETED: usize = 6;
/// Setting a paragraph takes far longer than its length would say, so a huge one is cut into parts.
const MOST_RUNS: usize = 400;
const MOST_BYTES: usize = 8000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Text(Paragraph),
    Diagram(Box<Diagram>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paragraph {
    /// How many variations deep it lies.
    pub level: u32,
    pub begins_variation: bool,
    pub runs: Vec<Run>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Run {
    Step(Step),
    Words(String),
    /// Move text that the referee refused.
    Unplayed(String),
    /// A short variation.
    Bracketed(Vec<Step>),
}

pub fn outline(game: &Game) -> Vec<Block> {
    let tree = game.tree();
    let has_chosen = |id: NodeId| tree[id].has_diagram() || tree[id].has_command(NO_DIAGRAM);
    let has_choices = tree.subtree(NodeId::ROOT).any(has_chosen);
    // Where the author has chosen none, the strongest marks tell the key moments.
    let is_before_key_moment = |id: NodeId| {
        let next = tree[id]
            .first_child()
            .filter(|&id| game.is_on_main_line(id));
        next.is_some_and(|next| matches!(&*tree[next].annotation().strength, "!!" | "??"))
    };
    let is_set_up = |id: NodeId| match tree[id].event() {
        None => *game.start() != game.first_rules().start(),
        Some(event) => matches!(event, Event::SetUp(_)),
    };
    let has_diagram = |id: NodeId| {
        tree[id].has_diagram() || is_set_up(id) || !has_choices && is_before_key_moment(id)
    };
    Outliner::run(game, &has_diagram, 0, 0)
}

/// What follows a task, numbered from 1.
pub fn solution(task: &Task) -> Vec<Block> {
    let (game, start) = (&task.record().game, task.node());
    Outliner::run(game, &|_| false, start.depth() + 1, start.move_number() - 1)
}

struct Outliner<'a> {
    game: &'a Game,
    has_diagram: &'a dyn Fn(NodeId) -> bool,
    /// It is taken off each move number.
    earlier_moves: usize,
    blocks: Vec<Block>,
    paragraph: Paragraph,
    /// Something has come between the last move and the next, which so needs its number.
    is_interrupted: bool,
    /// Positions whose diagram waits for the marked turn that it is about.
    waiting_diagrams: Vec<NodeId>,
}

impl<'a> Outliner<'a> {
    fn run(
        game: &'a Game,
        has_diagram: &'a dyn Fn(NodeId) -> bool,
        skipped: usize,
        earlier_moves: usize,
    ) -> Vec<Block> {
        let tree = game.tree();
        let is_plain = |id: NodeId| {
            !tree[id].has_notes() && !has_diagram(id) && tree[id].children().len() <= 1
        };
        let is_short = |first| tree.line_from(first).nth(BRACKETED).is_none();
        let is_unfolded =
            |first, level| level < 2 || !is_short(first) || !tree.line_from(first).all(is_plain);
        let mut outliner = Self {
            game,
            has_diagram,
            earlier_moves,
            blocks: Vec::new(),
            paragraph: Paragraph::default(),
            is_interrupted: true,
            waiting_diagrams: Vec::new(),
        };
        let slots = with_whole_turns(game, lay_out(game, is_unfolded));
        for slot in slots.into_iter().skip(skipped) {
            outliner.add(slot);
        }
        outliner.end_paragraph();
        outliner.blocks
    }

    fn add(&mut self, slot: Slot) {
        let (game, tree, id) = (self.game, self.game.tree(), slot.node);
        let begins_variation = slot.level > 0 && game.variations_around(id).next() == Some(id);
        // Without its huff, another move would read as advice not to huff.
        let huff = tree.huff_before(id).filter(|_| begins_variation);
        let huff = huff.and_then(|huff| Step::alone(game, huff));
        if slot.is_folded {
            self.go_to_level(slot.level - 1);
            let mut steps: Vec<_> = Step::line(game, id).collect();
            if let Some(huff) = huff {
                steps[0].number = None;
                steps.insert(0, huff);
            }
            let steps = steps.into_iter().map(|step| self.renumbered(step));
            return self.push(Run::Bracketed(steps.collect()));
        }
        self.go_to_level(slot.level);
        if begins_variation {
            self.end_paragraph();
            self.paragraph.begins_variation = true;
        } else if let Some(before) = self
            .waiting_diagrams
            .pop_if(|before| tree[id].parent() == Some(*before))
        {
            self.add_diagram(before);
        }
        let notes = &tree[id].notes;
        let (intros, others): (Vec<_>, Vec<_>) =
            (notes.iter()).partition(|note| matches!(note, Note::Intro(_)));
        intros.into_iter().for_each(|note| self.add_note(note));
        if self.paragraph.runs.len() >= MOST_RUNS {
            self.end_paragraph();
        }
        let mut has_number = slot.has_number || self.is_interrupted;
        if let Some(huff) = huff {
            self.push(Run::Step(self.renumbered(huff)));
            has_number = false;
        }
        if let Some(step) = Step::of(game, id, has_number, notes) {
            let is_on_board = step.side.is_some();
            self.push(Run::Step(self.renumbered(step)));
            self.is_interrupted = !is_on_board;
        }
        let has_diagram = (self.has_diagram)(id);
        // The words at the start are a preface. Those before a marked turn are about the last one.
        let comes_last = id == NodeId::ROOT || has_diagram && is_before_marked_turn(game, id);
        if has_diagram && !comes_last {
            self.add_diagram(id);
        }
        others.into_iter().for_each(|note| self.add_note(note));
        match id {
            _ if !has_diagram || !comes_last => {}
            NodeId::ROOT => self.add_diagram(id),
            _ => self.waiting_diagrams.push(id),
        }
    }

    fn renumbered(&self, mut step: Step) -> Step {
        let number = step.number.filter(|_| step.side.is_some());
        step.number = number.map(|number| number.saturating_sub(self.earlier_moves));
        step
    }

    fn add_diagram(&mut self, id: NodeId) {
        self.end_paragraph();
        (self.blocks).push(Block::Diagram(Diagram::of(self.game, id).into()));
    }

    /// The main line's words get paragraphs of their own. A variation's run on with its moves.
    fn add_note(&mut self, note: &Note) {
        let words = note.words();
        let paragraphs = words.split(PARAGRAPH_BREAK).flat_map(parts);
        for (place, part) in paragraphs.enumerate() {
            let stands_alone = self.paragraph.level == 0;
            if stands_alone || place > 0 || self.paragraph.runs.len() >= MOST_RUNS {
                self.end_paragraph();
            }
            self.push(match note {
                Note::Variation(_) | Note::Unplayed(_) => Run::Unplayed(part.into()),
                _ => Run::Words(part.into()),
            });
            if stands_alone || part.len() > MOST_BYTES / 8 {
                self.end_paragraph();
            }
        }
    }

    fn push(&mut self, run: Run) {
        self.paragraph.runs.push(run);
        self.is_interrupted = true;
    }

    fn go_to_level(&mut self, level: u32) {
        if level != self.paragraph.level {
            self.end_paragraph();
            self.paragraph.level = level;
        }
    }

    fn end_paragraph(&mut self) {
        if !self.paragraph.runs.is_empty() {
            let next = Paragraph {
                level: self.paragraph.level,
                ..Paragraph::default()
            };
            let ended = std::mem::replace(&mut self.paragraph, next);
            self.blocks.push(Block::Text(ended));
        }
        self.is_interrupted = true;
    }
}

fn is_before_marked_turn(game: &Game, id: NodeId) -> bool {
    let next = game.tree()[id]
        .first_child()
        .filter(|_| id != game.present());
    next.is_some_and(|next| !game.tree().turn_strength(next).is_empty())
}

/// Keeps each huff with its move. The alternatives to either come after both.
fn with_whole_turns(game: &Game, mut slots: Vec<Slot>) -> Vec<Slot> {
    for place in 0..slots.len() {
        let Slot {
            node,
            level,
            is_folded,
            ..
        } = slots[place];
        if is_folded || !matches!(game.tree()[node].event(), Some(Event::Huff(_))) {
            continue;
        }
        let rest = &mut slots[place + 1..];
        let next = rest.iter().position(|slot| slot.level <= level);
        if let Some(next) =
            next.filter(|&next| Some(rest[next].node) == game.tree()[node].first_child())
        {
            rest[next].has_number = false;
            rest[..=next].rotate_right(1);
        }
    }
    slots
}

/// Cuts between words where it can.
fn parts(mut rest: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let most = rest.floor_char_boundary(MOST_BYTES);
        let space = rest[..most].rfind(' ').filter(|_| most < rest.len());
        let (part, later) = rest.split_at(space.map_or(most, |space| space + 1));
        rest = later;
        (!part.is_empty()).then(|| part.trim_end())
    })
}
