//! When the autosave is written, and what happens if that fails.

use std::{sync::Arc, time::Duration};

use super::Autosave;
use crate::{
    formats::{SaveError, Snapshot, store::Store},
    play::jobs::{JobSlot, Jobs},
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
    writing: JobSlot<Result<(), SaveError>>,
}

impl Autosaver {
    /// `stored` is the revision that the autosave already holds.
    pub fn new(store: Arc<Store>, stored: Option<u64>) -> Self {
        Self {
            store,
            revision: stored,
            written_at: None,
            fault: None,
            writing: JobSlot::default(),
        }
    }

    /// Why the last write failed. It stays until one succeeds.
    pub fn fault(&self) -> Option<&Arc<SaveError>> {
        self.fault.as_ref()
    }

    pub fn holds(&self, revision: u64) -> bool {
        self.revision == Some(revision) && !self.writing.is_running() && self.fault.is_none()
    }

    pub fn write_soon(&mut self) {
        self.revision = None;
    }

    /// Starts a write if one is due. They go one at a time, so that none overtakes a later one.
    pub fn advance(
        &mut self,
        revision: u64,
        clock_runs: bool,
        now: Duration,
        jobs: &mut Jobs,
        snapshot: impl FnOnce() -> Snapshot,
    ) {
        self.written_at.get_or_insert(now);
        let is_time = self.next_wake(clock_runs).is_some_and(|due| now >= due);
        if (self.revision != Some(revision) || is_time) && !self.writing.is_running() {
            (self.revision, self.written_at) = (Some(revision), Some(now));
            self.writing
                .start(Autosave(self.store.clone(), snapshot()), jobs);
        }
    }

    pub fn receive(&mut self) {
        if let Some(result) = self.writing.take_written() {
            self.fault = result.err().map(Arc::new);
        }
    }

    pub fn next_wake(&self, clock_runs: bool) -> Option<Duration> {
        let repeats = (clock_runs || self.fault.is_some()) && !self.writing.is_running();
        self.written_at
            .filter(|_| repeats)
            .map(|last| last + INTERVAL)
    }
}
