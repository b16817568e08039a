//! Writing a collection's file, and then the entries of the games that it has taken.

use std::{io, ops::Range, path::PathBuf, sync::Arc};

use super::{GameSource, Listing};
use crate::{
    formats::{
        self, CollectionEdit, EntryName, Origin, Place, SaveError, Snapshot, disk, pdn,
        store::Store,
    },
    game::Game,
    play::jobs::{Job, JobKind},
    progress::Progress,
};

pub struct SaveCollection {
    pub store: Arc<Store>,
    pub path: PathBuf,
    /// With the deletions and the user's answers. The job adds the texts.
    pub edit: CollectionEdit,
    pub edited: Vec<Snapshot>,
    pub added: Option<GameSource>,
    /// What to begin with if there is no such file. With `None` there must be one.
    pub new_file: Option<Option<Arc<Listing>>>,
}

#[derive(Debug)]
pub struct SavedCollection {
    /// `None` if no game is left.
    pub listing: Option<Arc<Listing>>,
    /// In the order of the job's.
    pub edited: Vec<SavedGame>,
    pub added: Range<usize>,
}

#[derive(Debug)]
pub struct SavedGame {
    pub former_place: Option<Place>,
    pub former_entry: Option<EntryName>,
    /// It has no file if it was deleted or left out.
    pub snapshot: Snapshot,
}

impl SavedCollection {
    /// That of a game which has just been written at this index.
    pub fn origin(&self, index: Option<usize>, game: &Game) -> Origin {
        let Some((listing, index)) = self.listing.as_ref().zip(index) else {
            return Origin::default();
        };
        Origin {
            file: listing.path().cloned(),
            read_only: true,
            place: Some(listing.games.place(index)),
            fingerprint: None,
            encoding: listing.assumed_encoding(),
            saved_events: Some(game.events()),
        }
    }
}

impl Job for SaveCollection {
    type Answer = Result<SavedCollection, SaveError>;
    const KIND: JobKind = JobKind::SavingCollection;

    fn run(mut self, progress: &Progress) -> Self::Answer {
        let edit = &mut self.edit;
        let place_to_write = |game: &Snapshot| {
            game.origin
                .place
                .filter(|place| !edit.deleted.contains(place))
        };
        let places: Vec<_> = self.edited.iter().map(place_to_write).collect();
        let texts = places.iter().zip(&self.edited);
        let texts = texts.filter_map(|(place, game)| Some(((*place)?, pdn::write(&game.record))));
        edit.replaced = texts.collect();
        edit.added = self
            .added
            .map(|games| games.texts())
            .transpose()?
            .unwrap_or_default();
        if let Some(listing) = self.new_file {
            let text = listing.as_ref().map_or("", |listing| listing.games.text());
            match disk::create(&self.path, text.as_bytes()) {
                Err(cause) if cause.kind() == io::ErrorKind::AlreadyExists => {}
                created => created?,
            }
        }
        let written = formats::edit_collection(&self.path, edit)?;

        let list = |games| Arc::new(Listing::new(games, Some(written.file), progress));
        let mut saved = SavedCollection {
            listing: written.games.map(list),
            edited: Vec::new(),
            added: written.added,
        };
        let mut indices = written.replaced.into_iter();
        for (mut snapshot, place) in self.edited.into_iter().zip(places) {
            let (former_place, former_entry) =
                (snapshot.origin.place, snapshot.local.entry.clone());
            snapshot.origin =
                saved.origin(place.and_then(|_| indices.next()?), &snapshot.record.game);
            // An entry that cannot be written still counts as unsaved, and the next Save finds it saved.
            if former_entry.is_some()
                && let Ok(entry) = self.store.my_games().keep(&snapshot, None)
            {
                snapshot.local.entry = Some(entry);
            }
            saved.edited.push(SavedGame {
                former_place,
                former_entry,
                snapshot,
            });
        }
        Ok(saved)
    }
}
