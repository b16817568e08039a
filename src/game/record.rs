//! A game with everything that is stored beside it.

use serde::{Deserialize, Serialize};

use super::{Clock, Game};
use crate::rules::Color;

#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub game: Game,
    /// White's and Black's; empty if unknown.
    pub names: [String; 2],
    /// `2026-12-25`, or whatever a foreign file said.
    pub date: String,
    pub clock: Option<Clock>,
    pub partner: Option<Partner>,
    /// The result that a foreign file gave, as written, where its moves do not end the game.
    pub stated_result: Option<String>,
    /// PDN tags that have no field of their own, in their order.
    pub tags: Vec<(String, String)>,
}

/// The side that the computer plays, and how well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Partner {
    pub side: Color,
    pub level: u8,
}

impl Record {
    pub fn new(game: Game) -> Self {
        Self {
            game,
            names: Default::default(),
            date: String::new(),
            clock: None,
            partner: None,
            stated_result: None,
            tags: Vec::new(),
        }
    }

    pub fn dated_today(game: Game) -> Self {
        Self {
            date: today(),
            ..Self::new(game)
        }
    }

    pub fn name(&self, color: Color) -> &str {
        &self.names[color.index()]
    }

    /// The usual start with nothing played or noted, which is not worth keeping.
    pub fn is_untouched(&self) -> bool {
        let game = &self.game;
        !game.can_undo() && *game.start() == game.rules().start() && game.preface.is_empty()
    }
}

pub fn today() -> String {
    chrono::Local::now().date_naive().to_string()
}
