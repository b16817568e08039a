//! The data of jobs and questions about files. Each holds all that its answer will need, because
//! the board may have changed by then.

use std::path::PathBuf;

use crate::{
    formats::{Expected, Filing, Format, Snapshot},
    game::{NodeId, Record, Standing},
    play::{
        protocol::Notice,
        session::{ContentVersion, Name},
    },
    rules::ByColor,
};

/// A game on its way to the board.
#[derive(Clone, Debug)]
pub struct IncomingGame {
    pub snapshot: Snapshot,
    /// What is to be said of its file.
    pub notice: Option<Notice>,
    /// It comes from New Game, whose choices are remembered once it starts.
    pub is_new_game: bool,
    /// Its file among the recent games.
    pub backup: Option<PathBuf>,
    pub analysis_link: Option<AnalysisLink>,
}

/// What a game has to do with the analysis board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AnalysisLink {
    /// It opens there, at this node.
    At(NodeId),
    /// It was there before, with its solution in sight.
    Again(NodeId),
    /// It is played on from the game that it replaces, to which there is a way back.
    PlayedOn,
}

impl<T: Into<Snapshot>> From<T> for IncomingGame {
    fn from(snapshot: T) -> Self {
        Self {
            snapshot: snapshot.into(),
            notice: None,
            is_new_game: false,
            backup: None,
            analysis_link: None,
        }
    }
}

/// What a file chooser is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    /// Save As: the file becomes the game's own.
    Game,
    Pdn,
    /// The game is added to a file that is there already.
    Collection,
    Png,
    Svg,
}

#[derive(Clone, Debug)]
pub struct SaveOrder {
    pub path: PathBuf,
    pub content: Content,
    pub expected: Expected,
    /// Set if the file is to be the game's own.
    pub(in crate::play) version: Option<ContentVersion>,
}

impl SaveOrder {
    /// Lets it overwrite a file that has changed, or convert a collection to UTF-8.
    pub(super) fn insist(&mut self) {
        self.expected = Expected::Anything;
        if let Content::Filed(_, filing) = &mut self.content {
            filing.converts = true;
        }
    }
}

#[derive(Clone, Debug)]
pub enum Content {
    Game(Format, Box<Record>),
    /// Into a collection.
    Filed(Box<Record>, Filing),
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
