//! The game that an invitation proposes. Both ends make their first record from this.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use super::ProtocolError;
use crate::{
    game::Handicap,
    play::modes::game::NewGame,
    rules::{ByColor, Color, RuleOptions, RuleSet, Rules},
};

const LONGEST_MINUTES: u16 = 600;
const LONGEST_INCREMENT: u16 = 600;

#[skip_serializing_none]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    rules: String,
    /// Those that differ from the rule set's own.
    options: BTreeMap<String, String>,
    handicap: Option<(Color, usize)>,
    /// Each side's minutes, and the increment in seconds.
    clock: Option<(ByColor<u16>, u16)>,
    pub allows_help: bool,
    /// To overlook one would make two different games.
    #[serde(flatten)]
    unknown: BTreeMap<String, serde_json::Value>,
}

impl Terms {
    pub fn of(game: &NewGame, allows_help: bool) -> Self {
        let (own, usual) = (options(game.rules), options(Rules::new(game.rules.set)));
        let unusual = own.into_iter().filter(|option| !usual.contains(option));
        Self {
            rules: game.rules.set.name.into(),
            options: unusual.map(|(key, value)| (key.into(), value)).collect(),
            handicap: game.handicap.map(|handicap| (handicap.side, handicap.men)),
            clock: (game.record().clock).map(|clock| (clock.minutes, clock.increment_seconds)),
            allows_help,
            unknown: BTreeMap::new(),
        }
    }

    /// Rules that are not known here come from a newer Dáma.
    pub fn game(&self) -> Result<NewGame, ProtocolError> {
        let set = RuleSet::named(&self.rules).map_err(|_| ProtocolError::TooNew)?;
        let (blocked, captures) = (self.option("blocked"), self.option("captures"));
        let rules = Rules::new(set).with_options(RuleOptions {
            blocked,
            captures,
            men: self.option("men"),
            priority: self.option("priority"),
        });
        let is_taken_up = |(key, value): (&String, &String)| {
            options(rules).contains(&(key.as_str(), value.clone()))
        };
        if !self.options.iter().all(is_taken_up) || !self.unknown.is_empty() {
            return Err(ProtocolError::TooNew);
        }
        let handicap = self.handicap.map(|(side, men)| Handicap { side, men });
        let weaker = handicap.map_or(Color::White, |handicap| handicap.side);
        let (minutes, increment) = self.clock.unwrap_or((ByColor::from_fn(|_| 1), 0));
        let is_sound = (Color::BOTH.iter())
            .all(|&side| (1..=LONGEST_MINUTES).contains(&minutes[side]))
            && increment <= LONGEST_INCREMENT
            && handicap.map_or(minutes.white == minutes.black, |odds| {
                odds.men <= Handicap::most_men(set)
            });
        is_sound.then_some(()).ok_or(ProtocolError::Malformed)?;
        Ok(NewGame {
            rules,
            names: ByColor::default(),
            partner: None,
            helped: None,
            handicap,
            has_clock: self.clock.is_some(),
            minutes: minutes[weaker.other()],
            handicap_minutes: minutes[weaker],
            increment,
        })
    }

    fn option<T: std::str::FromStr>(&self, key: &str) -> Option<T> {
        self.options.get(key)?.parse().ok()
    }
}

fn options(rules: Rules) -> [(&'static str, String); 4] {
    let Rules {
        set: _,
        blocked,
        captures,
        men,
        priority,
    } = rules;
    [
        ("blocked", blocked.to_string()),
        ("captures", captures.to_string()),
        ("men", men.to_string()),
        ("priority", priority.to_string()),
    ]
}
