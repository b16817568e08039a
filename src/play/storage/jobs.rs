//! The reading and writing of games.

use std::sync::Arc;

use super::{Content, IncomingGame, SaveOrder};
use crate::{
    formats::{
        self, Contents, EntryName, Fingerprint, SaveError, Snapshot, TextFile, pdn::Reading,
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
    Entry(Box<IncomingGame>),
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

/// Opens a game of My Games.
pub struct OpenEntry {
    pub store: Arc<Store>,
    pub name: EntryName,
    pub is_for_review: bool,
}

impl Job for OpenEntry {
    type Answer = Result<Loaded, Alert>;
    const KIND: JobKind = JobKind::Loading;

    fn run(self, _: &Progress) -> Self::Answer {
        let my_games = self.store.my_games();
        match my_games.open(&self.name) {
            Ok(snapshot) => Ok(Loaded::Entry(Box::new(IncomingGame {
                is_for_review: self.is_for_review,
                ..snapshot.into()
            }))),
            Err(cause) => Err(Alert::Open {
                file: Some(my_games.path(&self.name)),
                cause,
            }),
        }
    }
}

impl Job for SaveOrder {
    /// With the fingerprint of a single game.
    type Answer = Result<Option<Fingerprint>, SaveError>;
    const KIND: JobKind = JobKind::Saving;

    fn run(self, _: &Progress) -> Self::Answer {
        let path = &self.path;
        match self.content {
            Content::Game(format, record) => {
                formats::save_as(format, path, &record, self.expected).map(Some)
            }
            Content::Games(games) => {
                formats::save_games(path, &games.texts()?, false).map(|_| None)
            }
            Content::Worksheet(sheet) => formats::save_worksheet(path, &sheet).map(|()| None),
            Content::Rendered(render) => formats::save_picture(path, &render.0()?).map(|()| None),
            Content::Picture(bytes) => formats::save_picture(path, &bytes).map(|()| None),
        }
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
