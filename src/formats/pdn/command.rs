//! `{[%dama …]}`: what PDN has no sign for.

use super::spelling::{in_braces, one_line};
use crate::{
    game::{Event, NodeId, ScriptAction, Tree},
    notation::MoveError,
    rules::{Color, RuleSet},
};

/// Where a variation begins, where standard PDN cannot say it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Branch {
    /// In place of the event before it.
    Instead,
    /// After the event before it.
    Then,
}

/// The words of a comment that is a command.
fn words(comment: &str) -> Option<String> {
    let words = comment.trim().strip_prefix("[%dama")?.strip_suffix(']')?;
    words
        .starts_with(char::is_whitespace)
        .then(|| one_line(words))
}

/// A written command for a person to read: `huff c3`.
pub fn as_words(command: &str) -> Option<String> {
    words(command.trim_matches(['{', '}']))
}

fn command(words: &str) -> String {
    in_braces(&format!("[%dama {words}]"))
}

pub fn write_event(set: &RuleSet, event: &Event) -> Option<String> {
    Some(command(&match event {
        Event::Move(mv) => format!("move {}", set.write(mv)),
        Event::Huff(square) => format!("huff {}", set.name_of(*square)),
        Event::Agreement | Event::Claim(_) => format!("draw {}", event.draw_name()?),
        Event::Resignation(loser) => format!("resign {}", loser.name()),
        Event::OutOfTime => "time out".into(),
        Event::Blocked(blocked) => format!("blocked {blocked}"),
        Event::SetUp(_) => return None,
    }))
}

/// The event that a comment commands after a node. `None` if it names none for these rules.
pub fn read_event(tree: &Tree, after: NodeId, comment: &str) -> Option<Result<Event, MoveError>> {
    let words = words(comment)?;
    let has_options = tree[after].standing().rules.set.offers_options;
    Some(Ok(match words.split_once(' ')? {
        ("move", text) if has_options => return Some(ScriptAction::Move(text).event(tree, after)),
        ("huff", name) if has_options => return Some(ScriptAction::Huff(name).event(tree, after)),
        ("blocked", value) if has_options => Event::Blocked(value.parse().ok()?),
        ("draw", word) => Event::draw_named(word)?,
        ("resign", name) => {
            Event::Resignation(Color::BOTH.into_iter().find(|color| color.name() == name)?)
        }
        ("time", "out") => Event::OutOfTime,
        _ => return None,
    }))
}

/// The standard allows a result only at the end of the main line.
pub fn write_result(result: &str) -> String {
    command(&format!("result {}", result.replace('\0', "")))
}

pub fn read_result(comment: &str) -> Option<String> {
    words(comment)?.strip_prefix("result ").map(String::from)
}

pub fn write_branch(branch: Branch) -> String {
    command(match branch {
        Branch::Instead => "instead",
        Branch::Then => "then",
    })
}

pub fn read_branch(comment: &str) -> Option<Branch> {
    match words(comment)?.as_str() {
        "instead" => Some(Branch::Instead),
        "then" => Some(Branch::Then),
        _ => None,
    }
}
