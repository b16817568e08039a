//! The open collection together with its unsaved changes and the search for positions in it.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, Weak},
};

use super::{
    Changes, CollectionAction, CollectionOrder, CollectionSaver, GameSource, ListedGame,
    ListedGames, Listing, OpenCollection, PositionSearch, Purpose, Selection,
    changes::is_edited_in,
};
use crate::{
    formats::{
        EntryName, Snapshot,
        store::{DeletionChange, Store},
    },
    game::Standing,
    play::{
        jobs::Jobs,
        modes::{Context, Modes, analysis::AnalysisAction},
        protocol::{Availability, Notice, Question, Remark, only_if, require},
        session::{Document, Session},
        view::CollectionView,
    },
};

#[derive(Debug)]
pub struct Collections {
    pub open_collection: OpenCollection,
    pub position_search: PositionSearch,
    pub changes: Changes,
    pub saver: CollectionSaver,
    /// The listing that has the marks, and the versions of the changes and the document in them.
    marked: (Weak<Listing>, u64, u64),
}

impl Collections {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            open_collection: OpenCollection::default(),
            position_search: PositionSearch::default(),
            changes: Changes::new(store.clone()),
            saver: CollectionSaver::new(store),
            marked: Default::default(),
        }
    }

    fn path(&self) -> Option<&PathBuf> {
        self.open_collection.listing()?.path()
    }

    /// Whether this is the open collection, and it has changes to save.
    pub fn is_modified(&self, path: &Path) -> bool {
        self.open_collection.holds_file(path) && self.open_collection.marks().count() > 0
    }

    pub fn view(&self) -> Option<CollectionView> {
        let open = &self.open_collection;
        Some(CollectionView {
            listing: open.listing()?.clone(),
            marks: open.marks().clone(),
            bookmarked: open.bookmarked(),
            progress: open.progress(),
        })
    }

    pub fn check(
        &self,
        action: CollectionAction,
        modes: &Modes,
        session: &Session,
    ) -> Availability {
        let collection = &self.open_collection;
        match action {
            CollectionAction::AddToCollection => only_if(modes.shows_game()),
            _ if collection.listing().is_none() => Err(Remark::None),
            CollectionAction::GameList => Ok(()),
            CollectionAction::SaveCollection | CollectionAction::DiscardChanges => {
                only_if(collection.marks().count() > 0)
            }
            _ if !modes.shows_game() => Err(Remark::None),
            CollectionAction::PreviousGame => {
                require(collection.has_neighbour(-1), Remark::NoOtherGame)
            }
            CollectionAction::NextGame => require(collection.has_neighbour(1), Remark::NoOtherGame),
            CollectionAction::FindPosition => only_if(modes.position(session).is_some()),
        }
    }

    /// Returns the game that is to be opened.
    pub fn act(
        &mut self,
        action: CollectionAction,
        modes: &Modes,
        context: &mut Context,
    ) -> Option<ListedGame> {
        match action {
            CollectionAction::GameList => self.open_collection.show(&mut context.requests),
            CollectionAction::PreviousGame => return self.open_collection.choose_neighbour(-1),
            CollectionAction::NextGame => return self.open_collection.choose_neighbour(1),
            CollectionAction::FindPosition => {
                let rules = context.session.game().rules();
                let position = modes.position(&context.session)?;
                self.position_search
                    .seek(Standing::judge(rules, position.into()));
            }
            CollectionAction::AddToCollection => {
                (self.saver).choose_collection(context.session.document(), &mut context.requests)
            }
            CollectionAction::SaveCollection => {
                self.save(self.path()?.clone(), &mut context.session)
            }
            CollectionAction::DiscardChanges => {
                let all = Selection {
                    listing: self.open_collection.listing()?.clone(),
                    indices: None,
                };
                self.ask_to_discard(all, context);
            }
        }
        None
    }

    /// The collection that Save writes, in place of the game on the board alone.
    pub fn saved_by_save(&self, document: &Document) -> Option<PathBuf> {
        let has_nothing_to_save =
            document.origin().file.is_none() && document.record().is_untouched();
        let open = self
            .path()
            .filter(|path| has_nothing_to_save && self.is_modified(path));
        let own = self
            .saver
            .future_collection(document)
            .or(document.collection());
        own.map(PathBuf::from).or(open.cloned())
    }

    pub fn save(&mut self, path: PathBuf, session: &mut Session) {
        session.clear_notice();
        self.changes.read_unless_known();
        self.saver.add(CollectionOrder::new(path, Purpose::Save));
    }

    /// Looks whether another program has changed the open collection.
    pub fn reread(&mut self, jobs: &mut Jobs) {
        self.open_collection.reread(jobs);
    }

    /// With no path, to the open collection.
    pub fn add_games(&mut self, games: GameSource, path: Option<PathBuf>) {
        if let Some(path) = path.or(self.path().cloned()) {
            self.saver
                .add(CollectionOrder::new(path, Purpose::Add(games, None)));
        }
    }

    pub fn delete(&mut self, games: &Selection) {
        let listing = &games.listing;
        let marked = self.changes.listed_deletions(listing).into_iter();
        let marked: BTreeSet<_> = marked.map(|(index, _)| index).collect();
        let unmarked = games
            .indices()
            .into_iter()
            .filter(|index| !marked.contains(index));
        let places = unmarked.map(|index| listing.games.place(index)).collect();
        if let Some(path) = listing.path() {
            self.changes
                .change_deletions(DeletionChange::Mark(path.clone(), places));
        }
    }

    /// The games as they are now, for an export.
    pub fn source(&self, games: Selection, document: &Document) -> ListedGames {
        let edits = self
            .changes
            .listed_edits(&games.listing, document)
            .into_iter();
        let mut edits: BTreeMap<_, _> = edits.map(|(index, edit)| (index, edit.record)).collect();
        let indices = games.indices().into_iter();
        let with_edits = indices.map(|index| (index, edits.remove(&Some(index))));
        ListedGames {
            chosen: with_edits.collect(),
            set: self.open_collection.answered_rules(&games.listing),
            listing: games.listing.clone(),
        }
    }

    /// The whole collection includes the edited games that another program has changed in the file.
    fn edits_among(
        &self,
        games: &Selection,
        document: &Document,
    ) -> Vec<(Option<usize>, Snapshot)> {
        let chosen: BTreeSet<_> = games.indices().into_iter().collect();
        let mut edits = self.changes.listed_edits(&games.listing, document);
        edits.retain(|(index, _)| {
            index.map_or(games.indices.is_none(), |index| chosen.contains(&index))
        });
        edits
    }

    /// Taking back a deletion loses nothing, so that needs no question.
    pub fn ask_to_discard(&mut self, games: Selection, context: &mut Context) {
        match self.edits_among(&games, context.session.document()).len() {
            0 => _ = self.discard(&games, &mut context.session),
            edited => context
                .requests
                .ask(Question::DiscardChanges(games, edited)),
        }
    }

    /// Returns the entries that go, and the file's version of the game on the board if that is among them.
    pub fn discard(
        &mut self,
        games: &Selection,
        session: &mut Session,
    ) -> (Vec<EntryName>, Option<ListedGame>) {
        let (listing, document) = (&games.listing, session.document_mut());
        let Some(path) = listing.path() else {
            return Default::default();
        };
        let (indices, edits): (Vec<_>, Vec<_>) =
            self.edits_among(games, document).into_iter().unzip();
        let is_on_board = |edit: &Snapshot| edit.local.entry.as_ref() == document.entry();
        let mut reopened = None;
        if is_edited_in(path, document) && edits.first().is_some_and(is_on_board) {
            document.forget_changes();
            document.set_entry(None);
            document.lost_its_file();
            reopened = indices[0].map(|index| ListedGame {
                listing: listing.clone(),
                index,
                set: Some(document.game().rules().set),
            });
        }
        let entries = edits
            .iter()
            .filter_map(|edit| edit.local.entry.clone())
            .collect();
        self.changes.discard(edits);
        let chosen: BTreeSet<_> = games.indices().into_iter().collect();
        let marked = self.changes.listed_deletions(listing).into_iter();
        let places = marked.filter_map(|(index, place)| chosen.contains(&index).then_some(place));
        self.changes
            .change_deletions(DeletionChange::Unmark(path.clone(), places.collect()));
        session.notify(Notice::ChangesDiscarded);
        (entries, reopened)
    }

    /// Returns the file that has been written. `studied` is a game that waits off the board.
    pub fn receive(
        &mut self,
        studied: Option<&mut Snapshot>,
        context: &mut Context,
    ) -> Option<PathBuf> {
        let session = &mut context.session;
        session.notify(self.position_search.receive().err().map(Notice::from));
        self.open_collection.receive(session, &mut context.requests);
        self.changes.receive(context);
        (self.saver).receive(
            &mut self.changes,
            &mut self.open_collection,
            studied,
            context,
        )
    }

    /// Starts what is due of reading and saving the changes. It runs while quitting too.
    pub fn store_changes(&mut self, context: &mut Context) {
        let (open, document) = (&mut self.open_collection, context.session.document());
        if let Some(listing) = open
            .listing()
            .filter(|listing| listing.file.is_some())
            .cloned()
        {
            let (marked, version, revision) = &self.marked;
            let is_new = marked.as_ptr() != Arc::as_ptr(&listing);
            if is_new {
                self.changes.read_soon();
            }
            if is_new || (*version, *revision) != (self.changes.version(), document.revision()) {
                let marks = self.changes.marks(&listing, document);
                if marks != **open.marks() {
                    open.set_marks(marks);
                }
                self.marked = (
                    Arc::downgrade(&listing),
                    self.changes.version(),
                    document.revision(),
                );
            }
        }
        self.changes.advance(open.listing(), &mut context.jobs);
        self.saver.advance(&self.changes, open, context);
        if self.saver.is_writing() {
            open.stop_rereading();
        }
    }

    pub fn advance(&mut self, modes: &Modes, context: &mut Context) {
        let is_shown = modes.shows_collection_moves(context);
        let (session, jobs) = (&mut context.session, &mut context.jobs);
        let (collection, search) = (&mut self.open_collection, &mut self.position_search);
        collection.advance();
        let shown = is_shown.then(|| *session.shown_standing());
        if let Some(found) =
            search.advance(collection.whole_listing(), collection.filter(), shown, jobs)
        {
            if found.hits.is_empty() {
                let is_filtered = search.is_filtered();
                session.notify(Notice::NotInCollection { is_filtered });
            } else {
                collection.show_hits(found.hits.clone(), &mut context.requests);
            }
            search.advance(collection.whole_listing(), collection.filter(), shown, jobs);
        }
        if search.has_no_index() {
            context.switches.turn_off(AnalysisAction::CollectionMoves);
        }
    }
}
