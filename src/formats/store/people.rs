//! The names that have been used, and the running score of each pair of players.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::SharedFile;
use crate::{
    game::Record,
    rules::{ByColor, Color},
};

const MOST_NAMES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// In lower case, and empty for a person who has given none.
    Name(String),
    Level(u8),
}

impl Player {
    /// `None` if the two cannot be told apart once they change colours.
    pub fn pair(record: &Record) -> Option<ByColor<Self>> {
        let pair = ByColor::from_fn(|color| match record.partner {
            Some(partner) if partner.side == color => Self::Level(partner.level),
            _ => Self::Name(folded(&record.names[color])),
        });
        (pair.white != pair.black).then_some(pair)
    }
}

pub(super) fn folded(name: &str) -> String {
    name.trim().to_lowercase()
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Score {
    pub wins: ByColor<usize>,
    pub draws: usize,
}

#[derive(Clone, Debug)]
pub enum Change {
    Remember(String),
    /// It replaces an earlier result of the same game.
    Count {
        pair: ByColor<Player>,
        game: u64,
        winner: Option<Color>,
    },
    Reset(ByColor<Player>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct People {
    /// The latest first.
    pub names: Vec<String>,
    scores: Vec<Rivalry>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rivalry {
    players: [Player; 2],
    /// By each game's id: the winner's place in `players`, or null for a draw.
    games: BTreeMap<String, Option<usize>>,
}

impl Rivalry {
    fn is_between(&self, pair: &ByColor<Player>) -> bool {
        self.players.contains(&pair.white) && self.players.contains(&pair.black)
    }

    fn place_of(&self, player: &Player) -> Option<usize> {
        self.players.iter().position(|known| known == player)
    }
}

impl People {
    fn find(&self, pair: &ByColor<Player>) -> Option<usize> {
        self.scores.iter().position(|known| known.is_between(pair))
    }

    /// `None` until the two have finished a game.
    pub fn score(&self, pair: &ByColor<Player>) -> Option<Score> {
        let rivalry = &self.scores[self.find(pair)?];
        let count = |winner| rivalry.games.values().filter(|&&won| won == winner).count();
        Some(Score {
            wins: ByColor::from_fn(|color| count(rivalry.place_of(&pair[color]))),
            draws: count(None),
        })
    }
}

impl SharedFile for People {
    const NAME: &str = "people";
    const VERSION: u64 = 1;
    type Change = Change;

    fn apply(&mut self, change: &Change) {
        match change {
            Change::Remember(name) => {
                self.names.retain(|known| folded(known) != folded(name));
                self.names.insert(0, name.trim().into());
                self.names.truncate(MOST_NAMES);
            }
            Change::Count { pair, game, winner } => {
                let place = self.find(pair).unwrap_or_else(|| {
                    self.scores.push(Rivalry {
                        players: pair.clone().into(),
                        games: BTreeMap::new(),
                    });
                    self.scores.len() - 1
                });
                let rivalry = &mut self.scores[place];
                let winner = winner.and_then(|winner| rivalry.place_of(&pair[winner]));
                rivalry.games.insert(format!("{game:x}"), winner);
            }
            Change::Reset(pair) => self.scores.retain(|rivalry| !rivalry.is_between(pair)),
        }
    }
}
