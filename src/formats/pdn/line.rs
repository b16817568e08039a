//! Plays one line of move text into a tree, through the referee.
//!
//! Where a capture's text fits several moves, each is followed in turn, and the later moves decide.
//! The tree is never copied: it is cut back to the capture for the next try.

use std::{cmp::Reverse, iter::zip, ops::Range};

use super::{
    Fault, command,
    fitting::fitting,
    result,
    scanner::WrittenMove,
    syntax::{Parsed, Part},
};
use crate::{
    formats::limits::Limit,
    game::{Event, NodeId, Tree},
    notation::{Chart, LONGEST_ROUTE, MoveError, MoveText, Strictness, excerpt, fen},
    rules::{Candidates, Illegal, Route, RuleSet},
};

/// Past this many readings of one line, its first doubtful capture is reported as ambiguous.
const MOST_READINGS: usize = 64;
/// The same, once second readings have gone through this many items, or twice the line's own.
const MOST_REREAD: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Main,
    Variation,
}

/// A line, as far as it could be played.
pub struct Line {
    /// Its last node, or the one that it starts from if nothing was played.
    pub end: NodeId,
    /// Each item that is no event, with the node that it follows.
    pub notes: Vec<(usize, NodeId)>,
    /// The item that could not be played.
    pub stop: Option<(usize, Fault)>,
}

/// One way of reading the line, and how far it has come.
#[derive(Clone)]
struct Reading {
    node: NodeId,
    item: usize,
    /// How often a text that spells out one move's route was taken to mean another.
    stretches: usize,
    /// A reply in brackets has been played.
    has_bracketed_reply: bool,
    /// Which of the fitting moves it took at each doubtful capture.
    choices: Vec<usize>,
}

/// A reading that waits just before a doubtful capture.
struct Fork {
    reading: Reading,
    choice: usize,
    events: usize,
    notes: usize,
}

/// What to do at a doubtful capture.
enum Plan<'a> {
    /// Takes the given move at the first; at later ones takes the first and leaves forks.
    Explore(Option<usize>),
    /// Takes these, and stops at the next.
    Follow(&'a [usize]),
}

struct Reader<'a> {
    parsed: &'a Parsed<'a>,
    tree: &'a mut Tree,
    chart: Chart,
    end: usize,
    kind: Kind,
    notes: Vec<(usize, NodeId)>,
    forks: Vec<Fork>,
}

pub fn play(
    parsed: &Parsed,
    items: Range<usize>,
    tree: &mut Tree,
    from: NodeId,
    kind: Kind,
    chart: Chart,
) -> Line {
    let first = Reading {
        node: from,
        item: items.start,
        stretches: 0,
        has_bracketed_reply: false,
        choices: Vec::new(),
    };
    let events = tree.events();
    let mut reader = Reader {
        parsed,
        tree,
        chart,
        end: items.end,
        kind,
        notes: Vec::new(),
        forks: Vec::new(),
    };
    let mut reading = first.clone();
    let mut fault = reader.run(&mut reading, Plan::Explore(None)).err();
    if !reading.choices.is_empty() {
        let choices = reader.settle(reading, MOST_REREAD.max(2 * items.len()));
        reader.tree.backtrack(events);
        reader.notes.clear();
        reading = first;
        fault = reader.run(&mut reading, Plan::Follow(&choices)).err();
    }
    Line {
        end: reading.node,
        notes: reader.notes,
        stop: fault.map(|fault| (reading.item, fault)),
    }
}

impl Reader<'_> {
    /// Tries the other readings. Returns the choices on which the best of them agree.
    fn settle(&mut self, first: Reading, mut allowance: usize) -> Vec<usize> {
        let mut ended = vec![first];
        while let Some(fork) = self.forks.pop() {
            let mut reading = fork.reading;
            if ended.len() + self.forks.len() > MOST_READINGS {
                return Vec::new();
            }
            let stretches = reading.stretches + usize::from(self.is_spelled_out(&reading));
            let is_better = |other: &Reading| other.item == self.end && other.stretches < stretches;
            if ended.iter().any(is_better) {
                continue;
            }
            self.tree.backtrack(fork.events);
            self.notes.truncate(fork.notes);
            let began = reading.item;
            // Where a reading stops says all that matters of it here.
            let _ = self.run(&mut reading, Plan::Explore(Some(fork.choice)));
            match allowance.checked_sub(reading.item - began) {
                Some(left) => allowance = left,
                None => return Vec::new(),
            }
            ended.push(reading);
        }
        let merit = |reading: &Reading| (Reverse(reading.item), reading.stretches);
        ended.sort_by_key(merit);
        let mut choices = ended[0].choices.clone();
        let best = merit(&ended[0]);
        for rival in ended.iter().filter(|rival| merit(rival) == best) {
            let agreed = zip(&choices, &rival.choices).take_while(|(a, b)| a == b);
            choices.truncate(agreed.count());
        }
        choices
    }

    /// Goes on to the end of the line or to its first fault.
    fn run(&mut self, reading: &mut Reading, mut plan: Plan) -> Result<(), Fault> {
        // After a command, a set-up only repeats its effect for other programs.
        let mut echo = None;
        while reading.item < self.end {
            let (item, node) = (reading.item, reading.node);
            let written = self.parsed.written(item);
            let echoed = echo.take();
            match &self.parsed.items[item].part {
                Part::Move(text) => match self.play_move(text, reading, &mut plan) {
                    Ok(()) => continue,
                    Err(_) if item + 1 == self.end && result::is_out_of_ten(written) => {}
                    Err(cause) => return Err(self.fault(node, written, cause)),
                },
                Part::Comment(text) => match command::read_event(self.tree, node, text) {
                    Some(event) => {
                        let changes_board = event.as_ref().is_ok_and(Event::changes_board);
                        let added = event.and_then(|event| Ok(self.add(node, event)?));
                        reading.node = added.map_err(|cause| self.fault(node, text, cause))?;
                        echo = changes_board.then(|| *self.tree[reading.node].position());
                    }
                    None => self.notes.push((item, node)),
                },
                Part::SetUp(text) => {
                    let standing = self.tree[node].standing();
                    let (set, null_move) = (standing.rules.set, fen::null_move(text));
                    let position = match null_move {
                        Some(turn) => standing.position().with_turn(self.chart.color(turn)),
                        None => fen::parse_charted(set, self.chart, text, Strictness::AnyNames)?,
                    };
                    let changes_nothing = null_move.is_some() && position == *standing.position();
                    if echoed != Some(position) && !changes_nothing {
                        let added = self.add(node, Event::SetUp(position));
                        reading.node =
                            added.map_err(|cause| self.fault(node, written, cause.into()))?;
                    }
                }
                Part::Unclosed => return Err(Fault::Unclosed),
                Part::Variation { .. } if self.is_bracketed_reply(reading) => {
                    reading.has_bracketed_reply = true;
                    reading.item += 1;
                    continue;
                }
                Part::Mark(_)
                | Part::Variation { .. }
                | Part::Result
                | Part::Stray
                | Part::Doubtful(_) => self.notes.push((item, node)),
            }
            reading.item = self.parsed.after(item);
        }
        Ok(())
    }

    /// Dutch and French books put the opponent's moves in brackets: `32-28 (19-23) 28x19`.
    fn is_bracketed_reply(&self, reading: &Reading) -> bool {
        let (items, after) = (&self.parsed.items, self.parsed.after(reading.item));
        let can_be_played = |item: usize| match &items[item].part {
            Part::Move(text) => Some(self.meant(text, reading.node, item).is_ok()),
            _ => None,
        };
        let is_one_move = (2..=3).contains(&(after - reading.item))
            && items[reading.item + 2..after]
                .iter()
                .all(|item| matches!(item.part, Part::Mark(_)));
        if !is_one_move || can_be_played(reading.item + 1) != Some(true) {
            return false;
        }
        let mut later = self.parsed.line(after..self.end).take(4);
        match later.find_map(can_be_played) {
            Some(goes_on_without_it) => !goes_on_without_it,
            None => reading.has_bracketed_reply,
        }
    }

    fn add(&mut self, parent: NodeId, event: Event) -> Result<NodeId, Illegal> {
        match self.kind {
            Kind::Main => self.tree.add(parent, event),
            Kind::Variation => self.tree.add_to_variation(parent, event),
        }
    }

    fn fault(&self, after: NodeId, text: &str, cause: MoveError) -> Fault {
        if cause == MoveError::Illegal(Illegal::TooManyEvents) {
            return Fault::OverLimit(Limit::Events);
        }
        let node = &self.tree[after];
        Fault::Move {
            number: node.move_number(),
            ply: node.turns() + 1,
            text: excerpt(text),
            cause,
        }
    }

    fn play_move(
        &mut self,
        text: &WrittenMove,
        reading: &mut Reading,
        plan: &mut Plan,
    ) -> Result<(), MoveError> {
        let mut meant = self.meant(text, reading.node, reading.item)?;
        let mut choice = 0;
        if meant.moves.len() > 1 {
            choice = self.choose(reading, plan, &meant.moves)?;
            reading.stretches += usize::from(meant.is_spelled_out && choice > 0);
            reading.choices.push(choice);
        }
        let mv = meant.moves.swap_remove(choice);
        reading.node = self.tree.add_generated(reading.node, mv)?;
        reading.item += meant.items;
        Ok(())
    }

    fn choose(
        &mut self,
        reading: &Reading,
        plan: &mut Plan,
        moves: &Candidates,
    ) -> Result<usize, MoveError> {
        let planned = match plan {
            Plan::Follow(choices) => choices.get(reading.choices.len()).copied(),
            Plan::Explore(first @ Some(_)) => first.take(),
            Plan::Explore(None) if self.forks.len() > MOST_READINGS => None,
            Plan::Explore(None) => {
                for choice in (1..moves.len()).take(MOST_READINGS + 1) {
                    let (events, notes) = (self.tree.events(), self.notes.len());
                    self.forks.push(Fork {
                        reading: reading.clone(),
                        choice,
                        events,
                        notes,
                    });
                }
                Some(0)
            }
        };
        let set = self.tree[reading.node].standing().rules.set;
        let options = moves.iter().take(MOST_READINGS).map(|mv| set.write(mv));
        planned.ok_or_else(|| MoveError::Ambiguous(options.collect()))
    }

    /// Whether the capture that a reading waits at is written as one move's exact route.
    fn is_spelled_out(&self, reading: &Reading) -> bool {
        let Part::Move(text) = &self.parsed.items[reading.item].part else {
            return false;
        };
        self.meant(text, reading.node, reading.item)
            .is_ok_and(|meant| meant.is_spelled_out)
    }

    fn meant(&self, text: &WrittenMove, after: NodeId, item: usize) -> Result<Meant, MoveError> {
        let standing = self.tree[after].standing();
        standing.ready_to_move()?;
        let (rules, position) = (&standing.rules, standing.position());
        let text: &MoveText = match text {
            WrittenMove::Full(text) => text,
            WrittenMove::Short(short) => {
                let moves = short.fitting(rules, position, self.chart)?;
                return Ok(Meant {
                    moves,
                    items: 1,
                    is_spelled_out: false,
                });
            }
            WrittenMove::Unreadable => return Err(MoveError::Unreadable),
        };
        let alone = text.route(rules.set, self.chart)?;
        let (mut squares, mut items) = self.joined_jumps(rules.set, &alone, item);
        let mut moves = fitting(rules, position, &squares, text.capture_sign);
        if moves.is_empty() && items > 1 {
            (squares, items) = (alone, 1);
            moves = fitting(rules, position, &squares, text.capture_sign);
        }
        let Some(first) = moves.first() else {
            return Err(rules.explain_text(position, &squares).into());
        };
        Ok(Meant {
            is_spelled_out: first.route == squares,
            moves,
            items,
        })
    }

    /// Joins a multiple jump written as separate jumps. The other side can never move from the
    /// square where this one has just landed, so a move that starts there belongs to this one.
    fn joined_jumps(&self, set: &RuleSet, first: &Route, item: usize) -> (Route, usize) {
        let (mut squares, mut items) = (first.clone(), 1);
        let later = &self.parsed.items[item + 1..self.end];
        for item in later.iter().take(LONGEST_ROUTE) {
            let Part::Move(WrittenMove::Full(text)) = &item.part else {
                break;
            };
            if self.chart.square(set, text.squares[0]) != squares.last().copied() {
                break;
            }
            let Ok(jump) = text.route(set, self.chart) else {
                break;
            };
            squares.extend_from_slice(&jump[1..]);
            items += 1;
        }
        (squares, items)
    }
}

/// What the text at some place may mean.
struct Meant {
    /// At least one.
    moves: Candidates,
    /// How many items it takes up.
    items: usize,
    /// The text is the first move's exact route.
    is_spelled_out: bool,
}
