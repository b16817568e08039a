//! What travels with a job or a question about files. It holds all that its answer will need, so
//! that nothing goes wrong if the board has changed by then.

use std::path::PathBuf;

use crate::{
    formats::{Expected, Format, Sitting, pdn::Warning},
    game::{Record, Standing},
    play::{Name, document::Edition},
    rules::ByColor,
};

/// A game on its way to the board.
#[derive(Clone, Debug)]
pub struct Incoming {
    pub sitting: Sitting,
    pub warning: Option<Warning>,
    /// It comes from New Game, whose choices are remembered once it starts.
    pub is_chosen: bool,
    /// Its file among the recent games.
    pub backup: Option<PathBuf>,
}

impl<T: Into<Sitting>> From<T> for Incoming {
    fn from(sitting: T) -> Self {
        Self {
            sitting: sitting.into(),
            warning: None,
            is_chosen: false,
            backup: None,
        }
    }
}

/// What a file chooser is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// Save As: the file becomes the game's own.
    Game,
    Pdn,
    Png,
    Svg,
}

#[derive(Clone, Debug)]
pub struct SaveOrder {
    pub path: PathBuf,
    pub content: Content,
    pub expected: Expected,
    /// Set if the file is to be the game's own.
    pub(in crate::play) edition: Option<Edition>,
}

#[derive(Clone, Debug)]
pub enum Content {
    Game(Format, Box<Record>),
    Picture(Vec<u8>),
}

/// A row of Recent Games.
#[derive(Clone, Debug)]
pub struct RecentGame {
    pub path: PathBuf,
    pub names: ByColor<Name>,
    pub date: String,
    pub standing: Standing,
    pub turns: usize,
}

impl RecentGame {
    pub(in crate::play) fn new(path: PathBuf, record: &Record) -> Self {
        Self {
            path,
            names: ByColor::from_fn(|color| Name::of(color, record)),
            date: record.date.clone(),
            standing: *record.game.standing(),
            turns: record.game.turns(),
        }
    }
}
