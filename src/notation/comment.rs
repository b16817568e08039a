//! The commands inside a comment, such as `[%clk 0:05:00]`, and those that draw on the board.

use std::{borrow::Cow, iter::from_fn};

use itertools::Itertools;

use super::SquareName;
use crate::rules::{RuleSet, Square};

/// No more are read of one position, so that no file can make the board slow.
pub const MOST_DRAWINGS: usize = 100;
const ARROWS: &str = "[%cal ";
const SQUARES: &str = "[%csl ";
/// The author wants a diagram of the position on paper, or wants none although it has drawings.
pub const DIAGRAM: &str = "[%diagram]";
pub const NO_DIAGRAM: &str = "[%diagram off]";
/// The task of a worksheet begins here.
pub const TASK: &str = "[%task]";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Ink {
    Green,
    Red,
    Yellow,
    Blue,
}

const INKS: [(Ink, char); 4] = [
    (Ink::Green, 'G'),
    (Ink::Red, 'R'),
    (Ink::Yellow, 'Y'),
    (Ink::Blue, 'B'),
];

/// An arrow, or a marked square if both ends are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Drawing {
    pub ink: Ink,
    pub from: Square,
    pub to: Square,
}

/// Each stretch of words, with the command that follows it or else an empty one.
fn parts(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    from_fn(move || {
        let command = rest
            .find("[%")
            .and_then(|start| Some(start..start + rest[start..].find(']')? + 1));
        let command = command.unwrap_or(rest.len()..rest.len());
        let part = (&rest[..command.start], &rest[command.clone()]);
        rest = &rest[command.end..];
        (command.end > 0).then_some(part)
    })
}

/// Stands between the paragraphs of a comment, in memory and in every format.
pub const PARAGRAPH_BREAK: &str = "\n\n";

/// Lets wrapped lines flow together. An empty line begins a new paragraph.
pub fn reflowed(text: &str) -> String {
    let (mut flowing, mut gap) = (String::with_capacity(text.len()), "");
    for line in text.lines() {
        if line.trim().is_empty() && !flowing.is_empty() {
            gap = PARAGRAPH_BREAK;
        }
        for word in line.split_whitespace() {
            flowing.extend([std::mem::replace(&mut gap, " "), word]);
        }
    }
    flowing
}

pub fn words(comment: &str) -> Cow<'_, str> {
    if comment.contains("[%") || comment.contains('\n') {
        reflowed(&parts(comment).map(|(words, _)| words).join(" ")).into()
    } else {
        comment.into()
    }
}

pub fn commands(comment: &str) -> impl Iterator<Item = &str> {
    parts(comment)
        .map(|(_, command)| command)
        .filter(|command| !command.is_empty())
}

/// Typed words as every format keeps them: a paragraph for each line, no braces, and no command.
pub fn storable(typed: &str) -> String {
    let lines = typed.split(['\n', '\r', '\u{2028}', '\u{2029}']);
    let mut paragraphs = lines.map(|line| line.replace(char::is_control, " "));
    reflowed(&paragraphs.join(PARAGRAPH_BREAK))
        .replace('{', "(")
        .replace('}', ")")
        .replace("[%", "[ %")
}

fn drawn_list(command: &str) -> Option<&str> {
    let list = command
        .strip_prefix(ARROWS)
        .or(command.strip_prefix(SQUARES));
    list?.strip_suffix(']')
}

pub fn is_drawing(command: &str) -> bool {
    drawn_list(command).is_some()
}

/// The comment without the commands that pass a test.
pub fn without(comment: &str, is_unwanted: fn(&str) -> bool) -> String {
    let parts = parts(comment).flat_map(|(words, command)| [words, command]);
    let kept = parts.filter(|part| !is_unwanted(part));
    reflowed(&kept.format(" ").to_string())
}

pub fn drawings(set: &RuleSet, comment: &str) -> impl Iterator<Item = Drawing> {
    let items = commands(comment)
        .filter_map(drawn_list)
        .flat_map(|list| list.split(','));
    items.filter_map(|item| drawing(set, item.trim()))
}

/// Every square takes two characters: `Gc3d4`, `R05`.
fn drawing(set: &RuleSet, item: &str) -> Option<Drawing> {
    let (ink, names) = INKS
        .iter()
        .find_map(|&(ink, letter)| Some((ink, item.strip_prefix(letter)?)))?;
    let (from, to) = match names.len() {
        1 | 2 => (names, names),
        _ => names.split_at_checked(2)?,
    };
    Some(Drawing {
        ink,
        from: set.parse_square(from)?,
        to: set.parse_square(to)?,
    })
}

pub fn write_drawings(set: &RuleSet, drawings: &[Drawing]) -> String {
    let name = |square| match set.name_of(square) {
        SquareName::Number(number) => format!("{number:02}"),
        place => place.to_string(),
    };
    let (mut squares, mut arrows) = (Vec::new(), Vec::new());
    for &Drawing { ink, from, to } in drawings {
        let (_, letter) = INKS[ink as usize];
        if from == to {
            squares.push(format!("{letter}{}", name(from)));
        } else {
            arrows.push(format!("{letter}{}{}", name(from), name(to)));
        }
    }
    let lists = [(SQUARES, squares), (ARROWS, arrows)]
        .into_iter()
        .filter(|(_, items)| !items.is_empty());
    lists
        .map(|(opening, items)| format!("{opening}{}]", items.join(",")))
        .collect()
}
