//! The reading and writing of games.

use std::{path::PathBuf, sync::Arc};

use super::{Content, RecentGame, SaveOrder};
use crate::{
    formats::{
        self, Contents, Filing, Fingerprint, SaveError, Snapshot, TextFile, pdn::Reading,
        store::Store,
    },
    play::{
        collection::{ListedGame, Listing, TextSource, parse_games},
        jobs::{Job, JobKind},
        protocol::Alert,
    },
    progress::Progress,
    rules::Rules,
};

/// What has been opened.
#[derive(Debug)]
pub enum Loaded {
    Game(Box<Reading>, Option<TextFile>),
    Listed(Box<Reading>, ListedGame),
    /// With the whole text, if these are only its first games.
    Collection(Arc<Listing>, Option<String>),
    Recent(Box<Snapshot>, PathBuf),
}

pub struct OpenText(pub TextSource);

impl Job for OpenText {
    type Answer = Result<Loaded, Alert>;
    const KIND: JobKind = JobKind::Loading;

    fn run(self, progress: &Progress) -> Self::Answer {
        let (text, file) = self.0.read()?;
        let list = |games, file| Arc::new(Listing::new(games, file, progress));
        if file.is_some()
            && let Some(games) = formats::first_games(&text)
        {
            return Ok(Loaded::Collection(list(games, file), Some(text)));
        }
        match parse_games(text, &file, progress)? {
            Contents::Game(reading) => Ok(Loaded::Game(reading, file)),
            // A lone game needs no list.
            Contents::Collection(games) if games.count() == 1 => {
                let (listing, index, set) = (list(*games, file), 0, None);
                ListedGame {
                    listing,
                    index,
                    set,
                }
                .run(progress)
            }
            Contents::Collection(games) => Ok(Loaded::Collection(list(*games, file), None)),
        }
    }
}

impl Job for ListedGame {
    type Answer = Result<Loaded, Alert>;
    const KIND: JobKind = JobKind::Loading;

    fn run(self, _: &Progress) -> Self::Answer {
        let rules = self.set.map(Rules::new);
        let reading = self.listing.games.read(self.index, rules);
        Ok(Loaded::Listed(reading.into(), self))
    }
}

pub struct OpenRecent(pub PathBuf);

impl Job for OpenRecent {
    type Answer = Result<Loaded, Alert>;
    const KIND: JobKind = JobKind::Loading;

    fn run(self, _: &Progress) -> Self::Answer {
        match Store::read_recent(&self.0) {
            Ok(snapshot) => Ok(Loaded::Recent(snapshot.into(), self.0)),
            Err(cause) => Err(Alert::Open { file: None, cause }),
        }
    }
}

pub struct ListRecent(pub Arc<Store>);

impl Job for ListRecent {
    type Answer = Vec<RecentGame>;
    const KIND: JobKind = JobKind::ListingRecent;

    fn run(self, _: &Progress) -> Vec<RecentGame> {
        let row = |(path, snapshot): (_, Snapshot)| RecentGame::new(path, &snapshot.record);
        self.0.recent().map(row).collect()
    }
}

/// What a save has written.
#[derive(Clone, Copy, Debug)]
pub enum Written {
    Game(Fingerprint),
    InCollection(Filing),
    Picture,
}

impl Job for SaveOrder {
    type Answer = Result<Written, SaveError>;
    const KIND: JobKind = JobKind::Saving;

    fn run(self, _: &Progress) -> Self::Answer {
        let path = &self.path;
        match self.content {
            Content::Game(format, record) => {
                formats::save_as(format, path, &record, self.expected).map(Written::Game)
            }
            Content::Filed(record, filing) => {
                formats::file_game(path, &record, filing).map(Written::InCollection)
            }
            Content::Picture(bytes) => {
                formats::save_picture(path, &bytes).map(|()| Written::Picture)
            }
        }
    }
}

/// Adds a game to the recent ones, in place of the file that it came from there.
pub struct BackUp(pub Arc<Store>, pub Snapshot, pub Option<PathBuf>);

impl Job for BackUp {
    type Answer = Result<(), SaveError>;
    const KIND: JobKind = JobKind::BackingUp;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.back_up_again(&self.1, self.2.as_deref())
    }
}

pub struct Autosave(pub Arc<Store>, pub Snapshot);

impl Job for Autosave {
    type Answer = Result<(), SaveError>;
    const KIND: JobKind = JobKind::Autosaving;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.autosave(&self.1)
    }
}

/// Notes that the restored game has been shown without a crash.
pub struct ConfirmStart(pub Arc<Store>);

impl Job for ConfirmStart {
    type Answer = ();
    const KIND: JobKind = JobKind::ConfirmingStart;

    fn run(self, _: &Progress) {
        self.0.game_is_shown();
    }
}
