//! Hints, the review of a game, and trying a mistake again.

mod advice;
mod jobs;
mod mistake_review;
mod view;

pub use advice::Advice;
pub use jobs::{FindHint, JudgeAttempt, ReviewGame};
pub use mistake_review::{MistakeReview, ReviewPhase};
pub use view::add_mistake;
