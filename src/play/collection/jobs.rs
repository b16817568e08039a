//! Reading a collection, finding positions in it, and keeping its unsaved changes.

use std::{path::PathBuf, sync::Arc};

use encoding_rs::Encoding;

use super::Listing;
use crate::{
    formats::{
        self, Contents, Decoding, Origin, SaveError, Snapshot, TextFile,
        pdn::{Occurrences, PositionIndex},
        store::{DeletionChange, Deletions, Store, Updated},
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

/// Lists a collection's file again, if another program has changed it.
pub struct RereadGames(pub Arc<Listing>);

impl Job for RereadGames {
    type Answer = Option<Listing>;
    const KIND: JobKind = JobKind::RereadingCollection;

    /// A file that cannot be read stays listed as it was, and Save then says what is wrong.
    fn run(self, progress: &Progress) -> Self::Answer {
        let known = self.0.file.as_ref()?;
        let source = TextSource::File(known.path.clone(), known.assumed_encoding());
        let (text, file) = source.read().ok()?;
        let file = file.filter(|file| file.fingerprint != known.fingerprint)?;
        ListGames(TextSource::Text(text, Some(file)))
            .run(progress)
            .ok()?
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

/// With the games that the filter lets through.
pub struct LookUpPosition(
    pub Arc<PositionIndex>,
    pub Standing,
    pub Option<Arc<[bool]>>,
);

impl Job for LookUpPosition {
    type Answer = Occurrences;
    const KIND: JobKind = JobKind::LookingUpPosition;

    fn run(self, _: &Progress) -> Occurrences {
        self.0.look_up(&self.1, self.2.as_deref())
    }
}

/// Finds the unsaved edits in My Games. Those that belong to this listing get its path.
pub struct FindEdits(pub Arc<Store>, pub Option<Arc<Listing>>);

impl Job for FindEdits {
    type Answer = Vec<Snapshot>;
    const KIND: JobKind = JobKind::FindingEdits;

    fn run(self, _: &Progress) -> Vec<Snapshot> {
        let mut edits = self.0.my_games().unsaved_edits();
        let Some((listing, path)) = (self.1.as_ref()).and_then(|own| Some((own, own.path()?)))
        else {
            return edits;
        };
        let real = path.canonicalize().ok();
        for Snapshot { origin, .. } in &mut edits {
            // A file that was moved, or that a sandbox shows under a new path, is known by its games.
            let belongs = match origin
                .file
                .as_ref()
                .and_then(|file| file.canonicalize().ok())
            {
                None => origin
                    .place
                    .and_then(|place| listing.locate(place))
                    .is_some(),
                own => own == real,
            };
            if belongs {
                origin.file = Some(path.clone());
            }
        }
        edits
    }
}

pub struct DiscardEdits(pub Arc<Store>, pub Vec<Snapshot>);

impl Job for DiscardEdits {
    type Answer = Result<(), SaveError>;
    const KIND: JobKind = JobKind::DeletingGames;

    fn run(self, _: &Progress) -> Self::Answer {
        for mut edit in self.1 {
            let game = &edit.record.game;
            // A game that was played here stays in My Games.
            if edit.record.id.is_some() || game.events() > game.recorded() && !game.is_record() {
                edit.origin = Origin::default();
                self.0.my_games().keep(&edit, None)?;
            } else if let Some(name) = &edit.local.entry {
                self.0.my_games().delete(name)?;
            }
        }
        Ok(())
    }
}

pub struct UpdateDeletions(pub Arc<Store>, pub Vec<DeletionChange>);

impl Job for UpdateDeletions {
    type Answer = Result<Updated<Deletions>, SaveError>;
    const KIND: JobKind = JobKind::StoringDeletions;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.update(&self.1)
    }
}
