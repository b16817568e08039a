//! The storage feature's state, and what its actions do.

use std::sync::Arc;

use super::{
    AnalysisLink, Autosaver, ConfirmStart, Export, IncomingGame, OpenEntry, Opener, Replacer,
    Saver, StorageAction,
};
use crate::{
    formats::{EntryName, Proposition, Snapshot, pdn, store::Store},
    game::NodeId,
    notation::fen,
    play::{
        collection::OpenCollection,
        jobs::{JobSlot, Jobs},
        modes::{Context, Modes},
        print::{self, Destination},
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
    confirming_start: JobSlot<()>,
}

impl Storage {
    /// `stored` is the revision that the autosave already holds.
    pub fn new(store: Arc<Store>, stored: Option<u64>) -> Self {
        Self {
            opener: Opener::default(),
            saver: Saver::default(),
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
            StorageAction::PlayAgain if session.meeting().is_some() => {
                return only_if(modes.shows_game()).and(session.may_ask_to_play_again());
            }
            StorageAction::ChooseEncoding => {
                modes.shows_game() && origin.file.is_some() && origin.encoding.is_some()
            }
            StorageAction::CopyPosition | StorageAction::ExportPng | StorageAction::ExportSvg => {
                modes.position(session).is_some()
            }
            StorageAction::BackToStudy => modes.shows_game() && self.studied_game.is_some(),
            StorageAction::ExportPdf | StorageAction::Print => {
                modes.shows_game() && !session.record().is_untouched()
            }
            StorageAction::PlayAgain
            | StorageAction::Save
            | StorageAction::SaveAs
            | StorageAction::ExportPdn
            | StorageAction::CopyGame => modes.shows_game(),
        })
    }

    pub fn act(&mut self, action: StorageAction, modes: &Modes, context: &mut Context) {
        let session = &mut context.session;
        let (document, set) = (session.document(), modes.rules(session).set);
        let (origin, requests) = (document.origin(), &mut context.requests);
        match action {
            StorageAction::ChooseEncoding => {
                if let (Some(file), Some(encoding)) = (&origin.file, origin.encoding) {
                    requests.ask(Question::WhichEncoding(file.clone(), encoding));
                }
            }
            StorageAction::PlayAgain if document.meeting().is_some() => {
                session.ask(Proposition::PlayAgain)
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
            StorageAction::Save => self.saver.save(document, requests),
            StorageAction::SaveAs => self.saver.choose_file(Export::Game, document, requests),
            StorageAction::ExportPdn => self.saver.choose_file(Export::Pdn, document, requests),
            StorageAction::ExportPng => self.saver.choose_file(Export::Png, document, requests),
            StorageAction::ExportSvg => self.saver.choose_file(Export::Svg, document, requests),
            StorageAction::ExportPdf => {
                requests.push(print::request::of_board(session, Destination::Pdf))
            }
            StorageAction::Print => {
                requests.push(print::request::of_board(session, Destination::Printer))
            }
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
        self.saver
            .receive(&mut context.session, &mut context.requests);
        self.autosaver.receive();
        self.confirming_start.take_answer();
    }

    pub fn store(&self) -> Arc<Store> {
        self.store.clone()
    }

    pub fn open_entry(&mut self, name: EntryName, is_for_review: bool, jobs: &mut Jobs) {
        let job = OpenEntry {
            store: self.store.clone(),
            name,
            is_for_review,
        };
        self.opener.open(job, jobs);
    }

    /// The game that Back to the Studied Game would bring, which must follow what happens to its file.
    pub fn studied_game(&mut self) -> Option<&mut Snapshot> {
        self.studied_game.as_mut().map(|game| &mut game.snapshot)
    }

    /// There is no way back to a game that a person has deleted.
    pub fn forget_studied_game(&mut self, deleted: &[EntryName]) {
        let entry = |game: &IncomingGame| game.snapshot.local.entry.clone();
        (self.studied_game).take_if(|game| entry(game).is_some_and(|own| deleted.contains(&own)));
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
        // A collection shows its own changes, and a game with no file is expected nowhere else.
        let is_elsewhere = left.origin.saved_events.is_none()
            && left.origin.place.is_none()
            && (left.origin.file.is_some() || left.origin.read_only);
        (is_elsewhere && left.is_worth_keeping()).then_some(Notice::ChangesAreInMyGames)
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
            set_up: modes.set_up().cloned(),
            ..session.document().snapshot()
        }
    }
}
