//! Writing, listing and deleting the entries of My Games.

use std::sync::Arc;

use super::MyGamesList;
use crate::{
    formats::{
        EntryName, SaveError, Snapshot,
        store::{DeletedGame, Store},
    },
    play::jobs::{Job, JobKind},
    progress::Progress,
};

pub struct KeepGame {
    pub store: Arc<Store>,
    pub snapshot: Snapshot,
    pub as_opened: Option<Snapshot>,
}

impl Job for KeepGame {
    /// The game with its entry.
    type Answer = Result<Snapshot, SaveError>;
    const KIND: JobKind = JobKind::KeepingGame;

    fn run(mut self, _: &Progress) -> Self::Answer {
        let entry = (self.store.my_games()).keep(&self.snapshot, self.as_opened.as_ref())?;
        self.snapshot.local.entry = Some(entry);
        Ok(self.snapshot)
    }
}

pub struct ListMyGames(pub Arc<Store>);

impl Job for ListMyGames {
    type Answer = MyGamesList;
    const KIND: JobKind = JobKind::ListingMyGames;

    fn run(self, _: &Progress) -> MyGamesList {
        MyGamesList::new(self.0.my_games().list())
    }
}

/// The games that Undo can bring back, and why the job did not get through all.
type Undoable = (Vec<DeletedGame>, Option<SaveError>);

pub struct DeleteGames(pub Arc<Store>, pub Vec<EntryName>);

impl Job for DeleteGames {
    type Answer = Undoable;
    const KIND: JobKind = JobKind::DeletingGames;

    fn run(self, _: &Progress) -> Undoable {
        let (mut deleted, mut fault) = (Vec::new(), None);
        for name in &self.1 {
            match self.0.my_games().delete(name) {
                Ok(game) => deleted.extend(game),
                Err(cause) => fault = Some(cause.into()),
            }
        }
        (deleted, fault)
    }
}

pub struct UndeleteGames(pub Arc<Store>, pub Vec<DeletedGame>);

impl Job for UndeleteGames {
    type Answer = Undoable;
    const KIND: JobKind = JobKind::DeletingGames;

    fn run(mut self, _: &Progress) -> Undoable {
        let mut fault = None;
        self.1.retain(|game| {
            let written = self.0.my_games().undelete(game);
            written.map_err(|cause| fault = Some(cause.into())).is_err()
        });
        (self.1, fault)
    }
}
