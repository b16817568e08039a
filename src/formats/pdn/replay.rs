//! Makes a record of a game's text, under one rule set.

use super::{
    Annotator, Fault, GameError, MOST_WARNINGS, Reading, Warning, clocks,
    line::{self, Kind, Line},
    result,
    syntax::{Parsed, Part},
    tags::{self, Located},
};
use crate::{
    game::{Game, Node, NodeId, Note, Record, Tree},
    notation::{Chart, comment::reflowed, excerpt, fen},
    rules::{ByColor, Rules},
};

/// A game whose main line has been played. Its notes wait until its rule set is certain.
pub struct Replayed {
    tree: Tree,
    line: Line,
    chart: Chart,
    pub fault: Option<Located>,
}

/// Tries each way of naming the squares. If none fits, the one that got furthest tells why.
pub fn replay(parsed: &Parsed, rules: Rules) -> Replayed {
    let charts = tags::charts(parsed, rules.set);
    let mut best = replay_charted(parsed, rules, charts[0]);
    for &chart in &charts[1..] {
        let Some(stopped_at) = best.stopped_at() else {
            break;
        };
        let other = replay_charted(parsed, rules, chart);
        if other.stopped_at().is_none_or(|offset| offset > stopped_at) {
            best = other;
        }
    }
    best
}

fn replay_charted(parsed: &Parsed, rules: Rules, chart: Chart) -> Replayed {
    if let Some(limit) = parsed.limit {
        return Replayed::refused(rules, (0, Fault::OverLimit(limit)));
    }
    let mut tree = match tags::start(parsed, &rules, chart) {
        Ok(position) => Tree::new(rules, position),
        Err(fault) => return Replayed::refused(rules, fault),
    };
    tree.number_from(parsed.first_move_number());
    tree.reserve(parsed.items.len());
    let items = 0..parsed.items.len();
    let mut line = line::play(parsed, items, &mut tree, NodeId::ROOT, Kind::Main, chart);
    let stop = line.stop.take();
    let fault = stop.map(|(item, fault)| (parsed.items[item].range.start, fault));
    Replayed {
        tree,
        line,
        chart,
        fault,
    }
}

impl Replayed {
    /// A game of which nothing can be played.
    pub fn refused(rules: Rules, fault: Located) -> Self {
        Self {
            tree: Tree::new(rules, rules.start()),
            line: Line {
                end: NodeId::ROOT,
                notes: Vec::new(),
                stop: None,
            },
            chart: Chart::OWN,
            fault: Some(fault),
        }
    }

    pub fn names(&self, parsed: &Parsed) -> ByColor<String> {
        tags::names(parsed, self.end().standing().rules.set, self.chart)
    }

    /// The offset of the fault, if there is one.
    pub fn stopped_at(&self) -> Option<usize> {
        self.fault.as_ref().map(|(offset, _)| *offset)
    }

    pub fn end(&self) -> &Node {
        &self.tree[self.line.end]
    }

    pub fn into_bare_record(mut self, parsed: &Parsed) -> Record {
        let (names, events) = (self.names(parsed), self.end().depth());
        state_result(parsed, self.tree.annotate(self.line.end));
        let tag = |name: &str| Some((name.into(), parsed.tag(&[name])?.into()));
        Record {
            names,
            date: parsed.date(),
            tags: ["Event", "Dati", "Round"]
                .into_iter()
                .filter_map(tag)
                .collect(),
            ..Record::new(Game::from_record(self.tree, events))
        }
    }

    pub fn into_reading(
        self,
        parsed: &Parsed,
        game: usize,
        about_rules: Option<Warning>,
    ) -> Reading {
        let (names, stopped_at) = (self.names(parsed), self.stopped_at());
        let (mut tree, line, chart) = (self.tree, self.line, self.chart);
        let mut warnings = strays(parsed);
        warnings.extend(about_rules);
        let mut annotator = Annotator::new(&mut tree, line.end);
        annotator.main_line(parsed, &line, chart);
        warnings.append(&mut annotator.warnings);

        let mut error = None;
        if let Some((offset, fault)) = self.fault {
            // What could not be played is still kept, so that converting loses nothing.
            let unread = unread_text(parsed, offset);
            let notes = &mut tree.annotate(line.end).notes;
            notes.extend(unread.map(|text| Note::Comment(reflowed(text).into())));
            let is_litter = parsed.is_fragment && line.end == NodeId::ROOT;
            let line = parsed.line_at(offset);
            match unread.filter(|_| is_litter) {
                Some(text) => warnings.push(Warning::Stray {
                    line,
                    text: excerpt(text),
                }),
                None => error = Some(GameError { game, line, fault }),
            }
        }
        warnings.extend(about_start(parsed, tree.root(), chart));
        warnings.extend(state_result(parsed, tree.annotate(line.end)));

        let mut tags = other_tags(parsed, stopped_at, chart);
        let mut clock = clocks::take_control(&mut tags);
        if let Some(clock) = &mut clock {
            clocks::take_stamps(&mut tree, clock, line.end, chart);
        }
        let events = tree[line.end].depth();
        let record = Record {
            names,
            date: parsed.date(),
            clock,
            tags: tags.into(),
            id: parsed
                .tag(&["DamaId"])
                .and_then(|id| u64::from_str_radix(id, 16).ok()),
            ..Record::new(Game::from_record(tree, events))
        };
        Reading {
            record,
            error,
            warnings,
        }
    }
}

fn strays(parsed: &Parsed) -> Vec<Warning> {
    let mut main_line = parsed.line(0..parsed.items.len()).peekable();
    let is_unplayed = |item: &usize| {
        let is_in_variation = main_line.next_if_eq(item).is_none();
        match parsed.items[*item].part {
            // Words in brackets are a remark, unless one of them may be a misspelt move.
            Part::Stray => !is_in_variation || may_hold_move(parsed.written(*item)),
            Part::Doubtful(_) => true,
            _ => false,
        }
    };
    let strays = (0..parsed.items.len())
        .filter(is_unplayed)
        .map(|item| &parsed.items[item]);
    strays
        .take(MOST_WARNINGS)
        .map(|item| Warning::Stray {
            line: parsed.line_at(item.range.start),
            text: excerpt(parsed.text[item.range.clone()].trim_end()),
        })
        .collect()
}

fn may_hold_move(text: &str) -> bool {
    text.split_whitespace().any(|word| {
        word.contains(|c: char| c.is_ascii_digit()) && word.contains(['-', '–', 'x', ':'])
    })
}

/// The move text from an offset on.
fn unread_text<'a>(parsed: &Parsed<'a>, offset: usize) -> Option<&'a str> {
    let mut starts = parsed.items.iter().map(|item| item.range.start);
    let start = starts.find(|&start| start >= offset)?;
    Some(parsed.text[start..].trim_end())
}

fn about_start(parsed: &Parsed, root: &Node, chart: Chart) -> Option<Warning> {
    if root.position().occupied().is_empty() {
        return Some(Warning::EmptyBoard);
    }
    let text = parsed.tag(&["FEN"])?;
    fen::has_uncrowned_man(root.standing().rules.set, chart, text).then_some(Warning::Crowned)
}

/// Keeps the stated result, unless it only repeats the one on the board.
fn state_result(parsed: &Parsed, end: &mut Node) -> Option<Warning> {
    let stated = parsed.stated_result()?;
    let standing = *end.standing();
    let on_board = standing.outcome.map(|outcome| outcome.result());
    let is_same = on_board.is_some() && result::parse(standing.rules.set, stated) == on_board;
    end.stated_result = (!is_same || !result::is_plain(stated)).then(|| stated.into());
    (on_board.is_some() && !is_same).then(|| Warning::ResultDiffers(excerpt(stated)))
}

/// The tags with no field of their own. One at which reading stopped is kept under another name.
fn other_tags(parsed: &Parsed, stopped_at: Option<usize>, chart: Chart) -> Vec<(String, String)> {
    let mut others = Vec::new();
    for tag in &parsed.tags {
        if !tags::is_own(tag.name) {
            others.push((tags::own_name(tag.name, chart), tag.value.to_string()));
        } else if stopped_at == Some(tag.offset) {
            others.push((format!("Original{}", tag.name), tag.value.to_string()));
        }
    }
    others
}
