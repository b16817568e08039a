//! A stored ledger as this program sees it: what the file held, with the changes made since.

use crate::formats::store::SharedFile;

#[derive(Debug)]
pub struct PendingChanges<L: SharedFile> {
    content: L,
    /// What the file does not hold yet, and how many of those a job is writing.
    changes: Vec<L::Change>,
    being_written: usize,
    is_due: bool,
}

impl<L: SharedFile> Default for PendingChanges<L> {
    fn default() -> Self {
        Self {
            content: L::default(),
            changes: Vec::new(),
            being_written: 0,
            is_due: false,
        }
    }
}

impl<L: SharedFile> PendingChanges<L> {
    pub fn content(&self) -> &L {
        &self.content
    }

    pub fn change(&mut self, change: L::Change) {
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

    /// The changes for a job, if one is due.
    pub fn take_due(&mut self) -> Option<Vec<L::Change>> {
        std::mem::take(&mut self.is_due).then(|| {
            self.being_written = self.changes.len();
            self.changes.clone()
        })
    }

    /// Takes what the file holds after that job.
    pub fn written(&mut self, content: L) {
        self.changes.drain(..self.being_written);
        self.content = content;
        (self.changes.iter()).for_each(|change| self.content.apply(change));
    }
}
