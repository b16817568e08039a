//! Puts the notes and the variations of a line into the tree.

use std::ops::Range;

use ecow::{EcoString, EcoVec};
use smallvec::SmallVec;

use super::{
    Fault, MOST_WARNINGS, Warning,
    command::{self, Branch},
    fitting::fitting,
    line::{self, Kind, Line},
    scanner::WrittenMove,
    spelling::respelled,
    syntax::{Frame, Parsed, Part},
};
use crate::{
    formats::limits::{Limit, MOST_PARTS},
    game::{Event, NodeId, Note, Tree},
    notation::{Chart, comment::reflowed},
};

pub struct Annotator<'t> {
    tree: &'t mut Tree,
    /// The end of the main line.
    present: NodeId,
    pub warnings: Vec<Warning>,
    /// How many more parts the variations that a `.kpr` file keeps as text may unfold into.
    room: usize,
    in_pdn: bool,
    chart: Chart,
}

/// The place in a line that notes go to.
struct Place {
    node: NodeId,
    /// `Some` once a variation has been passed. Comments then wait for the next move or variation,
    /// whose intro they are, so that the text keeps its order.
    waiting: Option<Vec<Note>>,
}

impl<'t> Annotator<'t> {
    pub fn new(tree: &'t mut Tree, present: NodeId) -> Self {
        Self {
            tree,
            present,
            warnings: Vec::new(),
            room: MOST_PARTS,
            in_pdn: true,
            chart: Chart::OWN,
        }
    }

    pub(super) fn main_line(&mut self, parsed: &Parsed, line: &Line, chart: Chart) {
        self.chart = chart;
        self.line(parsed, line, None);
    }

    /// Replays the variations that a `.kpr` file keeps as text among a node's notes.
    pub fn unfold_notes(&mut self, node: NodeId) {
        self.in_pdn = false;
        let mut place = Place {
            node,
            waiting: None,
        };
        for note in std::mem::take(&mut self.tree.annotate(node).notes) {
            let (text, branch) = match &note {
                Note::Variation(text) => (text, None),
                Note::Unplayed(text) => (text, Some(Branch::Then)),
                Note::Comment(text) => {
                    self.comment(&mut place, text.clone());
                    continue;
                }
                _ => {
                    self.note(node, note);
                    continue;
                }
            };
            let bracketed = format!("({text})");
            let parsed = Parsed::new(&bracketed, Frame::default());
            let played = if parsed.limit.is_some() || parsed.items.len() > self.room {
                Err((0, Fault::OverLimit(Limit::Parts)))
            } else if parsed.main_line().count() == 1 {
                self.room -= parsed.items.len();
                self.variation(&parsed, 0, &mut place, branch)
            } else {
                Err((0, Fault::Unclosed))
            };
            if let Err((_, fault)) = played {
                self.keep_as_text(&mut place, note, None, fault);
            }
        }
        self.leave(place, node == self.present);
    }

    /// `opening` is the node that a variation starts from, and its own first node.
    fn line(&mut self, parsed: &Parsed, line: &Line, opening: Option<(NodeId, NodeId)>) {
        for notes in line.notes.chunk_by(|(_, one), (_, other)| one == other) {
            let node = notes[0].1;
            let first = opening
                .filter(|&(from, _)| from == node)
                .map(|(_, first)| first);
            let mut place = Place {
                node,
                waiting: first.map(|_| Vec::new()),
            };
            for &(item, _) in notes {
                self.item(parsed, item, &mut place, first.is_some());
            }
            match first {
                Some(first) => self.introduce(first, place.waiting.unwrap_or_default()),
                None => self.leave(place, node == line.end),
            }
        }
    }

    fn item(&mut self, parsed: &Parsed, item: usize, place: &mut Place, before_first_move: bool) {
        let written = parsed.written(item);
        match parsed.items[item].part {
            Part::Variation { .. } => {
                let branch = before_first_move.then_some(Branch::Then);
                if let Err((stop, fault)) = self.variation(parsed, item, place, branch) {
                    let text = self.as_text(parsed, &written[1..written.len() - 1]);
                    let line = self.line_of(parsed, stop);
                    self.keep_as_text(place, Note::Variation(text.into()), line, fault);
                }
            }
            Part::Comment(text) => {
                match command::read_result(text).filter(|_| !before_first_move) {
                    Some(result) => self.tree.annotate(place.node).stated_result = Some(result),
                    None => self.comment(place, reflowed(text)),
                }
            }
            Part::Doubtful(text) => self.comment(place, reflowed(text)),
            Part::Mark(mark) if !before_first_move => {
                self.note(place.node, Note::Mark(mark.into()))
            }
            Part::Result if written == "*" => {}
            Part::Result if !before_first_move => {
                self.tree.annotate(place.node).stated_result = Some(written.into())
            }
            _ => self.comment(place, reflowed(written)),
        }
    }

    /// Plays a variation. Fails, with the item at fault, only if none of it can be played.
    fn variation(
        &mut self,
        parsed: &Parsed,
        item: usize,
        place: &mut Place,
        branch: Option<Branch>,
    ) -> Result<(), (usize, Fault)> {
        if !matches!(parsed.items[item].part, Part::Variation { .. }) {
            return Err((item, Fault::Unclosed));
        }
        let mut first_stop = None;
        for (from, items) in self.starts(parsed, item + 1..parsed.after(item), place.node, branch) {
            let siblings = self.tree[from].children().len();
            let line = line::play(parsed, items, self.tree, from, Kind::Variation, self.chart);
            let Some(&first) = self.tree[from].children().get(siblings) else {
                if line.stop.is_none() {
                    // It holds only words, as in "(see the next game)".
                    for (item, _) in line.notes {
                        self.item(parsed, item, place, false);
                    }
                    return Ok(());
                }
                first_stop = first_stop.or(line.stop);
                continue;
            };
            self.line(parsed, &line, Some((from, first)));
            let waiting = place.waiting.replace(Vec::new());
            self.introduce(first, waiting.unwrap_or_default());
            if let Some((stop, fault)) = line.stop {
                let rest = parsed.items[stop].range.start..parsed.items[item].range.end - 1;
                let text = self.as_text(parsed, &parsed.text[rest]);
                self.note(line.end, Note::Unplayed(text.into()));
                self.warn(self.line_of(parsed, stop), fault);
            }
            return Ok(());
        }
        first_stop.map_or(Ok(()), Err)
    }

    /// The nodes from which a variation may start, the likeliest first, each with the items to
    /// play there. The standard has it replace the move before it, but books also let it go on.
    fn starts(
        &self,
        parsed: &Parsed,
        mut items: Range<usize>,
        node: NodeId,
        mut branch: Option<Branch>,
    ) -> SmallVec<[(NodeId, Range<usize>); 4]> {
        if let [command, set_up, ..] = &parsed.items[items.clone()]
            && let (Part::Comment(text), Part::SetUp(_)) = (&command.part, &set_up.part)
            && let Some(stated) = command::read_branch(text)
        {
            branch = branch.or(Some(stated));
            items.start += 2;
        }
        let instead = self.tree[node].parent().unwrap_or(node);
        let mut starts = SmallVec::new();
        match branch {
            Some(Branch::Instead) => starts.push((instead, items)),
            Some(Branch::Then) => starts.push((node, items)),
            None => {
                if node == self.present && self.repeats_move(parsed, items.clone(), node) {
                    starts.push((node, items.start + 1..items.end));
                }
                starts.push((instead, items.clone()));
                // A resignation or a huff may stand between a move and its variation.
                if !matches!(self.tree[node].event(), Some(Event::Move(_)))
                    && let Some(earlier) = self.tree[instead].parent()
                {
                    starts.push((earlier, items.clone()));
                }
                starts.push((node, items));
            }
        }
        starts
    }

    /// Whether a variation repeats the node's move and goes on. So PDN continues a game's end.
    fn repeats_move(&self, parsed: &Parsed, items: Range<usize>, node: NodeId) -> bool {
        let mut parts = parsed.line(items).map(|item| &parsed.items[item].part);
        let (Some(Part::Move(WrittenMove::Full(text))), Some(Event::Move(played))) =
            (parts.next(), self.tree[node].event())
        else {
            return false;
        };
        let before = self.tree.before(node).standing();
        let (rules, position) = (&before.rules, before.position());
        let is_same = text.route(rules.set, self.chart).is_ok_and(|squares| {
            let moves = fitting(rules, position, &squares, text.capture_sign);
            moves.first().is_some_and(|mv| mv.effect == played.effect)
        });
        let is_event = |part: &Part| match part {
            Part::Comment(text) => command::read_event(self.tree, node, text).is_some(),
            _ => matches!(part, Part::Move(_) | Part::SetUp(_)),
        };
        is_same && parts.any(is_event)
    }

    fn as_text(&self, parsed: &Parsed, moves: &str) -> String {
        let set = self.tree.root().standing().rules.set;
        respelled(moves, parsed.style, set, self.chart)
    }

    fn note(&mut self, node: NodeId, note: Note) {
        let notes = &mut self.tree.annotate(node).notes;
        // Most annotated moves have one note, and a file may have very many such moves.
        if notes.is_empty() {
            *notes = EcoVec::with_capacity(1);
        }
        notes.push(note);
    }

    fn comment(&mut self, place: &mut Place, text: impl Into<EcoString>) {
        let text = text.into();
        match &mut place.waiting {
            Some(waiting) => waiting.push(Note::Intro(text)),
            None => self.note(place.node, Note::Comment(text)),
        }
    }

    fn introduce(&mut self, node: NodeId, intros: Vec<Note>) {
        if !intros.is_empty() {
            self.tree.annotate(node).notes.splice(..0, intros);
        }
    }

    /// Gives the waiting comments to the next move, or to this one if the line ends here.
    fn leave(&mut self, mut place: Place, ends_line: bool) {
        match self.tree[place.node].first_child().filter(|_| !ends_line) {
            Some(next) => self.introduce(next, place.waiting.unwrap_or_default()),
            None => self.stop_waiting(&mut place),
        }
    }

    fn stop_waiting(&mut self, place: &mut Place) {
        let waiting = place.waiting.as_mut().map(std::mem::take);
        for note in waiting.unwrap_or_default() {
            if let Note::Intro(text) = note {
                self.note(place.node, Note::Comment(text));
            }
        }
    }

    fn keep_as_text(&mut self, place: &mut Place, text: Note, line: Option<usize>, fault: Fault) {
        self.stop_waiting(place);
        self.note(place.node, text);
        self.warn(line, fault);
    }

    /// Counting lines takes a pass over the game, so it is done only for a warning that is kept.
    fn line_of(&self, parsed: &Parsed, item: usize) -> Option<usize> {
        let is_wanted = self.in_pdn && self.warnings.len() < MOST_WARNINGS;
        is_wanted.then(|| parsed.line_at(parsed.items[item].range.start))
    }

    fn warn(&mut self, line: Option<usize>, fault: Fault) {
        if self.warnings.len() < MOST_WARNINGS {
            self.warnings.push(Warning::Variation { line, fault });
        }
    }
}
