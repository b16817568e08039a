//! Sees that the game on the board is not lost: it saves, copies, autosaves and replaces it.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{Export, Incoming, Studied, autosaver::Autosaver, replacer::Replacer, saver::Saver};
use crate::{
    formats::{Sitting, pdn, store::Store},
    game::NodeId,
    notation::fen,
    play::{
        Action, Answer, Crash, Notice, Request, Task, Work,
        activity::Activity,
        desk::Desk,
        job::written,
        outbox::Outbox,
        remark::{Availability, only_if},
    },
};

#[derive(Debug)]
pub struct Keeper {
    store: Arc<Store>,
    pub saver: Saver,
    pub replacer: Replacer,
    pub autosaver: Autosaver,
    /// The game that Play from Here has left.
    studied: Option<Box<Incoming>>,
}

impl Keeper {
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

    pub fn check(&self, action: Action, activity: &Activity, desk: &Desk) -> Availability {
        only_if(match action {
            Action::CopyPosition | Action::ExportPng | Action::ExportSvg => {
                activity.position(desk).is_some()
            }
            Action::BackToStudy => self.studied.is_some(),
            _ => true,
        })
    }

    pub fn act(
        &mut self,
        action: Action,
        activity: &Activity,
        desk: &mut Desk,
        outbox: &mut Outbox,
    ) {
        let (document, set) = (&desk.document, activity.rules(desk).set);
        let origin = document.origin();
        match action {
            Action::PlayAgain => {
                let rematch = document.record().rematch(desk.options.rules(set));
                self.replacer.bring(rematch.into());
            }
            Action::BackToStudy => {
                if let Some(game) = &self.studied {
                    self.replacer.bring((**game).clone());
                }
            }
            // Writing it would only respell it.
            Action::Save if origin.place.is_some() && origin.holds(document.game()) => {
                desk.notice = Some(Notice::NothingToSave)
            }
            Action::Save => self.saver.save(document, outbox),
            Action::SaveAs => self.saver.choose_file(Export::Game, document, outbox),
            Action::AddToCollection => self.saver.choose_file(Export::Collection, document, outbox),
            Action::ExportPdn => self.saver.choose_file(Export::Pdn, document, outbox),
            Action::ExportPng => self.saver.choose_file(Export::Png, document, outbox),
            Action::ExportSvg => self.saver.choose_file(Export::Svg, document, outbox),
            Action::CopyGame => {
                outbox.request(Request::Copy(pdn::write(document.record())));
                desk.notice = Some(Notice::GameCopied);
            }
            Action::CopyPosition => {
                if let Some(position) = activity.position(desk) {
                    outbox.request(Request::Copy(fen::write(set, &position)));
                    desk.notice = Some(Notice::PositionCopied);
                }
            }
            _ => {}
        }
    }

    pub fn confirm_start(&self, outbox: &mut Outbox) {
        outbox.start(Task::Housekeeping, Work::ConfirmStart(self.store.clone()));
    }

    /// Returns the collection that has been written, if it was one.
    pub fn receive(
        &mut self,
        task: Task,
        result: Result<Answer, Crash>,
        desk: &mut Desk,
        outbox: &mut Outbox,
    ) -> Option<PathBuf> {
        match task {
            Task::Saving => return self.saver.receive(result, desk, outbox),
            Task::BackingUp => self.replacer.receive(written(result).err(), outbox),
            Task::Autosaving => self.autosaver.receive(written(result).err()),
            _ => {}
        }
        None
    }

    /// The game that waits for the board, once the present one is safe.
    pub fn take_incoming(
        &mut self,
        activity: &Activity,
        desk: &Desk,
        outbox: &mut Outbox,
    ) -> Option<Incoming> {
        // A game that is being filed must first learn its new place.
        if self.saver.is_filing() {
            return None;
        }
        self.replacer.settle(desk.document.revision(), outbox, || {
            Self::sitting(activity, desk)
        })
    }

    /// Takes note of the game that gives way to another, and returns what is to be said of it.
    pub fn leave(
        &mut self,
        incoming: &Incoming,
        activity: &Activity,
        desk: &Desk,
    ) -> Option<Notice> {
        let left = Self::sitting(activity, desk);
        if incoming.studied == Some(Studied::PlayedOn) {
            let studied = Some(match desk.hides_solution {
                true => Studied::At(NodeId::ROOT),
                false => Studied::Again(desk.shown_node()),
            });
            self.studied.get_or_insert_with(|| {
                Box::new(Incoming {
                    studied,
                    ..left.into()
                })
            });
            return None;
        }
        self.studied = None;
        (left.origin.place.is_some() && !left.is_saved()).then_some(Notice::ChangesAreRecent)
    }

    pub fn settle(&mut self, activity: &Activity, desk: &Desk, now: Duration, outbox: &mut Outbox) {
        let (revision, clock_runs) = (desk.document.revision(), activity.clock_runs());
        self.autosaver
            .settle(revision, clock_runs, now, outbox, || {
                Self::sitting(activity, desk)
            });
    }

    /// What the autosave is to hold.
    pub fn sitting(activity: &Activity, desk: &Desk) -> Sitting {
        Sitting {
            record: desk.document.record().clone(),
            origin: desk.document.origin().clone(),
            set_up: activity.stored(),
        }
    }
}
