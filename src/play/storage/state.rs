//! Sees that the game on the board is not lost: it saves, copies, autosaves and replaces it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{AnalysisLink, Autosaver, Export, IncomingGame, Replacer, Saver};
use crate::{
    formats::{Snapshot, pdn, store::Store},
    game::NodeId,
    notation::fen,
    play::{
        jobs::{Answer, Crash, JobKind, Outbox, Work, written},
        modes::Modes,
        protocol::{Action, Availability, Notice, Request, only_if},
        session::Session,
    },
};

#[derive(Debug)]
pub struct Storage {
    store: Arc<Store>,
    pub saver: Saver,
    pub replacer: Replacer,
    pub autosaver: Autosaver,
    /// The game that Play from Here has left.
    studied: Option<Box<IncomingGame>>,
}

impl Storage {
    /// `stored` is the revision that the autosave already holds.
    pub fn new(store: Arc<Store>, stored: Option<u64>) -> Self {
        Self {
            saver: Saver::default(),
            replacer: Replacer::new(store.clone()),
            autosaver: Autosaver::new(store.clone(), stored),
            studied: None,
            store,
        }
    }

    pub fn check(&self, action: Action, mode: &Modes, session: &Session) -> Availability {
        only_if(match action {
            Action::CopyPosition | Action::ExportPng | Action::ExportSvg => {
                mode.position(session).is_some()
            }
            Action::BackToStudy => self.studied.is_some(),
            _ => true,
        })
    }

    pub fn act(
        &mut self,
        action: Action,
        mode: &Modes,
        session: &mut Session,
        outbox: &mut Outbox,
    ) {
        let (document, set) = (&session.document, mode.rules(session).set);
        let origin = document.origin();
        match action {
            Action::PlayAgain => {
                let rematch = document.record().rematch(session.options.rules(set));
                self.replacer.bring(rematch.into());
            }
            Action::BackToStudy => {
                if let Some(game) = &self.studied {
                    self.replacer.bring((**game).clone());
                }
            }
            // Writing it would only respell it.
            Action::Save if origin.place.is_some() && origin.holds(document.game()) => {
                session.notice = Some(Notice::NothingToSave)
            }
            Action::Save => self.saver.save(document, outbox),
            Action::SaveAs => self.saver.choose_file(Export::Game, document, outbox),
            Action::AddToCollection => self.saver.choose_file(Export::Collection, document, outbox),
            Action::ExportPdn => self.saver.choose_file(Export::Pdn, document, outbox),
            Action::ExportPng => self.saver.choose_file(Export::Png, document, outbox),
            Action::ExportSvg => self.saver.choose_file(Export::Svg, document, outbox),
            Action::CopyGame => {
                outbox.request(Request::Copy(pdn::write(document.record())));
                session.notice = Some(Notice::GameCopied);
            }
            Action::CopyPosition => {
                if let Some(position) = mode.position(session) {
                    outbox.request(Request::Copy(fen::write(set, &position)));
                    session.notice = Some(Notice::PositionCopied);
                }
            }
            _ => {}
        }
    }

    pub fn confirm_start(&self, outbox: &mut Outbox) {
        outbox.start(
            JobKind::Housekeeping,
            Work::ConfirmStart(self.store.clone()),
        );
    }

    /// Returns the collection that has been written, if it was one.
    pub fn receive(
        &mut self,
        task: JobKind,
        result: Result<Answer, Crash>,
        session: &mut Session,
        outbox: &mut Outbox,
    ) -> Option<PathBuf> {
        match task {
            JobKind::Saving => return self.saver.receive(result, session, outbox),
            JobKind::BackingUp => self.replacer.receive(written(result).err(), outbox),
            JobKind::Autosaving => self.autosaver.receive(written(result).err()),
            _ => {}
        }
        None
    }

    /// The game that waits for the board, once the present one is safe.
    pub fn take_incoming(
        &mut self,
        mode: &Modes,
        session: &Session,
        outbox: &mut Outbox,
    ) -> Option<IncomingGame> {
        // A game that is being filed must first learn its new place.
        if self.saver.is_filing() {
            return None;
        }
        self.replacer
            .settle(session.document.revision(), outbox, || {
                Self::snapshot(mode, session)
            })
    }

    /// Takes note of the game that gives way to another, and returns what is to be said of it.
    pub fn leave(
        &mut self,
        incoming: &IncomingGame,
        mode: &Modes,
        session: &Session,
    ) -> Option<Notice> {
        let left = Self::snapshot(mode, session);
        if incoming.studied == Some(AnalysisLink::PlayedOn) {
            let studied = Some(match session.hides_solution {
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

    pub fn settle(&mut self, mode: &Modes, session: &Session, now: Duration, outbox: &mut Outbox) {
        let (revision, clock_runs) = (session.document.revision(), mode.clock_runs());
        self.autosaver
            .settle(revision, clock_runs, now, outbox, || {
                Self::snapshot(mode, session)
            });
    }

    /// What the autosave is to hold.
    pub fn snapshot(mode: &Modes, session: &Session) -> Snapshot {
        Snapshot {
            record: session.document.record().clone(),
            origin: session.document.origin().clone(),
            set_up: mode.stored(),
        }
    }
}
