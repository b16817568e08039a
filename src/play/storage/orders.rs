//! The data of jobs and questions about files. Each holds all that its answer will need, because
//! the board may have changed by then.

use std::{fmt, path::PathBuf, sync::Arc};

use crate::{
    formats::{Expected, Format, SaveError, Snapshot, worksheet::Worksheet},
    game::{NodeId, Record},
    play::{
        collection::{GameSource, ListedGame},
        protocol::Notice,
        session::ContentVersion,
    },
};

/// A game on its way to the board.
#[derive(Clone, Debug)]
pub struct IncomingGame {
    pub snapshot: Snapshot,
    /// What is to be said of its file.
    pub notice: Option<Notice>,
    /// It comes from New Game, whose choices are remembered once it starts.
    pub is_new_game: bool,
    /// The collection may hold a later version of it by the time that it gets to the board.
    pub listed: Option<ListedGame>,
    pub is_for_review: bool,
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
            listed: None,
            is_for_review: false,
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
    /// Where a collection is saved whose file has gone.
    MovedCollection,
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

#[derive(Clone, Debug)]
pub enum Content {
    Game(Format, Box<Record>),
    Games(GameSource),
    Worksheet(Worksheet),
    Picture(Vec<u8>),
    Rendered(Renderer),
}

/// Makes the bytes of a file that only the window can draw, and that may take seconds.
#[derive(Clone)]
pub struct Renderer(pub Arc<dyn Fn() -> Result<Vec<u8>, SaveError> + Send + Sync>);

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Renderer")
    }
}
