//! Keeps the entry of the game on the board up to date.

use std::sync::Arc;

use super::KeepGame;
use crate::{
    formats::{SaveError, Snapshot, store::Store},
    play::{
        jobs::{JobSlot, Jobs},
        session::Document,
    },
};

/// Another game waits for the board. The entry is then written once more, for the clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Leaving {
    /// Counts the games that have waited.
    pub serial: u64,
    /// A position that is being set up would be lost otherwise.
    pub with_set_up: bool,
}

#[derive(Debug)]
pub struct EntryWriter {
    store: Arc<Store>,
    /// The game as it came onto the board, by which an entry from an earlier time is known.
    as_opened: Option<Snapshot>,
    /// The document's revision at the last write.
    written: Option<(u64, Option<Leaving>)>,
    fault: Option<SaveError>,
    writing: JobSlot<Result<Snapshot, SaveError>>,
}

impl EntryWriter {
    /// For a game that has just come onto the board.
    pub fn new(store: Arc<Store>, document: &Document) -> Self {
        let record = document.record();
        Self {
            store,
            as_opened: (!record.is_untouched() && !record.is_try).then(|| document.snapshot()),
            written: None,
            fault: None,
            writing: JobSlot::default(),
        }
    }

    /// Gives a write that has failed another try, and stores the clocks.
    pub fn write_soon(&mut self) {
        self.written = None;
    }

    pub fn advance(
        &mut self,
        revision: u64,
        leaving: Option<Leaving>,
        jobs: &mut Jobs,
        snapshot: impl FnOnce() -> Snapshot,
    ) {
        if self.written == Some((revision, leaving)) || jobs.uses_my_games() {
            return;
        }
        (self.written, self.fault) = (Some((revision, leaving)), None);
        let mut snapshot = snapshot();
        (snapshot.set_up).take_if(|_| !leaving.is_some_and(|leaving| leaving.with_set_up));
        if snapshot.is_worth_keeping() {
            let job = KeepGame {
                store: self.store.clone(),
                snapshot,
                as_opened: self.as_opened.clone(),
            };
            self.writing.start(job, jobs);
        }
    }

    /// Returns the game as its entry now has it.
    pub fn receive(&mut self, document: &mut Document) -> Option<Snapshot> {
        let kept = self.writing.take_written()?;
        let kept = kept.map_err(|cause| self.fault = Some(cause)).ok()?;
        document.set_entry(kept.local.entry.clone());
        Some(kept)
    }

    /// Why the last write failed.
    pub fn take_fault(&mut self) -> Option<SaveError> {
        self.fault.take()
    }
}
