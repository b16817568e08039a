//! A review, and how much of it is shown: at first only its key moments.

use std::sync::Arc;

use crate::{
    engine::review::{Finding, Review},
    play::protocol::ReviewSummary,
};

#[derive(Debug, Default)]
pub struct ShownReview {
    shown: Option<Arc<Review>>,
    whole: Option<Arc<Review>>,
    wants_whole: bool,
}

impl ShownReview {
    pub fn shown(&self) -> Option<&Arc<Review>> {
        self.shown.as_ref()
    }

    pub fn exists(&self) -> bool {
        self.whole.is_some()
    }

    pub fn set(&mut self, review: Review) {
        let is_abridged = !self.wants_whole && review.key_moments() > 0;
        let abridged = is_abridged.then(|| Arc::new(review.abridged()));
        self.whole = Some(Arc::new(review));
        self.shown = abridged.or(self.whole.clone());
    }

    pub fn show_whole(&mut self) {
        (self.shown, self.wants_whole) = (self.whole.clone(), true);
    }

    /// All that the review has found, once it is sure of it.
    pub fn confirmed_findings(&self) -> &[Finding] {
        let review = self.whole.as_ref().filter(|review| !review.is_provisional);
        review.map_or(&[], |review| &review.findings)
    }

    pub fn hides_mistakes(&self) -> bool {
        let mistakes =
            |review: &Option<Arc<Review>>| review.as_ref().map(|review| review.findings.len());
        mistakes(&self.shown) < mistakes(&self.whole)
    }

    /// Whether the mistakes that are shown are just the key moments.
    pub fn shows_key_moments(&self) -> bool {
        self.shown()
            .is_some_and(|review| review.key_moments() == review.mistakes())
    }

    pub fn summary(&self) -> Option<ReviewSummary> {
        self.whole.as_ref().map(|review| ReviewSummary {
            key_moments: if self.wants_whole {
                0
            } else {
                review.key_moments()
            },
            mistakes: review.mistakes(),
            is_provisional: review.is_provisional,
        })
    }
}
