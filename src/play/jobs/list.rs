//! All running jobs, for what concerns them together: the progress bar, Cancel and quitting.

use std::sync::Arc;

use super::{JobKind, JobPolicy, JobRunner, JobStatus};
use crate::play::session::PositionVersion;

#[derive(Debug, Default)]
pub struct Jobs {
    running: Vec<RunningJob>,
    /// Those that this update has started.
    started: Vec<JobRunner>,
}

#[derive(Debug)]
struct RunningJob {
    kind: JobKind,
    status: Arc<JobStatus>,
    /// The position that it is about, if it is of no use for another.
    position: Option<PositionVersion>,
}

impl Jobs {
    pub(super) fn add(
        &mut self,
        job: JobRunner,
        status: Arc<JobStatus>,
        position: Option<PositionVersion>,
    ) {
        self.running.retain(|job| job.status.is_running());
        let kind = job.kind;
        self.running.push(RunningJob {
            kind,
            status,
            position,
        });
        self.started.push(job);
    }

    pub fn take_started(&mut self) -> Vec<JobRunner> {
        std::mem::take(&mut self.started)
    }

    fn running(&self) -> impl Iterator<Item = &RunningJob> {
        self.running.iter().filter(|job| job.status.is_running())
    }

    pub fn is_idle(&self) -> bool {
        self.running().next().is_none()
    }

    /// The job that the progress bar shows, and how far it has come.
    pub fn progress(&self) -> Option<(JobKind, f64)> {
        let with_bar = self
            .running()
            .filter(|job| job.kind.policy() == JobPolicy::ShowProgress);
        let job = with_bar.min_by_key(|job| job.kind)?;
        Some((job.kind, job.status.progress.fraction()))
    }

    pub fn cancel_shown(&mut self) {
        let shown = self.progress().map(|(kind, _)| kind);
        self.cancel(|job| Some(job.kind) == shown);
    }

    pub fn cancel_outdated(&mut self, present: PositionVersion) {
        self.cancel(|job| job.position.is_some_and(|own| own != present));
    }

    pub fn cancel_for_quitting(&mut self) {
        self.cancel(|job| job.kind.policy() != JobPolicy::MustFinish);
    }

    fn cancel(&mut self, is_unwanted: impl Fn(&RunningJob) -> bool) {
        for job in self.running.extract_if(.., |job| is_unwanted(job)) {
            job.status.progress.cancel();
        }
    }
}
