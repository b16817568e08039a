//! Saves collections and adds games to them: one order at a time, in turn, and never cancelled.

use std::{
    collections::VecDeque,
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    Changes, CollectionOrder, GameSource, Listing, OpenCollection, Purpose, SaveCollection,
    SavedCollection, SavedGame, changes::is_edited_in,
};
use crate::{
    formats::{
        CollectionEdit, Origin, Place, SaveError, Snapshot,
        store::{DeletionChange, Store},
    },
    game::Record,
    play::{
        jobs::JobSlot,
        modes::Context,
        protocol::{Alert, Notice, Question, Request, Requests},
        session::{ContentVersion, Document},
        storage::Export,
    },
};

#[derive(Debug)]
pub struct CollectionSaver {
    store: Arc<Store>,
    orders: VecDeque<CollectionOrder>,
    running: Option<Running>,
    /// The game for which a collection is being chosen, in case another takes its place meanwhile.
    choosing_for: Option<(ContentVersion, Record)>,
    /// The collection whose file has gone, while another is being chosen.
    lost: Option<PathBuf>,
    writing: JobSlot<Result<SavedCollection, SaveError>>,
}

#[derive(Debug)]
struct Running {
    order: CollectionOrder,
    /// Set if the first of the edited games is the one on the board.
    board: Option<ContentVersion>,
    /// As they are marked.
    deleted: Vec<Place>,
}

impl CollectionSaver {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            orders: VecDeque::new(),
            running: None,
            choosing_for: None,
            lost: None,
            writing: JobSlot::default(),
        }
    }

    pub fn add(&mut self, order: CollectionOrder) {
        self.orders.push_back(order);
    }

    pub fn has_orders(&self) -> bool {
        !self.orders.is_empty()
    }

    pub fn is_writing(&self) -> bool {
        self.running.is_some()
    }

    /// The collection that the game on the board is being added to, as its own.
    pub fn future_collection(&self, document: &Document) -> Option<&Path> {
        let is_own = |order: &&CollectionOrder| matches!(order.purpose, Purpose::Add(_, Some(own)) if own.is_of_same_game(document.content_version()));
        let running = self.running.iter().map(|running| &running.order);
        Some(&running.chain(&self.orders).rfind(is_own)?.path)
    }

    pub fn choose_collection(&mut self, document: &Document, requests: &mut Requests) {
        self.choosing_for = Some((document.content_version(), document.record().clone()));
        requests.push(Request::ChooseFile {
            export: Export::Collection,
            own_file: None,
            beside: document.origin().file.clone(),
        });
    }

    /// A game that is added makes the collection its own only if it has no other file.
    pub fn add_chosen_game(&mut self, path: PathBuf, document: &Document) {
        let version = document.content_version();
        let meant = (self.choosing_for.take()).filter(|(meant, _)| !meant.is_of_same_game(version));
        let is_own =
            meant.is_none() && (document.origin().file.as_ref()).is_none_or(|own| *own == path);
        let record = meant.map_or_else(|| document.record().clone(), |(_, record)| record);
        let purpose = Purpose::Add(GameSource::Game(record.into()), is_own.then_some(version));
        self.add(CollectionOrder::new(path, purpose));
    }

    pub fn save_lost_collection(&mut self, path: PathBuf) {
        if let Some(former) = self.lost.take() {
            self.add(CollectionOrder::new(path, Purpose::Move(former)));
        }
    }

    pub fn advance(&mut self, changes: &Changes, open: &OpenCollection, context: &mut Context) {
        while !context.jobs.uses_my_games()
            && !changes.is_busy()
            && let Some(order) = self.orders.pop_front()
        {
            let listing = open
                .whole_listing()
                .filter(|own| own.path() == Some(order.known_as()));
            let document = context.session.document();
            let job = self.job_for(&order, listing, changes, document);
            let is_save = job.added.is_none();
            if matches!(order.purpose, Purpose::Save)
                && job.edited.is_empty()
                && job.edit.deleted.is_empty()
            {
                // It may only follow a Save that has just said what it wrote.
                if context.session.notice().is_none() {
                    context.session.notify(Notice::NothingToSave);
                }
                continue;
            }
            let deleted = changes
                .deletions_of(order.known_as())
                .iter()
                .filter(|_| is_save);
            self.running = Some(Running {
                board: (is_save && is_edited_in(order.known_as(), document))
                    .then(|| document.content_version()),
                deleted: deleted.copied().collect(),
                order,
            });
            self.writing.start(job, &mut context.jobs);
        }
    }

    fn job_for(
        &self,
        order: &CollectionOrder,
        listing: Option<&Arc<Listing>>,
        changes: &Changes,
        document: &Document,
    ) -> SaveCollection {
        let path = order.known_as();
        // The listing tells twins apart, and which edited game has been deleted since.
        let (edited, deleted, added): (Vec<_>, _, _) = match (&order.purpose, listing) {
            (Purpose::Add(games, _), _) => (Vec::new(), Vec::new(), Some(games.clone())),
            (_, Some(listing)) => {
                let edited = changes.listed_edits(listing, document).into_iter();
                let deleted = changes.listed_deletions(listing).into_iter();
                let deleted = deleted.map(|(index, place)| Place { index, ..place });
                (
                    edited.map(|(_, edit)| edit).collect(),
                    deleted.collect(),
                    None,
                )
            }
            (_, None) => (
                changes.edits_of(path, document),
                changes.deletions_of(path).into(),
                None,
            ),
        };
        let encoding = match listing {
            Some(listing) => listing.assumed_encoding(),
            None => edited.iter().find_map(|edit| edit.origin.encoding),
        };
        SaveCollection {
            store: self.store.clone(),
            path: order.path.clone(),
            edit: CollectionEdit {
                deleted,
                encoding,
                converts: order.converts,
                on_conflict: order.on_conflict,
                ..CollectionEdit::default()
            },
            edited,
            added,
            new_file: matches!(order.purpose, Purpose::Move(_)).then(|| listing.cloned()),
        }
    }

    /// Returns the file that has been written. `studied` is a game that waits off the board.
    pub fn receive(
        &mut self,
        changes: &mut Changes,
        open: &mut OpenCollection,
        studied: Option<&mut Snapshot>,
        context: &mut Context,
    ) -> Option<PathBuf> {
        let result = self.writing.take_written()?;
        let running = self.running.take()?;
        let saved = match result {
            Ok(saved) => saved,
            Err(cause) => {
                self.failed(running.order, cause, context);
                return None;
            }
        };
        let known_as = running.order.known_as();
        running.follow_on_board(&saved, context.session.document_mut());
        if let Some(studied) = studied.filter(|game| game.origin.file.as_ref() == Some(known_as)) {
            let mut edited = saved.edited.iter();
            match edited.find(|game| {
                game.former_entry.is_some() && game.former_entry == studied.local.entry
            }) {
                Some(game) => *studied = game.snapshot.clone(),
                None => studied.origin = running.moved(&studied.origin, &saved),
            }
        }
        for game in &saved.edited {
            let mut kept = game.snapshot.clone();
            kept.local.entry = game.former_entry.clone();
            changes.follow_entry(kept);
        }
        changes.change_deletions(DeletionChange::Unmark(
            known_as.clone(),
            running.deleted.clone(),
        ));
        if open.holds_file(known_as) || !matches!(running.order.purpose, Purpose::Save) {
            open.follow_saving(known_as, &saved);
        }
        context.session.notify(running.notice(&saved));
        Some(running.order.path)
    }

    fn failed(&mut self, mut order: CollectionOrder, cause: SaveError, context: &mut Context) {
        // One answer will do for Save pressed twice.
        (self.orders)
            .retain(|later| later.path != order.path || !matches!(later.purpose, Purpose::Save));
        let requests = &mut context.requests;
        match cause {
            SaveError::NeedsUtf8(encoding) => {
                order.converts = true;
                requests.ask(Question::ConvertToUtf8(order, encoding));
            }
            SaveError::GamesGone(games) => requests.ask(Question::Conflict(order, games)),
            cause if cause.is_file_gone() && matches!(order.purpose, Purpose::Save) => {
                context.session.notify(Notice::FileGone(order.path.clone()));
                requests.push(Request::ChooseFile {
                    export: Export::MovedCollection,
                    own_file: Some(order.path.clone()),
                    beside: Some(order.path.clone()),
                });
                self.lost = Some(order.path);
            }
            cause => requests.alert(Alert::Save {
                file: order.path,
                cause,
            }),
        }
    }
}

impl Running {
    fn follow_on_board(&self, saved: &SavedCollection, document: &mut Document) {
        match (&self.order.purpose, self.board.zip(saved.edited.first())) {
            (Purpose::Add(GameSource::Game(record), Some(version)), _) => document.saved(
                *version,
                saved.origin(Some(saved.added.start), &record.game),
            ),
            // Save As may have given the game another file meanwhile.
            _ if document.collection() != Some(self.order.known_as()) => {}
            (_, Some((version, game))) => {
                document.saved(version, game.snapshot.origin.clone());
                if document.entry() == game.former_entry.as_ref() {
                    document.set_entry(game.snapshot.local.entry.clone());
                }
            }
            (_, None) => document.moved(self.moved(document.origin(), saved)),
        }
    }

    /// The origin of a game that the order has not written.
    fn moved(&self, origin: &Origin, saved: &SavedCollection) -> Origin {
        let place = (saved.listing.as_ref().zip(origin.place))
            .and_then(|(listing, place)| listing.locate(place));
        let is_deleted = |own: Place| self.deleted.iter().any(|deleted| deleted.text == own.text);
        if place.is_none() && origin.place.is_some_and(is_deleted) {
            return Origin::default();
        }
        Origin {
            file: Some(self.order.path.clone()),
            place: place.or(origin.place),
            encoding: saved
                .listing
                .as_ref()
                .and_then(|own| own.assumed_encoding()),
            ..origin.clone()
        }
    }

    fn notice(&self, saved: &SavedCollection) -> Notice {
        let path = self.order.path.clone();
        let written = saved
            .edited
            .iter()
            .filter_map(|game| game.snapshot.origin.place);
        let written: Vec<_> = written.collect();
        let is_left_out = |game: &&SavedGame| {
            let is_deleted = |own: Place| self.deleted.iter().any(|gone| gone.text == own.text);
            game.snapshot.origin.place.is_none() && !game.former_place.is_some_and(is_deleted)
        };
        let left_out = saved.edited.iter().filter(is_left_out).count();
        match (saved.added.len(), &written[..], self.deleted.len()) {
            _ if left_out > 0 => Notice::LeftOut(path, left_out),
            (1, ..) => Notice::Filed(path, saved.added.end),
            (0, [only], 0) => Notice::Filed(path, only.index + 1),
            (0, [], 0) => Notice::ChangesAreInMyGames,
            (0, _, deleted) => Notice::ChangesSaved(path, written.len() + deleted),
            (added, ..) => Notice::GamesAdded(path, added),
        }
    }
}
