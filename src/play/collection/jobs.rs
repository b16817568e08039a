//! Reading a collection, and finding positions in it.

use std::{path::PathBuf, sync::Arc};

use super::Listing;
use crate::{
    formats::{
        self, Contents, Fingerprint,
        pdn::{Occurrences, PositionIndex},
    },
    game::Standing,
    play::{
        jobs::{Job, JobKind},
        protocol::Alert,
    },
    progress::Progress,
};

/// The file that a text came from, and its state then. Pasted text has none.
pub type TextOrigin = Option<(PathBuf, Fingerprint)>;

/// A text that is yet to be read from its file, or is at hand.
pub enum TextSource {
    File(PathBuf),
    Text(String, TextOrigin),
}

impl TextSource {
    pub fn read(self) -> Result<(String, TextOrigin), Alert> {
        match self {
            Self::Text(text, origin) => Ok((text, origin)),
            Self::File(path) => match formats::read_noting_state(&path) {
                Ok((text, fingerprint)) => Ok((text, Some((path, fingerprint)))),
                Err(cause) => Err(Alert::Open {
                    file: Some(path),
                    cause,
                }),
            },
        }
    }
}

pub fn parse_games(
    text: String,
    origin: &TextOrigin,
    progress: &Progress,
) -> Result<Contents, Alert> {
    formats::parse(text, progress).map_err(|cause| Alert::Open {
        file: origin.as_ref().map(|(path, _)| path.clone()),
        cause,
    })
}

pub struct ListGames(pub TextSource);

impl Job for ListGames {
    /// `None` if the file is no longer PDN.
    type Answer = Result<Option<Listing>, Alert>;
    const KIND: JobKind = JobKind::ReadingCollection;

    fn run(self, progress: &Progress) -> Self::Answer {
        let (text, origin) = self.0.read()?;
        Ok(match parse_games(text, &origin, progress)? {
            Contents::Collection(games) => Some(Listing::new(*games, origin, progress)),
            Contents::Game(_) => None,
        })
    }
}

pub struct IndexPositions(pub Arc<Listing>);

impl Job for IndexPositions {
    type Answer = Option<PositionIndex>;
    const KIND: JobKind = JobKind::Indexing;

    fn run(self, progress: &Progress) -> Option<PositionIndex> {
        PositionIndex::of(&self.0.games, progress)
    }
}

pub struct LookUpPosition(pub Arc<PositionIndex>, pub Standing);

impl Job for LookUpPosition {
    type Answer = Occurrences;
    const KIND: JobKind = JobKind::LookingUp;

    fn run(self, _: &Progress) -> Occurrences {
        self.0.look_up(&self.1)
    }
}
