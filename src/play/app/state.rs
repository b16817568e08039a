//! The state of every feature, and putting another game on the board.

use std::{path::PathBuf, sync::Arc};

use super::Start;
use crate::{
    formats::{Snapshot, store::Store},
    play::{
        collection::Collections,
        learn::Learning,
        modes::{Context, Modes},
        protocol::{Options, Request},
        scores::Scores,
        session::{Document, Session},
        storage::{AnalysisLink, IncomingGame, Storage},
    },
};

/// Where the app's jobs keep things.
#[derive(Clone, Debug)]
pub struct Paths {
    pub store: Arc<Store>,
    pub tables: Option<PathBuf>,
}

#[derive(Debug)]
pub struct AppState {
    pub context: Context,
    pub modes: Modes,
    pub collections: Collections,
    pub storage: Storage,
    pub scores: Scores,
    pub learning: Learning,
}

impl AppState {
    pub fn new(paths: Paths, start: Start, options: Options, seed: u64) -> Self {
        let Snapshot {
            record,
            origin,
            set_up,
        } = start.snapshot;
        let mut document = Document::new(record, origin);
        let stored = start.is_stored.then(|| document.revision());
        document.pause_if_running();
        let mut session = Session::new(document, options, start.is_first);
        session.notify(start.notice);
        let mut state = Self {
            context: Context::new(session, paths.tables, seed),
            modes: Modes::new(set_up),
            collections: Collections::default(),
            storage: Storage::new(paths.store.clone(), stored),
            scores: Scores::new(paths.store.clone()),
            learning: Learning::new(paths.store),
        };
        state.open_analysis(None);
        state
    }

    /// Puts the game that waits on the board, once the present one is safe.
    pub fn replace_game_if_safe(&mut self) {
        // A game must have its id before it is backed up or stored.
        self.scores.advance(&mut self.context);
        if let Some(incoming) = self.storage.take_incoming(&self.modes, &mut self.context) {
            self.replace(incoming);
        }
    }

    fn replace(&mut self, incoming: IncomingGame) {
        let changes = self
            .storage
            .leave(&incoming, &self.modes, &self.context.session);
        let Snapshot {
            record,
            origin,
            set_up,
        } = incoming.snapshot;
        if incoming.is_new_game {
            self.scores.remember_names(&record);
        }
        self.collections.open_collection.forget_choice();
        self.context.session.replace(record, origin);
        self.modes.restart(set_up, &mut self.context);
        self.open_analysis(incoming.analysis_link);
        self.context.session.clear_notice();
        self.context.session.notify(changes.or(incoming.notice));
        self.context.requests.push(Request::FocusBoard);
        if incoming.is_new_game {
            self.context.requests.push(Request::KeepChoices);
        }
    }

    fn open_analysis(&mut self, link: Option<AnalysisLink>) {
        if self.modes.analyse_if_listed(link, &mut self.context) {
            let Context { session, jobs, .. } = &mut self.context;
            (self.collections.open_collection).return_to(session.document().origin(), jobs);
        }
    }
}
