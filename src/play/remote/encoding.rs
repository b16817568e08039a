//! A game's events as the protocol spells them.

use std::time::Duration;

use crate::{
    formats::Fingerprint,
    game::{Event, Game, ScriptAction},
    rules::{Color, RuleSet},
};

pub fn actions(game: &Game) -> Vec<String> {
    let set = game.first_rules().set;
    game.log().map(|event| action(event, set)).collect()
}

fn action(event: &Event, set: &RuleSet) -> String {
    match *event {
        Event::Agreement | Event::Claim(_) => "draw".into(),
        Event::Resignation(loser) => format!("resign:{}", loser.name()),
        Event::OutOfTime => "out-of-time".into(),
        // Only a file that was changed by hand has a set-up or a change of option in such a game.
        _ => event.script_action(set).unwrap_or_else(|| "?".into()),
    }
}

pub fn event(action: &str, game: &Game) -> Option<Event> {
    match action {
        "resign:white" => Some(Event::Resignation(Color::White)),
        "resign:black" => Some(Event::Resignation(Color::Black)),
        "out-of-time" => Some(Event::OutOfTime),
        _ => ScriptAction::from(action)
            .event(game.tree(), game.present())
            .ok(),
    }
}

pub fn fingerprint(actions: &[String]) -> Fingerprint {
    Fingerprint::of(actions.join(" ").as_bytes())
}

pub fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}
