//! Makes a record of a game's text, under one rule set.

use super::{
    Annotator, Fault, GameError, Reading, Warning,
    line::{self, Kind, Line},
    result,
    spelling::one_line,
    syntax::{Parsed, Part},
    tags::{self, Located},
};
use crate::{
    game::{Game, Node, NodeId, Note, Record, Tree},
    notation::{excerpt, fen},
    rules::Rules,
};

const MOST_STRAY_WARNINGS: usize = 10;

/// A game whose main line has been played. Its notes wait until its rule set is certain.
pub struct Replayed {
    tree: Tree,
    line: Line,
    pub fault: Option<Located>,
}

pub fn replay(parsed: &Parsed, rules: Rules) -> Replayed {
    if let Some(limit) = parsed.limit {
        return Replayed::refused(rules, (0, Fault::OverLimit(limit)));
    }
    let mut tree = match tags::start(parsed, &rules) {
        Ok(position) => Tree::new(rules, position),
        Err(fault) => return Replayed::refused(rules, fault),
    };
    tree.reserve(parsed.items.len());
    let mut line = line::play(
        parsed,
        0..parsed.items.len(),
        &mut tree,
        NodeId::ROOT,
        Kind::Main,
    );
    let fault = line
        .stop
        .take()
        .map(|(item, fault)| (parsed.items[item].range.start, fault));
    Replayed { tree, line, fault }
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
            fault: Some(fault),
        }
    }

    pub fn end(&self) -> &Node {
        &self.tree[self.line.end]
    }

    pub fn into_reading(
        self,
        parsed: &Parsed,
        number: usize,
        about_rules: Option<Warning>,
    ) -> Reading {
        let Self {
            mut tree,
            line,
            fault,
        } = self;
        let mut warnings = strays(parsed);
        warnings.extend(about_rules);
        let mut annotator = Annotator::new(&mut tree, line.end);
        annotator.main_line(parsed, &line);
        warnings.append(&mut annotator.warnings);

        let stopped_at = fault.as_ref().map(|(offset, _)| *offset);
        let mut error = None;
        if let Some((offset, fault)) = fault {
            // What could not be played is still kept, so that converting loses nothing.
            let unread = unread_text(parsed, offset);
            let notes = &mut tree.annotate(line.end).notes;
            notes.extend(unread.map(|text| Note::Comment(one_line(text))));
            let is_litter = parsed.is_fragment && line.end == NodeId::ROOT;
            let line = parsed.line_at(offset);
            match unread.filter(|_| is_litter) {
                Some(text) => warnings.push(Warning::Stray {
                    line,
                    text: excerpt(text),
                }),
                None => {
                    error = Some(GameError {
                        game: number,
                        line,
                        fault,
                    })
                }
            }
        }
        warnings.extend(about_start(parsed, tree.root()));
        warnings.extend(state_result(parsed, tree.annotate(line.end)));

        let events = tree[line.end].depth();
        let record = Record {
            names: parsed.names(),
            date: parsed.date(),
            tags: other_tags(parsed, stopped_at),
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
    let strays = parsed
        .main_line()
        .filter(|item| matches!(item.part, Part::Stray));
    strays
        .take(MOST_STRAY_WARNINGS)
        .map(|item| Warning::Stray {
            line: parsed.line_at(item.range.start),
            text: excerpt(&parsed.text[item.range.clone()]),
        })
        .collect()
}

/// The move text from an offset on.
fn unread_text<'a>(parsed: &Parsed<'a>, offset: usize) -> Option<&'a str> {
    let first = parsed
        .items
        .iter()
        .find(|item| item.range.start >= offset)?;
    Some(parsed.text[first.range.start..].trim_end())
}

fn about_start(parsed: &Parsed, root: &Node) -> Option<Warning> {
    if root.position().occupied().is_empty() {
        return Some(Warning::EmptyBoard);
    }
    let text = parsed.tag(&["FEN"])?;
    fen::has_uncrowned_man(root.standing().rules.set, text).then_some(Warning::Crowned)
}

/// Keeps the stated result, unless it only repeats the one on the board.
fn state_result(parsed: &Parsed, end: &mut Node) -> Option<Warning> {
    let stated = parsed.stated_result()?;
    let standing = *end.standing();
    let on_board = standing.outcome.map(|outcome| outcome.winner);
    let is_same = on_board.is_some() && result::winner(standing.rules.set, stated) == on_board;
    end.stated_result = (!is_same).then(|| stated.into());
    (on_board.is_some() && !is_same).then(|| Warning::ResultDiffers(excerpt(stated)))
}

/// The tags with no field of their own. One at which reading stopped is kept under another name.
fn other_tags(parsed: &Parsed, stopped_at: Option<usize>) -> Vec<(String, String)> {
    let mut others = Vec::new();
    for tag in &parsed.tags {
        if !tags::is_own(tag.name) {
            others.push((tag.name.into(), tag.value.to_string()));
        } else if stopped_at == Some(tag.offset) {
            others.push((format!("Original{}", tag.name), tag.value.to_string()));
        }
    }
    others
}
