//! Counts each finished game once, and remembers the names.

use std::{
    hash::{DefaultHasher, Hash, Hasher},
    sync::Arc,
};

use super::{Answer, Crash, Notice, Task, Work, document::Document, job::written, outbox::Outbox};
use crate::{
    formats::store::{Change, People, Player, Score, Store},
    game::Record,
};

#[derive(Debug)]
pub struct Scorekeeper {
    store: Arc<Store>,
    people: People,
    /// What the file does not hold yet, and how many of those a job is writing.
    changes: Vec<Change>,
    being_written: usize,
    is_due: bool,
}

impl Scorekeeper {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            people: People::default(),
            changes: Vec::new(),
            being_written: 0,
            is_due: true,
        }
    }

    pub fn names(&self) -> &[String] {
        &self.people.names
    }

    pub fn score(&self, record: &Record) -> Option<Score> {
        self.people.score(&Player::pair(record)?)
    }

    pub fn change(&mut self, change: Change) {
        self.people.apply(&change);
        self.changes.push(change);
        self.is_due = true;
    }

    pub fn remember_names(&mut self, record: &Record) {
        let names = [&record.names.black, &record.names.white];
        for name in names.into_iter().filter(|name| !name.trim().is_empty()) {
            self.change(Change::Remember(name.clone()));
        }
    }

    /// Gives a write that has failed another try.
    pub fn write_soon(&mut self) {
        self.is_due |= !self.changes.is_empty();
    }

    pub fn settle(&mut self, document: &mut Document, seed: u64, outbox: &mut Outbox) {
        if document.take_played()
            && let Some(pair) = Player::pair(document.record())
        {
            let game = document.identify(fresh_id(document, seed));
            if let Some(outcome) = document.game().outcome() {
                self.change(Change::Count {
                    pair,
                    game,
                    winner: outcome.winner,
                });
            }
        }
        if self.is_due && !outbox.is_running(Task::Scoring) {
            (self.is_due, self.being_written) = (false, self.changes.len());
            outbox.start(
                Task::Scoring,
                Work::UpdatePeople(self.store.clone(), self.changes.clone()),
            );
        }
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) -> Option<Notice> {
        let Ok(Answer::People(people)) = result else {
            return written(result)
                .err()
                .map(|cause| Notice::ScoreNotKept(Arc::new(cause)));
        };
        self.changes.drain(..self.being_written);
        self.people = people;
        self.changes
            .iter()
            .for_each(|change| self.people.apply(change));
        None
    }
}

/// A game that comes half played from a file with no id is the same game each time it is opened.
fn fresh_id(document: &Document, seed: u64) -> u64 {
    let mut hasher = DefaultHasher::new();
    match document.origin().fingerprint {
        Some(file) if document.game().recorded() > 0 => file.hash(&mut hasher),
        _ => seed.hash(&mut hasher),
    }
    hasher.finish()
}
