//! The state of every feature, and putting another game on the board.

use std::{path::PathBuf, sync::Arc};

use super::Start;
use crate::{
    formats::store::Store,
    play::{
        collection::{Collections, ListedGame},
        learn::Learning,
        modes::{Context, Modes},
        my_games::MyGames,
        protocol::{Options, Request},
        remote::Remote,
        review::ReviewAction,
        scores::Scores,
        session::{Document, Session},
        storage::{AnalysisLink, IncomingGame, Storage},
        worksheet::Worksheets,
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
    pub my_games: MyGames,
    pub scores: Scores,
    pub learning: Learning,
    pub worksheets: Worksheets,
    pub remote: Remote,
}

impl AppState {
    pub fn new(paths: Paths, start: Start, options: Options, seed: u64) -> Self {
        let set_up = start.snapshot.set_up.clone();
        let mut document = Document::new(start.snapshot);
        let stored = start.is_stored.then(|| document.revision());
        document.pause_if_running();
        let mut session = Session::new(document, options, start.is_first);
        session.notify(start.notice);
        let mut state = Self {
            my_games: MyGames::new(paths.store.clone(), session.document()),
            context: Context::new(session, paths.tables, seed),
            modes: Modes::new(set_up),
            collections: Collections::new(paths.store.clone()),
            storage: Storage::new(paths.store.clone(), stored),
            scores: Scores::new(paths.store.clone()),
            worksheets: Worksheets::new(paths.store.clone()),
            remote: Remote::new(paths.store.clone()),
            learning: Learning::new(paths.store),
        };
        state.open_analysis(None);
        state
    }

    /// Starts the first that is due of the jobs that use My Games.
    pub fn store_games(&mut self) {
        let (session, jobs) = (&self.context.session, &mut self.context.jobs);
        let (revision, leaving) = (
            session.document().revision(),
            self.storage.replacer.leaving(),
        );
        let snapshot = || Storage::snapshot(&self.modes, session);
        (self.my_games.entry_writer).advance(revision, leaving, jobs, snapshot);
        self.my_games.advance(jobs);
        self.collections.store_changes(&mut self.context);
    }

    /// Puts the game that waits on the board, once the present one is safe and all is written.
    pub fn replace_game_if_safe(&mut self) {
        // A game must have its id before it is stored.
        self.scores.advance(&mut self.context);
        self.store_games();
        let context = &mut self.context;
        if self.storage.replacer.leaving().is_none()
            || context.jobs.uses_my_games()
            || self.collections.saver.has_orders()
            || context.environment.is_drafting
        {
            return;
        }
        let fault = self.my_games.entry_writer.take_fault();
        let fault = fault.filter(|_| !Storage::snapshot(&self.modes, &context.session).is_saved());
        if let Some(incoming) = self.storage.replacer.take(fault, &mut context.requests)
            && let Some(incoming) = self.latest_version(incoming)
        {
            self.replace(incoming);
        }
    }

    /// Follows the other end of a game that is played apart, which may begin the next game.
    pub fn exchange_moves(&mut self) {
        let was_leaving = self.storage.replacer.leaving().is_some();
        (self.remote).advance(
            &mut self.modes,
            &mut self.storage.replacer,
            &mut self.context,
        );
        if !was_leaving && self.storage.replacer.leaving().is_some() {
            self.replace_game_if_safe();
        }
    }

    /// Opens a game of a collection, as it has been edited if it has.
    pub fn open_listed(&mut self, game: Option<ListedGame>) {
        let Some(game) = game else { return };
        match self.collections.changes.edit_at(&game.listing, game.index) {
            Some(edited) => {
                self.storage.opener.cancel();
                self.storage.replacer.replace_with(IncomingGame {
                    listed: Some(game),
                    ..edited.into()
                });
            }
            None => self.storage.opener.open(game, &mut self.context.jobs),
        }
    }

    /// A game of a collection may have been edited, saved or discarded while it waited. Returns
    /// `None` if it has to be opened anew.
    fn latest_version(&mut self, mut incoming: IncomingGame) -> Option<IncomingGame> {
        let Some(game) = incoming.listed.take() else {
            return Some(incoming);
        };
        let open = &mut self.collections.open_collection;
        if open.has_replaced(&game.listing) {
            let bookmarked = open.bookmarked_game();
            self.open_listed(bookmarked);
            return None;
        }
        let events = open.first_shown(&game.listing, game.index);
        match self.collections.changes.edit_at(&game.listing, game.index) {
            Some(edited) => incoming = edited.into(),
            None if incoming.snapshot.local.is_changed => {
                self.open_listed(Some(game));
                return None;
            }
            None => {}
        }
        let shown = incoming.snapshot.record.game.id_after(events);
        incoming.analysis_link =
            (incoming.snapshot.set_up.is_none()).then_some(AnalysisLink::At(shown));
        Some(incoming)
    }

    fn replace(&mut self, incoming: IncomingGame) {
        let changes = self
            .storage
            .leave(&incoming, &self.modes, &self.context.session);
        let set_up = incoming.snapshot.set_up.clone();
        if incoming.is_new_game {
            self.scores.remember_names(&incoming.snapshot.record);
        }
        self.collections.open_collection.forget_choice();
        self.context.session.replace(incoming.snapshot);
        self.my_games
            .follow_new_game(self.context.session.document());
        self.modes.restart(set_up, &mut self.context);
        self.open_analysis(incoming.analysis_link);
        self.context.session.clear_notice();
        self.context.session.notify(incoming.notice.or(changes));
        self.context.requests.push(Request::FocusBoard);
        if incoming.is_new_game {
            self.context.requests.push(Request::KeepChoices);
        }
        if incoming.is_for_review {
            self.review();
        }
    }

    pub fn review(&mut self) {
        let action = ReviewAction::Review.into();
        if self.modes.check(action, &self.context).is_ok() {
            self.modes.act(action, &mut self.context);
        }
    }

    fn open_analysis(&mut self, link: Option<AnalysisLink>) {
        self.modes.analyse_if_listed(link, &mut self.context);
        let Context { session, jobs, .. } = &mut self.context;
        // The list has gone on already if another of its games is on its way.
        if !matches!(link, Some(AnalysisLink::At(_))) || !self.storage.opener.is_opening() {
            (self.collections.open_collection).return_to(session.document().origin(), jobs);
        }
    }
}
