//! Looks a position up in the collection, which it has indexed first.

use std::sync::{Arc, Weak};

use super::Listing;
use crate::{
    formats::pdn::{Occurrences, PositionIndex},
    game::Standing,
    play::jobs::{Answer, Crash, JobKind, Outbox, Work},
};

#[derive(Debug, Default)]
pub struct PositionSearch {
    /// The listing whose index has been sent for. If that is cancelled, it is not begun again.
    listing: Weak<Listing>,
    index: Option<Arc<PositionIndex>>,
    asked: Option<Standing>,
    found: Option<Arc<Occurrences>>,
    /// The position whose games the user wants listed.
    sought: Option<Standing>,
}

impl PositionSearch {
    pub fn found(&self, standing: &Standing) -> Option<&Arc<Occurrences>> {
        self.found
            .as_ref()
            .filter(|_| self.asked.as_ref() == Some(standing))
    }

    /// The indexing has been cancelled, or has failed.
    pub fn has_no_index(&self, outbox: &Outbox) -> bool {
        let is_missing = self.listing.strong_count() > 0 && self.index.is_none();
        is_missing && !outbox.is_running(JobKind::Indexing)
    }

    pub fn seek(&mut self, standing: Standing, outbox: &Outbox) {
        self.try_again(outbox);
        self.sought = Some(standing);
    }

    pub fn try_again(&mut self, outbox: &Outbox) {
        if self.has_no_index(outbox) {
            self.listing = Weak::new();
        }
    }

    /// Returns the occurrences of the position that was sought, once they are there.
    pub fn settle(
        &mut self,
        listing: Option<&Arc<Listing>>,
        shown: Option<Standing>,
        outbox: &mut Outbox,
    ) -> Option<Arc<Occurrences>> {
        let wanted = self.sought.or(shown);
        if listing.map(Arc::as_ptr) != Some(self.listing.as_ptr()) {
            *self = Self {
                sought: self.sought,
                ..Self::default()
            };
            outbox.stop(JobKind::Indexing);
            outbox.stop(JobKind::Exploring);
            let listing = listing.filter(|_| wanted.is_some())?;
            self.listing = Arc::downgrade(listing);
            outbox.start(JobKind::Indexing, Work::Index(listing.clone()));
        }
        let wanted = wanted?;
        let Some(index) = &self.index else {
            self.sought
                .take_if(|_| !outbox.is_running(JobKind::Indexing));
            return None;
        };
        if self.asked != Some(wanted) {
            (self.asked, self.found) = (Some(wanted), None);
            outbox.start(JobKind::Exploring, Work::LookUp(index.clone(), wanted));
        }
        let found = self.found(&self.sought?)?.clone();
        self.sought = None;
        Some(found)
    }

    /// Returns whether the job has ended well.
    pub fn receive(&mut self, result: Result<Answer, Crash>) -> bool {
        match result {
            Ok(Answer::Occurrences(found)) => self.found = Some(Arc::new(found)),
            Ok(Answer::Index(index)) => self.index = Some(index),
            Ok(_) => {}
            Err(_) => {
                self.sought = None;
                return false;
            }
        }
        true
    }
}
