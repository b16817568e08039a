//! The traits that a feature implements for its jobs.

use super::JobKind;
use crate::progress::Progress;

/// Work for another thread. It owns all that it needs.
pub trait Job: Send + 'static {
    type Answer: Send + 'static;
    const KIND: JobKind;

    /// A long job should return early once `progress` is cancelled. That answer is dropped.
    fn run(self, progress: &Progress) -> Self::Answer;
}

/// A job with a stream of answers. Every [`Job`] is one, with a stream of one.
pub trait StreamingJob: Send + 'static {
    type Answer: Send + 'static;
    const KIND: JobKind;

    /// Hands the earlier answers to `send`, and returns the last.
    fn stream(self, progress: &Progress, send: &dyn Fn(Self::Answer)) -> Self::Answer;
}

impl<J: Job> StreamingJob for J {
    type Answer = J::Answer;
    const KIND: JobKind = J::KIND;

    fn stream(self, progress: &Progress, _: &dyn Fn(J::Answer)) -> J::Answer {
        self.run(progress)
    }
}

/// A job has panicked. This comes in place of its last answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Crash {
    pub kind: JobKind,
    pub message: String,
}
