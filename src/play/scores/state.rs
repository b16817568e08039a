//! Counts each finished game once, and remembers the names.

use std::sync::Arc;

use crate::{
    formats::{
        pdn,
        store::{Change, People, Player, Score, Store, Updated},
    },
    game::Record,
    play::{
        jobs::{Answer, Crash, JobKind, Outbox, PendingChanges, Work, written},
        protocol::{Notice, Question},
        session::{Document, Name},
    },
    rules::ByColor,
};

#[derive(Debug)]
pub struct Scores {
    store: Arc<Store>,
    people: PendingChanges<People>,
}

impl Scores {
    pub fn new(store: Arc<Store>) -> Self {
        let mut people = PendingChanges::default();
        people.read_soon();
        Self { store, people }
    }

    pub fn names(&self) -> &[String] {
        &self.people.content().names
    }

    pub fn score(&self, record: &Record) -> Option<Score> {
        self.people.content().score(&Player::pair(record)?)
    }

    pub fn change(&mut self, change: Change) {
        self.people.change(change);
    }

    pub fn ask_to_reset(record: &Record, outbox: &mut Outbox) {
        if let Some(pair) = Player::pair(record) {
            let names = ByColor::from_fn(|color| Name::of(color, record));
            outbox.ask(Question::ResetScore(Change::Reset(pair), names));
        }
    }

    pub fn remember_names(&mut self, record: &Record) {
        let names = [&record.names.black, &record.names.white];
        for name in names.into_iter().filter(|name| !name.trim().is_empty()) {
            self.change(Change::Remember(name.clone()));
        }
    }

    pub fn write_soon(&mut self) {
        self.people.write_soon();
    }

    pub fn settle(&mut self, document: &mut Document, seed: u64, outbox: &mut Outbox) {
        if document.take_played()
            && let Some(pair) = Player::pair(document.record())
        {
            let game = document.identify(fresh_id(document, seed));
            if let Some(result) = pdn::result_of(document.game()) {
                self.change(Change::Count {
                    pair,
                    game,
                    winner: result.winner(),
                });
            }
        }
        if !outbox.is_running(JobKind::Scoring)
            && let Some(changes) = self.people.take_due()
        {
            outbox.start(
                JobKind::Scoring,
                Work::UpdatePeople(self.store.clone(), changes),
            );
        }
    }

    pub fn receive(&mut self, result: Result<Answer, Crash>) -> Option<Notice> {
        let Ok(Answer::People(Updated { content, set_aside })) = result else {
            return written(result)
                .err()
                .map(|cause| Notice::ScoreNotKept(Arc::new(cause)));
        };
        self.people.written(content);
        set_aside.map(Notice::ScoresSetAside)
    }
}

/// A game that comes half played from a file with no id is the same game each time it is opened.
fn fresh_id(document: &Document, seed: u64) -> u64 {
    let origin = document.origin();
    match origin.place.map(|place| place.text).or(origin.fingerprint) {
        Some(text) if document.game().recorded() > 0 => text.as_number(),
        _ => seed,
    }
}
