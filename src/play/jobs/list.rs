//! All running jobs, for what concerns them together: the progress bar, Cancel and quitting.

use std::sync::Arc;

use super::{JobKind, JobPolicy, JobRunner, JobStatus};
use crate::play::session::PresentVersion;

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
    /// Set if it is of no use once the present has changed.
    version: Option<PresentVersion>,
}

impl Jobs {
    pub(super) fn add(
        &mut self,
        job: JobRunner,
        status: Arc<JobStatus>,
        version: Option<PresentVersion>,
    ) {
        self.running
            .retain(|job| job.status.is_running() || job.status.is_unread());
        let kind = job.kind;
        self.running.push(RunningJob {
            kind,
            status,
            version,
        });
        self.started.push(job);
    }

    pub fn take_started(&mut self) -> Vec<JobRunner> {
        std::mem::take(&mut self.started)
    }

    fn running(&self) -> impl Iterator<Item = &RunningJob> {
        self.running.iter().filter(|job| job.status.is_running())
    }

    /// A job whose feature has forgotten to take its answer.
    pub fn unread(&self) -> Option<JobKind> {
        Some(self.running.iter().find(|job| job.status.is_unread())?.kind)
    }

    pub fn is_idle(&self) -> bool {
        self.running().next().is_none()
    }

    /// No other job that uses My Games may start while this holds.
    pub fn uses_my_games(&self) -> bool {
        self.running().any(|job| job.kind.uses_my_games())
    }

    /// The job that the progress bar shows, and how far it has come.
    pub fn progress(&self) -> Option<(JobKind, f64)> {
        let with_bar = self
            .running()
            .filter(|job| matches!(job.kind.policy(), JobPolicy::ShowProgress(_)));
        let job = with_bar.min_by_key(|job| job.kind)?;
        Some((job.kind, job.status.progress.fraction()))
    }

    pub fn cancel_shown(&mut self) {
        let shown = self.progress().map(|(kind, _)| kind);
        self.cancel(|job| Some(job.kind) == shown);
    }

    pub fn cancel_outdated(&mut self, present: PresentVersion) {
        self.cancel(|job| job.version.is_some_and(|own| own != present));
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
