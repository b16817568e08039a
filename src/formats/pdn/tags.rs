//! The tags that say what is played, and from where.

use std::str::FromStr;

use super::{Fault, syntax::Parsed};
use crate::{
    notation::{Strictness, excerpt, fen},
    rules::{Position, RULE_SETS, RuleSet, Rules, UnknownValue},
};

/// The tags that a record keeps in fields of its own.
const OWN_TAGS: [&str; 10] = [
    "White",
    "Black",
    "Date",
    "Result",
    "GameType",
    "FEN",
    "DamaRules",
    "DamaBlocked",
    "DamaCaptures",
    "DamaMen",
];

pub fn is_own(name: &str) -> bool {
    OWN_TAGS.iter().any(|own| own.eq_ignore_ascii_case(name))
}

/// A fault, and its offset in the game's text.
pub type Located = (usize, Fault);

/// The rules that the tags state, if they state any.
pub fn stated_rules(game: &Parsed) -> Result<Option<Rules>, Located> {
    let game_type = game.find_tag(&["GameType"]);
    let variant = game.tag(&["Variant"]).filter(|_| game_type.is_none());
    let name = game.tag(&["DamaRules"]).or(variant);
    let set = match (name.and_then(|name| RuleSet::named(name).ok()), game_type) {
        (Some(set), _) => set,
        (None, None) => return Ok(None),
        (None, Some(tag)) => set_of_type(&tag.value)
            .ok_or_else(|| (tag.offset, Fault::GameType(excerpt(&tag.value))))?,
    };
    Ok(Some(Rules::new(set).with_options(
        option(game, "DamaBlocked")?,
        option(game, "DamaCaptures")?,
        option(game, "DamaMen")?,
    )))
}

fn set_of_type(game_type: &str) -> Option<&'static RuleSet> {
    fn number(game_type: &str) -> Option<&str> {
        game_type.split(',').next().map(str::trim)
    }
    let mut owners = RULE_SETS.into_iter().filter(|set| set.written_as.is_none());
    owners
        .find(|set| number(set.game_type) == number(game_type))
        .or_else(|| RuleSet::named(game_type.trim()).ok())
}

fn option<T: FromStr<Err = UnknownValue>>(game: &Parsed, name: &str) -> Result<Option<T>, Located> {
    let Some(tag) = game.find_tag(&[name]) else {
        return Ok(None);
    };
    match excerpt(&tag.value).parse() {
        Ok(value) => Ok(Some(value)),
        Err(cause) => Err((tag.offset, Fault::Option(cause))),
    }
}

pub fn start(game: &Parsed, rules: &Rules) -> Result<Position, Located> {
    let Some(tag) = game.find_tag(&["FEN"]) else {
        return Ok(rules.start());
    };
    let position = fen::parse(rules.set, &tag.value, Strictness::Forgiving)
        .map_err(|cause| (tag.offset, cause.into()))?;
    if !tag.value.trim_start().starts_with('?') {
        return Ok(position);
    }
    // With `?` for the side to move, the first move tells.
    let mover = game
        .first_move()
        .and_then(|text| {
            rules
                .set
                .square_named(text.squares[0], Strictness::AnyNames)
        })
        .and_then(|square| position.piece_at(square));
    Ok(mover.map_or(position, |piece| position.with_turn(piece.color)))
}
