//! What New Game says of the choices that lie folded away.

use dama::{play::NewGame, rules::Rules};
use gettextrs::gettext;
use itertools::Itertools;

use super::{by_color, rule_set, tr};

/// Those that are not the usual ones, or else what there is to choose.
pub fn unusual(game: &NewGame, allows_far_away_help: bool) -> String {
    let (rules, usual) = (game.rules, Rules::new(game.rules.set));
    let (minutes, seconds) = (game.minutes, game.increment);
    let men = rules.start().side(rules.set.first).len();
    let parts = [
        (rules.set != Rules::default().set).then(|| rule_set(rules.set)),
        (rules.captures != usual.captures).then(|| gettext("Compulsory capture")),
        (rules.priority != usual.priority).then(|| gettext("The king has priority")),
        (rules.start() != usual.start()).then(|| tr!("{n} man" | "{n} men" % men)),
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
