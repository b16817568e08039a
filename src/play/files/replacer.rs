//! Backs the game on the board up before another takes its place.

use std::sync::Arc;

use super::Incoming;
use crate::{
    formats::{SaveError, Sitting, store::Store},
    play::{Question, Task, Work, outbox::Outbox},
};

#[derive(Debug)]
pub struct Replacer {
    store: Arc<Store>,
    waiting: Option<Waiting>,
    /// The document's revision in the latest backup.
    backed_up: Option<u64>,
}

#[derive(Debug)]
struct Waiting {
    incoming: Incoming,
    /// The position being set up is what comes in, so it needs no backup of its own.
    ends_set_up: bool,
}

impl Replacer {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            waiting: None,
            backed_up: None,
        }
    }

    pub fn bring(&mut self, incoming: Incoming) {
        self.waiting = Some(Waiting {
            incoming,
            ends_set_up: false,
        });
    }

    pub fn bring_from_set_up(&mut self, incoming: Incoming) {
        self.waiting = Some(Waiting {
            incoming,
            ends_set_up: true,
        });
    }

    /// Returns the waiting game once the present one is safe. A move that is made during a backup
    /// calls for another.
    pub fn settle(
        &mut self,
        revision: u64,
        outbox: &mut Outbox,
        sitting: impl FnOnce() -> Sitting,
    ) -> Option<Incoming> {
        let waiting = self
            .waiting
            .as_ref()
            .filter(|_| !outbox.is_running(Task::BackingUp))?;
        let mut sitting = sitting();
        sitting.set_up.take_if(|_| waiting.ends_set_up);
        if self.backed_up == Some(revision) || sitting.is_untouched() {
            return self.waiting.take().map(|waiting| waiting.incoming);
        }
        self.backed_up = Some(revision);
        outbox.start(
            Task::BackingUp,
            Work::BackUp(self.store.clone(), Box::new(sitting)),
        );
        None
    }

    /// The user is asked only if the backup fails.
    pub fn receive(&mut self, failure: Option<SaveError>, outbox: &mut Outbox) {
        let Some(cause) = failure else { return };
        self.backed_up = None;
        if let Some(Waiting { incoming, .. }) = self.waiting.take() {
            outbox.ask(Question::Discard(cause, Box::new(incoming)));
        }
    }
}
