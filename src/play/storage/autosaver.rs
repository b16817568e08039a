//! When the autosave is written, and what happens if that fails.

use std::{sync::Arc, time::Duration};

use crate::{
    formats::{SaveError, Snapshot, store::Store},
    play::jobs::{JobKind, Outbox, Work},
};

/// A crash loses at most this much of a running clock. A failed write is tried again as often.
const INTERVAL: Duration = Duration::from_secs(5);

#[derive(Debug)]
pub struct Autosaver {
    store: Arc<Store>,
    /// The document's revision at the last write. `None` calls for a write whatever it is.
    revision: Option<u64>,
    written_at: Option<Duration>,
    fault: Option<Arc<SaveError>>,
}

impl Autosaver {
    /// `stored` is the revision that the autosave already holds.
    pub fn new(store: Arc<Store>, stored: Option<u64>) -> Self {
        Self {
            store,
            revision: stored,
            written_at: None,
            fault: None,
        }
    }

    /// Why the last write failed. It stays until one succeeds.
    pub fn fault(&self) -> Option<&Arc<SaveError>> {
        self.fault.as_ref()
    }

    pub fn write_soon(&mut self) {
        self.revision = None;
    }

    /// Starts a write if one is due. They go one at a time, so that none overtakes a later one.
    pub fn settle(
        &mut self,
        revision: u64,
        clock_runs: bool,
        now: Duration,
        outbox: &mut Outbox,
        snapshot: impl FnOnce() -> Snapshot,
    ) {
        self.written_at.get_or_insert(now);
        let is_time = self
            .next_wake(clock_runs, outbox)
            .is_some_and(|due| now >= due);
        if (self.revision != Some(revision) || is_time) && !outbox.is_running(JobKind::Autosaving) {
            (self.revision, self.written_at) = (Some(revision), Some(now));
            outbox.start(
                JobKind::Autosaving,
                Work::Autosave(self.store.clone(), Box::new(snapshot())),
            );
        }
    }

    pub fn receive(&mut self, failure: Option<SaveError>) {
        self.fault = failure.map(Arc::new);
    }

    pub fn next_wake(&self, clock_runs: bool, outbox: &Outbox) -> Option<Duration> {
        let repeats =
            (clock_runs || self.fault.is_some()) && !outbox.is_running(JobKind::Autosaving);
        self.written_at
            .filter(|_| repeats)
            .map(|last| last + INTERVAL)
    }
}
