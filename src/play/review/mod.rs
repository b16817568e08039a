//! Hints, the review of a game, and trying a mistake again.

mod action;
mod advice;
mod handler;
mod jobs;
mod mistake_review;
mod view;

pub use action::ReviewAction;
pub use advice::Advice;
pub use jobs::{FindHint, JudgeAttempt, ReviewGame};
pub use mistake_review::{MistakeReview, ReviewPhase};
