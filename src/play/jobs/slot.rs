//! Where a feature keeps its job, and finds the answers.

use std::sync::{
    Arc,
    atomic::Ordering::Relaxed,
    mpsc::{self, Receiver},
};

use super::{Crash, JobRunner, JobStatus, Jobs, StreamingJob};
use crate::{formats::SaveError, play::session::PresentVersion};

/// Holds at most one job whose answers are of type `A`. Starting another, or dropping the slot,
/// cancels it, and a cancelled job's answers are never seen.
#[derive(Debug)]
pub struct JobSlot<A>(Option<Started<A>>);

#[derive(Debug)]
struct Started<A> {
    answers: Receiver<Result<A, Crash>>,
    status: Arc<JobStatus>,
}

impl<A> Drop for Started<A> {
    fn drop(&mut self) {
        self.status.progress.cancel();
    }
}

impl<A> Default for JobSlot<A> {
    fn default() -> Self {
        Self(None)
    }
}

impl<A> JobSlot<A> {
    pub fn start(&mut self, job: impl StreamingJob<Answer = A>, jobs: &mut Jobs) {
        self.launch(job, None, jobs);
    }

    /// Starts a job that is cancelled once the present changes: by a move, Undo or another game.
    /// Looking at other positions, and moves in variations, do not change it.
    pub fn start_for_present(
        &mut self,
        version: PresentVersion,
        job: impl StreamingJob<Answer = A>,
        jobs: &mut Jobs,
    ) {
        self.launch(job, Some(version), jobs);
    }

    fn launch(
        &mut self,
        job: impl StreamingJob<Answer = A>,
        version: Option<PresentVersion>,
        jobs: &mut Jobs,
    ) {
        let ((sender, answers), status) = (mpsc::channel(), Arc::default());
        let runner = JobRunner::new(job, sender, &status);
        jobs.add(runner, status.clone(), version);
        self.0 = Some(Started { answers, status });
    }

    pub fn cancel(&mut self) {
        self.0 = None;
    }

    pub fn is_running(&self) -> bool {
        self.fraction().is_some()
    }

    /// How far the job has come, while it runs.
    pub fn fraction(&self) -> Option<f64> {
        let status = &self.0.as_ref()?.status;
        status.is_running().then(|| status.progress.fraction())
    }

    /// The answer that has just come, if it is for this slot. Call it in the feature's `receive`.
    pub fn take_answer(&mut self) -> Option<Result<A, Crash>> {
        let Started { answers, status } = self.0.as_ref()?;
        status.is_unread.store(false, Relaxed);
        let answer = answers.try_recv().ok()?;
        (!status.progress.is_cancelled()).then_some(answer)
    }
}

impl<T> JobSlot<Result<T, SaveError>> {
    /// The same for a job that writes, where a crash is one more way to fail.
    pub fn take_written(&mut self) -> Option<Result<T, SaveError>> {
        let crashed = |crash: Crash| Err(SaveError::Crashed(crash.message));
        Some(self.take_answer()?.unwrap_or_else(crashed))
    }
}
