//! Backs the game on the board up before another takes its place.

use std::{path::PathBuf, sync::Arc};

use super::{BackUp, IncomingGame};
use crate::{
    formats::{SaveError, Snapshot, store::Store},
    play::{
        jobs::{JobSlot, Jobs},
        protocol::{Commands, Question},
    },
};

#[derive(Debug)]
pub struct Replacer {
    store: Arc<Store>,
    waiting: Option<Waiting>,
    /// The document's revision in the latest backup.
    backed_up: Option<u64>,
    /// The recent game that the one on the board was opened from.
    opened_from: Option<PathBuf>,
    /// The user has been asked whether to discard the game that is on the board now.
    has_asked: bool,
    backing_up: JobSlot<Result<(), SaveError>>,
}

#[derive(Debug)]
struct Waiting {
    incoming: IncomingGame,
    /// The position being set up is what comes in, so it needs no backup of its own.
    ends_set_up: bool,
    may_discard: bool,
}

impl From<IncomingGame> for Waiting {
    fn from(incoming: IncomingGame) -> Self {
        Self {
            incoming,
            ends_set_up: false,
            may_discard: false,
        }
    }
}

impl Replacer {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            waiting: None,
            backed_up: None,
            opened_from: None,
            has_asked: false,
            backing_up: JobSlot::default(),
        }
    }

    pub fn bring(&mut self, incoming: IncomingGame) {
        self.waiting = Some(incoming.into());
    }

    /// Needs no backup, unless another game has come onto the board since the question.
    pub fn bring_anyway(&mut self, incoming: IncomingGame) {
        self.waiting = Some(Waiting {
            may_discard: self.has_asked,
            ..incoming.into()
        });
    }

    pub fn bring_from_set_up(&mut self, incoming: IncomingGame) {
        self.waiting = Some(Waiting {
            ends_set_up: true,
            ..incoming.into()
        });
    }

    /// Returns the waiting game once the present one is safe. A move that is made during a backup
    /// calls for another.
    pub fn advance(
        &mut self,
        revision: u64,
        jobs: &mut Jobs,
        snapshot: impl FnOnce() -> Snapshot,
    ) -> Option<IncomingGame> {
        let waiting = self
            .waiting
            .as_ref()
            .filter(|_| !self.backing_up.is_running())?;
        let mut snapshot = snapshot();
        snapshot.set_up.take_if(|_| waiting.ends_set_up);
        if self.backed_up == Some(revision) || snapshot.is_untouched() || waiting.may_discard {
            let mut incoming = self.waiting.take()?.incoming;
            self.opened_from = incoming.backup.take();
            self.has_asked = false;
            return Some(incoming);
        }
        self.backed_up = Some(revision);
        let job = BackUp(self.store.clone(), snapshot, self.opened_from.clone());
        self.backing_up.start(job, jobs);
        None
    }

    /// The user is asked only if the backup fails.
    pub fn receive(&mut self, commands: &mut Commands) {
        let Some(Err(cause)) = self.backing_up.take_written() else {
            return;
        };
        self.backed_up = None;
        if let Some(Waiting { incoming, .. }) = self.waiting.take() {
            self.has_asked = true;
            commands.ask(Question::Discard(cause, Box::new(incoming)));
        }
    }
}
