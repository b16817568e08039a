//! Hints, the review of a game, and trying a mistake again.

pub mod advice;
mod mistake_review;
mod view;

pub use mistake_review::{MistakeReview, ReviewPhase};
pub use view::add_mistake;
