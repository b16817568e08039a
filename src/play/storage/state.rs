//! Sees that the game on the board is not lost: it saves, copies, autosaves and replaces it.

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
    studied: Option<Box<IncomingGame>>,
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
            replacer: Replacer::new(store.clone()),
            autosaver: Autosaver::new(store.clone(), stored),
            studied: None,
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
            StorageAction::BackToStudy => modes.shows_game() && self.studied.is_some(),
            StorageAction::PlayAgain
            | StorageAction::Save
            | StorageAction::SaveAs
            | StorageAction::AddToCollection
            | StorageAction::ExportPdn
            | StorageAction::CopyGame => modes.shows_game(),
        })
    }

    pub fn act(&mut self, action: StorageAction, modes: &Modes, context: &mut Context) {
        let Context {
            session,
            commands,
            jobs,
            ..
        } = context;
        let (document, set) = (session.document(), modes.rules(session).set);
        let origin = document.origin();
        match action {
            StorageAction::RecentGames => self
                .listing_recent
                .start(ListRecent(self.store.clone()), jobs),
            StorageAction::ChooseEncoding => {
                if let (Some(file), Some(encoding)) = (&origin.file, origin.encoding) {
                    commands.ask(Question::WhichEncoding(file.clone(), encoding));
                }
            }
            StorageAction::PlayAgain => {
                let rematch = document.record().rematch(session.options().rules(set));
                self.replacer.bring(rematch.into());
            }
            StorageAction::BackToStudy => {
                if let Some(game) = &self.studied {
                    self.replacer.bring((**game).clone());
                }
            }
            // Writing it would only respell it.
            StorageAction::Save if origin.place.is_some() && origin.holds(document.game()) => {
                session.notify(Notice::NothingToSave)
            }
            StorageAction::Save => self.saver.save(document, commands),
            StorageAction::SaveAs => self.saver.choose_file(Export::Game, document, commands),
            StorageAction::AddToCollection => {
                self.saver
                    .choose_file(Export::Collection, document, commands)
            }
            StorageAction::ExportPdn => self.saver.choose_file(Export::Pdn, document, commands),
            StorageAction::ExportPng => self.saver.choose_file(Export::Png, document, commands),
            StorageAction::ExportSvg => self.saver.choose_file(Export::Svg, document, commands),
            StorageAction::CopyGame => {
                commands.request(Request::Copy(pdn::write(document.record())));
                session.notify(Notice::GameCopied);
            }
            StorageAction::CopyPosition => {
                if let Some(position) = modes.position(session) {
                    commands.request(Request::Copy(fen::write(set, &position)));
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
            self.replacer.bring(incoming);
        }
        let Context {
            session,
            commands,
            jobs,
            ..
        } = context;
        if let Some(path) = self.saver.receive(session, commands) {
            collection.follow_saving(&path, jobs);
        }
        self.replacer.receive(commands);
        self.autosaver.receive();
        match self.listing_recent.take_answer() {
            Some(Ok(games)) => commands.request(Request::ShowRecent(games)),
            Some(Err(crash)) => session.notify(Notice::from(crash)),
            None => {}
        }
    }

    /// The game that waits for the board, once the present one is safe.
    pub fn take_incoming(&mut self, modes: &Modes, context: &mut Context) -> Option<IncomingGame> {
        let Context { session, jobs, .. } = context;
        // A game that is being filed must first learn its new place.
        if self.saver.is_filing() {
            return None;
        }
        self.replacer
            .advance(session.document().revision(), jobs, || {
                Self::snapshot(modes, session)
            })
    }

    /// Takes note of the game that gives way to another, and returns what is to be said of it.
    pub fn leave(
        &mut self,
        incoming: &IncomingGame,
        modes: &Modes,
        session: &Session,
    ) -> Option<Notice> {
        let left = Self::snapshot(modes, session);
        if incoming.studied == Some(AnalysisLink::PlayedOn) {
            let studied = Some(match modes.hides_solution() {
                true => AnalysisLink::At(NodeId::ROOT),
                false => AnalysisLink::Again(session.shown_node()),
            });
            self.studied.get_or_insert_with(|| {
                Box::new(IncomingGame {
                    studied,
                    ..left.into()
                })
            });
            return None;
        }
        self.studied = None;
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
