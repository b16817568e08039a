//! Reading a collection, and finding positions in it.

use std::{path::PathBuf, sync::Arc};

use encoding_rs::Encoding;

use super::Listing;
use crate::{
    formats::{
        self, Contents, Decoding, TextFile,
        pdn::{Occurrences, PositionIndex},
    },
    game::Standing,
    play::{
        jobs::{Job, JobKind},
        protocol::Alert,
    },
    progress::Progress,
};

pub enum TextSource {
    /// With the encoding to use if it is not Unicode. `None` leaves that to the guess.
    File(PathBuf, Option<&'static Encoding>),
    /// With the file that it came from. Pasted text has none.
    Text(String, Option<TextFile>),
}

impl TextSource {
    pub fn read(self) -> Result<(String, Option<TextFile>), Alert> {
        match self {
            Self::Text(text, file) => Ok((text, file)),
            Self::File(path, encoding) => {
                match formats::read_text(&path, Decoding::Prefer(encoding)) {
                    Ok((text, file)) => Ok((text, Some(file))),
                    Err(cause) => Err(Alert::Open {
                        file: Some(path),
                        cause,
                    }),
                }
            }
        }
    }
}

pub fn parse_games(
    text: String,
    file: &Option<TextFile>,
    progress: &Progress,
) -> Result<Contents, Alert> {
    formats::parse(text, progress).map_err(|cause| Alert::Open {
        file: file.as_ref().map(|file| file.path.clone()),
        cause,
    })
}

pub struct ListGames(pub TextSource);

impl Job for ListGames {
    /// `None` if the file is no longer PDN.
    type Answer = Result<Option<Listing>, Alert>;
    const KIND: JobKind = JobKind::ReadingCollection;

    fn run(self, progress: &Progress) -> Self::Answer {
        let (text, file) = self.0.read()?;
        Ok(match parse_games(text, &file, progress)? {
            Contents::Collection(games) => Some(Listing::new(*games, file, progress)),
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
    const KIND: JobKind = JobKind::LookingUpPosition;

    fn run(self, _: &Progress) -> Occurrences {
        self.0.look_up(&self.1)
    }
}
