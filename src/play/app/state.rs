//! The parts of the app, and how they go over together from one game to another.

use std::{path::PathBuf, sync::Arc, time::Duration};

use super::Start;
use crate::{
    engine::Engine,
    formats::{Snapshot, store::Store},
    play::{
        collection::Collections,
        endgames::Endgames,
        jobs::Jobs,
        learn::Learning,
        modes::{Context, Modes, analysis::AnalysisSwitches},
        protocol::{Commands, Notice, Options, Request},
        review::Advice,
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
    /// Counts what the players do, so that the same answer can be spoken again.
    pub inputs: u64,
}

impl AppState {
    pub fn new(places: Paths, start: Start, options: Options, seed: u64) -> Self {
        let Snapshot {
            record,
            origin,
            set_up,
        } = start.snapshot;
        let mut document = Document::new(record, origin);
        let stored = start.is_stored.then(|| document.revision());
        document.pause_if_running();
        let mut session = Session::new(document, options);
        session.notice = start.notice;
        session.mentions_lessons = start.is_first;
        let mut state = Self {
            context: Context {
                session,
                commands: Commands::default(),
                jobs: Jobs::default(),
                endgames: Endgames::new(places.tables),
                advice: Advice::default(),
                switches: AnalysisSwitches::default(),
                engine: Engine::on_all_cores(),
                now: Duration::ZERO,
                seed,
            },
            modes: Modes::new(set_up),
            collections: Collections::default(),
            storage: Storage::new(places.store.clone(), stored),
            scores: Scores::new(places.store.clone()),
            learning: Learning::new(places.store),
            inputs: 0,
        };
        state.begin_study(None);
        state
    }

    pub fn note_input(&mut self) {
        self.inputs += 1;
        self.context.session.notice = None;
    }

    /// Puts the game that waits on the board, once the present one is safe.
    pub fn admit_incoming(&mut self) {
        let Context {
            session,
            jobs,
            seed,
            ..
        } = &mut self.context;
        // A game must have its id before it is backed up or stored.
        self.scores.advance(&mut session.document, *seed, jobs);
        if let Some(incoming) = self.storage.take_incoming(&self.modes, session, jobs) {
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
        self.begin_study(incoming.studied);
        self.context.session.notice = changes.or(incoming.warning.map(Notice::Warning));
        self.context.commands.request(Request::FocusBoard);
        if incoming.is_new_game {
            self.context.commands.request(Request::KeepChoices);
        }
    }

    fn begin_study(&mut self, studied: Option<AnalysisLink>) {
        let is_studied = self.modes.analyse_if_listed(studied, &mut self.context);
        let origin = self.context.session.document.origin();
        if is_studied && let (Some(file), Some(place)) = (&origin.file, origin.place) {
            self.collections
                .open_collection
                .return_to(file, place.index, &mut self.context.jobs);
        }
    }
}
