//! What New Game says of the choices that lie folded away.

use dama::{play::NewGame, rules::Rules};
use gettextrs::gettext;
use itertools::Itertools;

use super::{by_color, rule_set, tr, unusual_options};

/// Those that are not the usual ones, or else what there is to choose.
pub fn unusual(game: &NewGame, allows_far_away_help: bool) -> String {
    let rules = game.rules;
    let (minutes, seconds) = (game.minutes, game.increment);
    // The rule on a blocked side is a preference, and is not chosen here.
    let blocked = rules.set.blocked;
    let options = unusual_options(Rules { blocked, ..rules }).join(" · ");
    let parts = [
        (rules.set != Rules::default().set).then(|| rule_set(rules.set)),
        (!options.is_empty()).then_some(options),
        (game.has_clock).then(|| tr!("Clock {minutes} min + {seconds} s", minutes, seconds)),
        game.handicap.map(|handicap| {
            let (white, black) = (
                gettext("White starts with less"),
                gettext("Black starts with less"),
            );
            by_color(handicap.side, white, black)
        }),
        (game.helped.filter(|_| game.partner.is_none())).map(|side| {
            by_color(
                side,
                gettext("Help for White only"),
                gettext("Help for Black only"),
            )
        }),
        allows_far_away_help.then(|| gettext("Hints and review are allowed")),
    ];
    Some(parts.into_iter().flatten().join(" · "))
        .filter(|words| !words.is_empty())
        .unwrap_or_else(|| gettext("Clock, handicap, other rules"))
}
