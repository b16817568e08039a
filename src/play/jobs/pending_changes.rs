//! A file that several running copies share: what it held, with the changes made here since, and
//! the job that writes those.

use std::{path::PathBuf, sync::Arc};

use super::{Job, JobSlot, Jobs};
use crate::formats::{
    SaveError,
    store::{SharedFile, Store, Updated},
};

#[derive(Debug)]
pub struct PendingChanges<F: SharedFile> {
    store: Arc<Store>,
    content: F,
    /// What the file does not hold yet, and how many of those the job is writing.
    changes: Vec<F::Change>,
    being_written: usize,
    is_due: bool,
    /// Why the last write failed, if it did.
    fault: Option<Arc<SaveError>>,
    job: JobSlot<Result<Updated<F>, SaveError>>,
}

impl<F: SharedFile> PendingChanges<F> {
    pub fn new(store: Arc<Store>) -> Self {
        Self {
            store,
            content: F::default(),
            changes: Vec::new(),
            being_written: 0,
            is_due: false,
            fault: None,
            job: JobSlot::default(),
        }
    }

    pub fn content(&self) -> &F {
        &self.content
    }

    pub fn change(&mut self, change: F::Change) {
        self.content.apply(&change);
        self.changes.push(change);
        self.is_due = true;
    }

    pub fn read_soon(&mut self) {
        self.is_due = true;
    }

    /// Gives a write that has failed another try.
    pub fn write_soon(&mut self) {
        self.is_due |= !self.changes.is_empty();
    }

    /// The cause, if there are changes that could not be written.
    pub fn unwritten(&self) -> Option<Arc<SaveError>> {
        self.fault.clone().filter(|_| !self.changes.is_empty())
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_running()
    }

    /// Starts the job that `update` makes of the changes, if one is due.
    pub fn advance<J>(&mut self, update: fn(Arc<Store>, Vec<F::Change>) -> J, jobs: &mut Jobs)
    where
        J: Job<Answer = Result<Updated<F>, SaveError>>,
    {
        if !self.is_busy() && std::mem::take(&mut self.is_due) {
            self.being_written = self.changes.len();
            self.job
                .start(update(self.store.clone(), self.changes.clone()), jobs);
        }
    }

    /// Takes the job's answer. A success says where an unreadable file has been put, if one was.
    pub fn receive(&mut self) -> Option<Result<Option<PathBuf>, Arc<SaveError>>> {
        let written = self.job.take_written()?.map_err(Arc::new);
        self.fault = written.as_ref().err().cloned();
        Some(written.map(|updated| {
            self.changes.drain(..self.being_written);
            self.content = updated.content;
            for change in &self.changes {
                self.content.apply(change);
            }
            updated.set_aside
        }))
    }
}
