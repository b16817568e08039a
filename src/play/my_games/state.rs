//! The list of My Games while it is shown, and deleting from it with Undo.

use std::{collections::VecDeque, sync::Arc};

use super::{DeleteGames, EntryWriter, ListMyGames, MyGamesList, UndeleteGames};
use crate::{
    formats::{
        EntryName, SaveError,
        store::{DeletedGame, Store},
    },
    play::{
        jobs::{JobSlot, Jobs},
        modes::Context,
        protocol::{Alert, Notice, Request},
        session::Document,
    },
};

#[derive(Debug)]
pub struct MyGames {
    store: Arc<Store>,
    pub entry_writer: EntryWriter,
    /// Only while the dialog is open.
    list: Option<Arc<MyGamesList>>,
    wants_list: bool,
    waiting: VecDeque<Change>,
    /// What each deletion has removed, the latest last. Undo has it until Dáma ends.
    deleted: Vec<Vec<DeletedGame>>,
    listing: JobSlot<MyGamesList>,
    deleting: JobSlot<(Vec<DeletedGame>, Option<SaveError>)>,
}

#[derive(Debug)]
enum Change {
    Delete(Vec<EntryName>),
    Undo,
}

impl MyGames {
    pub fn new(store: Arc<Store>, document: &Document) -> Self {
        Self {
            entry_writer: EntryWriter::new(store.clone(), document),
            store,
            list: None,
            wants_list: false,
            waiting: VecDeque::new(),
            deleted: Vec::new(),
            listing: JobSlot::default(),
            deleting: JobSlot::default(),
        }
    }

    pub fn follow_new_game(&mut self, document: &Document) {
        self.entry_writer = EntryWriter::new(self.store.clone(), document);
    }

    pub fn list(&self) -> Option<&Arc<MyGamesList>> {
        self.list.as_ref()
    }

    pub fn show(&mut self) {
        (self.list, self.wants_list) = (None, true);
    }

    pub fn close(&mut self) {
        (self.list, self.wants_list) = (None, false);
        self.listing.cancel();
    }

    pub fn delete(&mut self, names: Vec<EntryName>, document: &mut Document) {
        if document.entry().is_some_and(|own| names.contains(own)) {
            document.forget_changes();
        }
        self.waiting.push_back(Change::Delete(names));
    }

    pub fn undo_delete(&mut self) {
        self.waiting.push_back(Change::Undo);
    }

    pub fn advance(&mut self, jobs: &mut Jobs) {
        while !jobs.uses_my_games() {
            let store = self.store.clone();
            match self.waiting.pop_front() {
                Some(Change::Delete(names)) => self.deleting.start(DeleteGames(store, names), jobs),
                Some(Change::Undo) => {
                    if let Some(games) = self.deleted.pop() {
                        self.deleting.start(UndeleteGames(store, games), jobs);
                    }
                }
                None if std::mem::take(&mut self.wants_list) => {
                    self.listing.start(ListMyGames(store), jobs)
                }
                None => return,
            }
        }
    }

    /// Returns whether entries have gone or come back.
    pub fn receive(&mut self, context: &mut Context) -> bool {
        match self.listing.take_answer() {
            Some(Ok(list)) => {
                if self.list.is_none() {
                    context.requests.push(Request::ShowMyGames);
                }
                self.list = Some(list.into());
            }
            Some(Err(crash)) => context.session.notify(Notice::from(crash)),
            None => {}
        }
        let Some(answer) = self.deleting.take_answer() else {
            return false;
        };
        match answer {
            Ok((undoable, fault)) => {
                self.deleted
                    .extend((!undoable.is_empty()).then_some(undoable));
                if let Some(cause) = fault {
                    context.requests.alert(Alert::MyGames(cause));
                }
            }
            Err(crash) => context.session.notify(Notice::from(crash)),
        }
        self.wants_list |= self.list.is_some();
        true
    }
}
