//! Counts each finished game once, and remembers the names.

use std::sync::Arc;

use crate::{
    formats::{
        SaveError, pdn,
        store::{Change, People, Player, Score, Store, Updated},
    },
    game::Record,
    play::{
        jobs::{Job, JobKind, PendingChanges},
        modes::Context,
        protocol::{Notice, Question, Requests},
        session::{Document, Name},
    },
    progress::Progress,
    rules::ByColor,
};

#[derive(Debug)]
pub struct Scores {
    people: PendingChanges<People>,
}

impl Scores {
    pub fn new(store: Arc<Store>) -> Self {
        let mut people = PendingChanges::new(store);
        people.read_soon();
        Self { people }
    }

    pub fn names(&self) -> &[String] {
        &self.people.content().names
    }

    pub fn score(&self, record: &Record) -> Option<Score> {
        self.people.content().score(&rivals(record)?)
    }

    pub fn change(&mut self, change: Change) {
        self.people.change(change);
    }

    pub fn ask_to_reset(record: &Record, requests: &mut Requests) {
        if let Some(pair) = Player::pair(record) {
            let names = ByColor::from_fn(|color| Name::of(color, record));
            requests.ask(Question::ResetScore(Change::Reset(pair), names));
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

    pub fn advance(&mut self, context: &mut Context) {
        let (document, seed) = (context.session.document_mut(), context.environment.seed());
        if document.take_played()
            && let Some(pair) = rivals(document.record())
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
        self.people.advance(UpdatePeople, &mut context.jobs);
    }

    pub fn receive(&mut self) -> Option<Notice> {
        match self.people.receive()? {
            Ok(set_aside) => set_aside.map(Notice::ScoresSetAside),
            Err(cause) => Some(Notice::ScoreNotKept(cause)),
        }
    }
}

/// `None` for a game that does not count.
fn rivals(record: &Record) -> Option<ByColor<Player>> {
    Player::pair(record).filter(|_| !record.is_try)
}

struct UpdatePeople(Arc<Store>, Vec<Change>);

impl Job for UpdatePeople {
    type Answer = Result<Updated<People>, SaveError>;
    const KIND: JobKind = JobKind::StoringScores;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.update_people(&self.1)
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
