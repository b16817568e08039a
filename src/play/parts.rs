//! The parts of the app, and how they go over together from one game to another.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::{
    Incoming, Notice, Options, Request, Studied,
    activity::{Activity, Context, switch},
    desk::Desk,
    document::Document,
    endgames::Endgames,
    files::{Keeper, Library},
    learning::Tutor,
    outbox::Outbox,
    scorekeeper::Scorekeeper,
    start::Start,
};
use crate::formats::{Sitting, store::Store};

/// Where the app's jobs keep things.
#[derive(Clone, Debug)]
pub struct Places {
    pub store: Arc<Store>,
    pub tables: Option<PathBuf>,
}

#[derive(Debug)]
pub struct Parts {
    pub desk: Desk,
    pub activity: Activity,
    pub endgames: Endgames,
    pub library: Library,
    pub keeper: Keeper,
    pub scorekeeper: Scorekeeper,
    pub tutor: Tutor,
    pub outbox: Outbox,
    pub now: Duration,
    pub seed: u64,
    /// Counts what the players do, so that the same answer can be spoken again.
    pub inputs: u64,
}

impl Parts {
    pub fn new(places: Places, start: Start, options: Options, seed: u64) -> Self {
        let Sitting {
            record,
            origin,
            set_up,
        } = start.sitting;
        let mut document = Document::new(record, origin);
        let stored = start.is_stored.then(|| document.revision());
        document.pause_if_running();
        let mut desk = Desk::new(document, options);
        desk.notice = start.notice;
        desk.mentions_lessons = start.is_first;
        let mut parts = Self {
            desk,
            activity: Activity::resume(set_up),
            endgames: Endgames::new(places.tables),
            library: Library::new(places.store.clone()),
            keeper: Keeper::new(places.store.clone(), stored),
            scorekeeper: Scorekeeper::new(places.store.clone()),
            tutor: Tutor::new(places.store),
            outbox: Outbox::default(),
            now: Duration::ZERO,
            seed,
            inputs: 0,
        };
        parts.begin_study(None);
        parts
    }

    pub fn in_activity<T>(&mut self, call: impl FnOnce(&mut Activity, &mut Context) -> T) -> T {
        let mut context = Context {
            desk: &mut self.desk,
            endgames: &mut self.endgames,
            outbox: &mut self.outbox,
            now: self.now,
            seed: self.seed,
        };
        call(&mut self.activity, &mut context)
    }

    pub fn note_input(&mut self) {
        self.inputs += 1;
        self.desk.notice = None;
    }

    /// Puts the game that waits on the board, once the present one is safe.
    pub fn admit_incoming(&mut self) {
        let Self {
            desk,
            activity,
            outbox,
            ..
        } = self;
        // A game must have its id before it is backed up or stored.
        self.scorekeeper
            .settle(&mut desk.document, self.seed, outbox);
        if let Some(incoming) = self.keeper.take_incoming(activity, desk, outbox) {
            self.replace(incoming);
        }
    }

    fn replace(&mut self, incoming: Incoming) {
        let changes = self.keeper.leave(&incoming, &self.activity, &self.desk);
        let Sitting {
            record,
            origin,
            set_up,
        } = incoming.sitting;
        if incoming.is_new_game {
            self.scorekeeper.remember_names(&record);
        }
        self.library.shelf.forget_choice();
        self.desk.replace(record, origin);
        self.in_activity(|activity, context| {
            switch::to(activity, Activity::resume(set_up), context)
        });
        self.begin_study(incoming.studied);
        self.desk.notice = changes.or(incoming.warning.map(Notice::Warning));
        self.outbox.request(Request::FocusBoard);
        if incoming.is_new_game {
            self.outbox.request(Request::KeepChoices);
        }
    }

    fn begin_study(&mut self, studied: Option<Studied>) {
        let is_studied = self.in_activity(|activity, context| {
            switch::to_study_if_listed(activity, studied, context)
        });
        let origin = self.desk.document.origin();
        if is_studied && let (Some(file), Some(place)) = (&origin.file, origin.place) {
            self.library
                .shelf
                .return_to(file, place.index, &mut self.outbox);
        }
    }
}
