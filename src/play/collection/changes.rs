//! The unsaved changes of all collections. An edited game is an entry of My Games that knows its
//! place, so it can be reached whatever becomes of the file.

use std::{path::Path, sync::Arc};

use super::{DiscardEdits, Entry, FindEdits, Listing, Marks, UpdateDeletions};
use crate::{
    formats::{
        Origin, Place, SaveError, Snapshot,
        pdn::Summary,
        store::{DeletionChange, Deletions, Store},
    },
    play::{
        jobs::{JobSlot, Jobs, PendingChanges},
        modes::Context,
        protocol::{Alert, Notice},
        session::Document,
    },
};

#[derive(Debug)]
pub struct Changes {
    store: Arc<Store>,
    /// As My Games has them, the latest first.
    edits: Vec<Snapshot>,
    deletions: PendingChanges<Deletions>,
    /// Grows with each change of those two.
    version: u64,
    /// Nothing is read until a collection is in use.
    is_in_use: bool,
    wants_finding: bool,
    to_discard: Vec<Snapshot>,
    finding: JobSlot<Vec<Snapshot>>,
    discarding: JobSlot<Result<(), SaveError>>,
}

impl Changes {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            deletions: PendingChanges::new(store.clone()),
            store,
            edits: Vec::new(),
            version: 0,
            is_in_use: false,
            wants_finding: false,
            to_discard: Vec::new(),
            finding: JobSlot::default(),
            discarding: JobSlot::default(),
        }
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn read_soon(&mut self) {
        (self.is_in_use, self.wants_finding) = (true, true);
        self.deletions.read_soon();
    }

    pub fn read_unless_known(&mut self) {
        if !self.is_in_use {
            self.read_soon();
        }
    }

    /// Entries of My Games have gone or come back.
    pub fn follow_my_games(&mut self) {
        self.wants_finding |= self.is_in_use;
    }

    pub fn write_soon(&mut self) {
        self.deletions.write_soon();
    }

    /// A job that could still change what there is to save.
    pub fn is_busy(&self) -> bool {
        self.deletions.is_busy()
    }

    /// Takes note of an entry as it has just been written.
    pub fn follow_entry(&mut self, kept: Snapshot) {
        self.edits
            .retain(|edit| edit.local.entry != kept.local.entry);
        if kept.is_unsaved_edit() {
            self.edits.insert(0, kept);
        }
        self.version += 1;
    }

    /// The edited games of a file. The one on the board comes first, as it is now.
    pub fn edits_of(&self, path: &Path, document: &Document) -> Vec<Snapshot> {
        let on_board = is_edited_in(path, document).then(|| document.snapshot());
        let others = self.stored_edits_of(path);
        let others = others.filter(|edit| edit.local.entry.as_ref() != document.entry());
        on_board.into_iter().chain(others.cloned()).collect()
    }

    fn stored_edits_of(&self, path: &Path) -> impl Iterator<Item = &Snapshot> {
        (self.edits.iter()).filter(move |edit| edit.origin.file.as_deref() == Some(path))
    }

    /// The same, each with its index in a listing, unless another program has changed the game there.
    pub fn listed_edits(
        &self,
        listing: &Listing,
        document: &Document,
    ) -> Vec<(Option<usize>, Snapshot)> {
        let edits = listing.path().map(|path| self.edits_of(path, document));
        locate(edits.unwrap_or_default(), listing)
    }

    /// The unsaved version of a game, as My Games has it.
    pub fn edit_at(&self, listing: &Listing, index: usize) -> Option<Snapshot> {
        let edits = self.stored_edits_of(listing.path()?).cloned().collect();
        let mut edits = locate(edits, listing).into_iter();
        edits.find_map(|(own, edit)| (own == Some(index)).then_some(edit))
    }

    pub fn deletions_of(&self, path: &Path) -> &[Place] {
        self.deletions.content().of(path)
    }

    /// The games of a listing that are to be deleted, each with the place that it is marked by.
    pub fn listed_deletions(&self, listing: &Listing) -> Vec<(usize, Place)> {
        let places = listing
            .path()
            .map_or(&[][..], |path| self.deletions_of(path));
        let found = listing.games.locate(places).into_iter().zip(places);
        found
            .filter_map(|(index, &place)| Some((index?, place)))
            .collect()
    }

    pub fn marks(&self, listing: &Listing, document: &Document) -> Marks {
        let mut marks = Marks::default();
        for (index, edit) in self.listed_edits(listing, document) {
            match index {
                Some(index) => {
                    _ = marks
                        .edited
                        .insert(index, Entry::new(Summary::of(&edit.record)))
                }
                None => marks.unplaced += 1,
            }
        }
        let deleted = self.listed_deletions(listing).into_iter();
        marks.deleted.extend(deleted.map(|(index, _)| index));
        marks
    }

    pub fn change_deletions(&mut self, change: DeletionChange) {
        let (DeletionChange::Mark(_, places) | DeletionChange::Unmark(_, places)) = &change;
        if !places.is_empty() {
            self.deletions.change(change);
            self.version += 1;
        }
    }

    pub fn discard(&mut self, edits: Vec<Snapshot>) {
        let is_discarded =
            |own: &Snapshot| edits.iter().any(|edit| edit.local.entry == own.local.entry);
        self.edits.retain(|own| !is_discarded(own));
        self.to_discard.extend(edits);
        self.version += 1;
    }

    pub fn advance(&mut self, listing: Option<&Arc<Listing>>, jobs: &mut Jobs) {
        self.deletions.advance(UpdateDeletions, jobs);
        if jobs.uses_my_games() {
            return;
        }
        if !self.to_discard.is_empty() {
            let edits = std::mem::take(&mut self.to_discard);
            self.discarding
                .start(DiscardEdits(self.store.clone(), edits), jobs);
            self.wants_finding = true;
        } else if std::mem::take(&mut self.wants_finding) {
            self.finding
                .start(FindEdits(self.store.clone(), listing.cloned()), jobs);
        }
    }

    pub fn receive(&mut self, context: &mut Context) {
        let session = &mut context.session;
        if let Some(stored) = self.deletions.receive() {
            self.version += 1;
            session.notify(stored.err().map(Notice::DeletionsNotKept));
        }
        if let Some(Err(cause)) = self.discarding.take_written() {
            context.requests.alert(Alert::MyGames(cause));
        }
        match self.finding.take_answer() {
            Some(Ok(edits)) => {
                follow_new_path(&edits, session.document_mut());
                self.edits = edits;
                self.version += 1;
            }
            Some(Err(crash)) => session.notify(Notice::from(crash)),
            None => {}
        }
    }
}

/// Whether the game on the board is part of this collection, and differs from what that holds.
pub(super) fn is_edited_in(path: &Path, document: &Document) -> bool {
    document.collection() == Some(path) && !document.origin().holds(document.game())
}

fn locate(mut edits: Vec<Snapshot>, listing: &Listing) -> Vec<(Option<usize>, Snapshot)> {
    let places: Vec<_> = edits.iter().filter_map(|edit| edit.origin.place).collect();
    let found = listing.games.locate(&places);
    for (edit, &index) in edits.iter_mut().zip(&found) {
        if let Some((place, index)) = edit.origin.place.as_mut().zip(index) {
            place.index = index;
        }
    }
    found.into_iter().zip(edits).collect()
}

fn follow_new_path(edits: &[Snapshot], document: &mut Document) {
    let is_own = |edit: &&Snapshot| {
        edit.local.entry.as_ref() == document.entry() && document.origin().place.is_some()
    };
    if let Some(own) = edits.iter().find(is_own) {
        document.moved(Origin {
            file: own.origin.file.clone(),
            ..document.origin().clone()
        });
    }
}
