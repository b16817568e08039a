//! Looks a position up in the collection, which it has indexed first.

use std::sync::{Arc, Weak};

use super::{IndexPositions, Listing, LookUpPosition};
use crate::{
    formats::pdn::{Occurrences, PositionIndex},
    game::Standing,
    play::jobs::{Crash, JobSlot, Jobs},
};

#[derive(Debug, Default)]
pub struct PositionSearch {
    /// The listing whose index has been sent for. If that is cancelled, it is not begun again.
    listing: Weak<Listing>,
    index: Option<Arc<PositionIndex>>,
    asked: Option<Standing>,
    /// The games that were asked about, if not all.
    filter: Option<Arc<[bool]>>,
    found: Option<Arc<Occurrences>>,
    /// The position whose games the user wants listed.
    sought: Option<Standing>,
    indexing: JobSlot<Option<PositionIndex>>,
    looking_up: JobSlot<Occurrences>,
}

impl PositionSearch {
    pub fn found(&self, standing: &Standing) -> Option<&Arc<Occurrences>> {
        self.found
            .as_ref()
            .filter(|_| self.asked.as_ref() == Some(standing))
    }

    pub fn is_filtered(&self) -> bool {
        self.filter.is_some()
    }

    /// The indexing has been cancelled, or has failed.
    pub fn has_no_index(&self) -> bool {
        let is_missing = self.listing.strong_count() > 0 && self.index.is_none();
        is_missing && !self.indexing.is_running()
    }

    pub fn seek(&mut self, standing: Standing) {
        self.try_again();
        self.sought = Some(standing);
    }

    pub fn try_again(&mut self) {
        if self.has_no_index() {
            self.listing = Weak::new();
        }
    }

    /// Returns the occurrences of the position that was sought, once they are there.
    pub fn advance(
        &mut self,
        listing: Option<&Arc<Listing>>,
        filter: Option<&Arc<[bool]>>,
        shown: Option<Standing>,
        jobs: &mut Jobs,
    ) -> Option<Arc<Occurrences>> {
        let wanted = self.sought.or(shown);
        if listing.map(Arc::as_ptr) != Some(self.listing.as_ptr()) {
            *self = Self {
                sought: self.sought,
                ..Self::default()
            };

            let listing = listing.filter(|_| wanted.is_some())?;
            self.listing = Arc::downgrade(listing);
            self.indexing.start(IndexPositions(listing.clone()), jobs);
        }
        let wanted = wanted?;
        let Some(index) = &self.index else {
            self.sought.take_if(|_| !self.indexing.is_running());
            return None;
        };
        if self.asked != Some(wanted) || self.filter.as_ref() != filter {
            (self.asked, self.found, self.filter) = (Some(wanted), None, filter.cloned());
            self.looking_up
                .start(LookUpPosition(index.clone(), wanted, filter.cloned()), jobs);
        }
        let found = self.found(&self.sought?)?.clone();
        self.sought = None;
        Some(found)
    }

    pub fn receive(&mut self) -> Result<(), Crash> {
        let sought = self.sought.take();
        if let Some(index) = self.indexing.take_answer() {
            self.index = index?.map(Arc::new);
        }
        if let Some(found) = self.looking_up.take_answer() {
            self.found = Some(found?.into());
        }
        // After a crash, no list is opened for it.
        self.sought = sought;
        Ok(())
    }
}
