//! `{[%dama …]}`: the events that PDN has no sign for.

use crate::{
    game::{Action, Event, Game},
    notation::MoveError,
    rules::{Color, RuleSet},
};

pub fn write(set: &RuleSet, event: &Event) -> Option<String> {
    let words = match event {
        Event::Move(mv) => format!("move {}", set.write(mv)),
        Event::Huff(square) => format!("huff {}", set.name_of(*square)),
        Event::Agreement | Event::Claim(_) => format!("draw {}", event.draw_name()?),
        Event::Resignation(loser) => format!("resign {}", loser.name()),
        Event::OutOfTime => "time out".into(),
        Event::Blocked(blocked) => format!("blocked {blocked}"),
        Event::SetUp(_) => return None,
    };
    Some(format!("{{[%dama {words}]}}"))
}

/// Carries out a comment that is a command. `None` if it is not one, or not for these rules.
pub fn apply(game: &mut Game, comment: &str) -> Option<Result<(), MoveError>> {
    let words = comment.strip_prefix("[%dama ")?.strip_suffix(']')?;
    let borrows_type = game.rules().set.written_as.is_some();
    let event = match words.split_once(' ')? {
        ("move", text) if borrows_type => return Some(game.act(Action::Move(text))),
        ("huff", name) if borrows_type => return Some(game.act(Action::Huff(name))),
        ("blocked", value) if borrows_type => Event::Blocked(value.parse().ok()?),
        ("draw", word) => Event::draw_named(word)?,
        ("resign", name) => Event::Resignation(Color::BOTH.into_iter().find(|c| c.name() == name)?),
        ("time", "out") => Event::OutOfTime,
        _ => return None,
    };
    Some(game.apply(event).map_err(MoveError::from))
}
