//! The storage feature's state, and what its actions do.

use std::sync::Arc;

use super::{
    AnalysisLink, Autosaver, ConfirmStart, Export, IncomingGame, ListRecent, Opener, RecentGame,
    Replacer, Saver, StorageAction,
};
use crate::{
    formats::{Snapshot, pdn, store::Store},
    game::NodeId,
    notation::fen,
    play::{
        collection::OpenCollection,
        jobs::{JobSlot, Jobs},
        modes::{Context, Modes},
        protocol::{Availability, Notice, Question, Request, only_if},
        session::Session,
    },
};

#[derive(Debug)]
pub struct Storage {
    store: Arc<Store>,
    pub opener: Opener,
    pub saver: Saver,
    pub replacer: Replacer,
    pub autosaver: Autosaver,
    /// The game that Play from Here has left.
    studied_game: Option<Box<IncomingGame>>,
    listing_recent: JobSlot<Vec<RecentGame>>,
    confirming_start: JobSlot<()>,
}

impl Storage {
    /// `stored` is the revision that the autosave already holds.
    pub fn new(store: Arc<Store>, stored: Option<u64>) -> Self {
        Self {
            opener: Opener::default(),
            saver: Saver::default(),
            listing_recent: JobSlot::default(),
            confirming_start: JobSlot::default(),
            replacer: Replacer::default(),
            autosaver: Autosaver::new(store.clone(), stored),
            studied_game: None,
            store,
        }
    }

    pub fn check(&self, action: StorageAction, modes: &Modes, session: &Session) -> Availability {
        let origin = session.document().origin();
        only_if(match action {
            StorageAction::RecentGames => true,
            StorageAction::ChooseEncoding => {
                modes.shows_game() && origin.file.is_some() && origin.encoding.is_some()
            }
            StorageAction::CopyPosition | StorageAction::ExportPng | StorageAction::ExportSvg => {
                modes.position(session).is_some()
            }
            StorageAction::BackToStudy => modes.shows_game() && self.studied_game.is_some(),
            StorageAction::PlayAgain
            | StorageAction::Save
            | StorageAction::SaveAs
            | StorageAction::AddToCollection
            | StorageAction::ExportPdn
            | StorageAction::CopyGame => modes.shows_game(),
        })
    }

    pub fn act(&mut self, action: StorageAction, modes: &Modes, context: &mut Context) {
        let session = &mut context.session;
        let (document, set) = (session.document(), modes.rules(session).set);
        let (origin, requests) = (document.origin(), &mut context.requests);
        match action {
            StorageAction::RecentGames => self
                .listing_recent
                .start(ListRecent(self.store.clone()), &mut context.jobs),
            StorageAction::ChooseEncoding => {
                if let (Some(file), Some(encoding)) = (&origin.file, origin.encoding) {
                    requests.ask(Question::WhichEncoding(file.clone(), encoding));
                }
            }
            StorageAction::PlayAgain => {
                let rematch = document.record().rematch(session.options().rules(set));
                self.replacer.replace_with(rematch.into());
            }
            StorageAction::BackToStudy => {
                if let Some(game) = &self.studied_game {
                    self.replacer.replace_with((**game).clone());
                }
            }
            // Writing it would only respell it.
            StorageAction::Save if origin.place.is_some() && origin.holds(document.game()) => {
                session.notify(Notice::NothingToSave)
            }
            StorageAction::Save => self.saver.save(document, requests),
            StorageAction::SaveAs => self.saver.choose_file(Export::Game, document, requests),
            StorageAction::AddToCollection => {
                self.saver
                    .choose_file(Export::Collection, document, requests)
            }
            StorageAction::ExportPdn => self.saver.choose_file(Export::Pdn, document, requests),
            StorageAction::ExportPng => self.saver.choose_file(Export::Png, document, requests),
            StorageAction::ExportSvg => self.saver.choose_file(Export::Svg, document, requests),
            StorageAction::CopyGame => {
                requests.push(Request::Copy(pdn::write(document.record())));
                session.notify(Notice::GameCopied);
            }
            StorageAction::CopyPosition => {
                if let Some(position) = modes.position(session) {
                    requests.push(Request::Copy(fen::write(set, &position)));
                    session.notify(Notice::PositionCopied);
                }
            }
        }
    }

    pub fn confirm_start(&mut self, jobs: &mut Jobs) {
        self.confirming_start
            .start(ConfirmStart(self.store.clone()), jobs);
    }

    pub fn receive(&mut self, collection: &mut OpenCollection, context: &mut Context) {
        if let Some(incoming) = self.opener.receive(collection, context) {
            self.replacer.replace_with(incoming);
        }
        let session = &mut context.session;
        if let Some(path) = self.saver.receive(session, &mut context.requests) {
            collection.follow_saving(&path, &mut context.jobs);
        }
        self.replacer.receive(&mut context.requests);
        self.autosaver.receive();
        self.confirming_start.take_answer();
        match self.listing_recent.take_answer() {
            Some(Ok(games)) => context.requests.push(Request::ShowRecent(games)),
            Some(Err(crash)) => session.notify(Notice::from(crash)),
            None => {}
        }
    }

    /// The game that waits for the board, once the present one is safe.
    pub fn take_incoming(&mut self, modes: &Modes, context: &mut Context) -> Option<IncomingGame> {
        let session = &mut context.session;
        // A game that is being filed must first learn its new place.
        if self.saver.is_filing() {
            return None;
        }
        let revision = session.document().revision();
        let snapshot = || Self::snapshot(modes, session);
        (self.replacer).advance(&self.store, revision, &mut context.jobs, snapshot)
    }

    /// Takes note of the game that gives way to another, and returns what is to be said of it.
    pub fn leave(
        &mut self,
        incoming: &IncomingGame,
        modes: &Modes,
        session: &Session,
    ) -> Option<Notice> {
        let left = Self::snapshot(modes, session);
        if incoming.analysis_link == Some(AnalysisLink::PlayedOn) {
            let analysis_link = Some(match modes.hides_solution() {
                true => AnalysisLink::At(NodeId::ROOT),
                false => AnalysisLink::Again(session.shown_node()),
            });
            self.studied_game.get_or_insert_with(|| {
                Box::new(IncomingGame {
                    analysis_link,
                    ..left.into()
                })
            });
            return None;
        }
        self.studied_game = None;
        (left.origin.place.is_some() && !left.is_saved()).then_some(Notice::ChangesAreRecent)
    }

    pub fn advance(&mut self, modes: &Modes, context: &mut Context) {
        let (session, now) = (&context.session, context.environment.now());
        let (revision, jobs) = (session.document().revision(), &mut context.jobs);
        self.saver.advance(jobs);
        let snapshot = || Self::snapshot(modes, session);
        (self.autosaver).advance(revision, modes.clock_runs(), now, jobs, snapshot);
    }

    /// What the autosave is to hold.
    pub fn snapshot(modes: &Modes, session: &Session) -> Snapshot {
        Snapshot {
            record: session.record().clone(),
            origin: session.document().origin().clone(),
            set_up: modes.set_up().cloned(),
        }
    }
}
