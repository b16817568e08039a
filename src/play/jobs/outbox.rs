//! The commands of this update, and the jobs that are still out.

use std::sync::Arc;

use super::{Job, JobKind, Work};
use crate::{
    play::{
        protocol::{Alert, Command, Effect, Question, Request, Sound},
        session::PositionVersion,
    },
    progress::Progress,
};

#[derive(Debug, Default)]
pub struct Outbox {
    commands: Vec<Command>,
    running: Vec<Running>,
    tickets: u64,
}

#[derive(Debug)]
struct Running {
    ticket: u64,
    task: JobKind,
    /// The position that it is for, if it is for one.
    position_version: Option<PositionVersion>,
    progress: Arc<Progress>,
}

impl Drop for Running {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Outbox {
    pub fn take(&mut self) -> Vec<Command> {
        std::mem::take(&mut self.commands)
    }

    pub fn animate(&mut self, effects: impl IntoIterator<Item = Effect>) {
        self.commands
            .extend(effects.into_iter().map(Command::Animate));
    }

    pub fn sound(&mut self, sound: Sound) {
        self.commands.push(Command::Sound(sound));
    }

    pub fn request(&mut self, request: Request) {
        self.commands.push(Command::Request(request));
    }

    pub fn ask(&mut self, question: Question) {
        self.request(Request::Ask(question));
    }

    pub fn alert(&mut self, alert: Alert) {
        self.request(Request::Alert(alert));
    }

    /// Whether this update has something for the user to read or answer.
    pub fn needs_the_user(&self) -> bool {
        let is_dialog = |command: &Command| {
            matches!(
                command,
                Command::Request(Request::Ask(_) | Request::Alert(_))
            )
        };
        self.commands.iter().any(is_dialog)
    }

    /// Starts a job in place of any other of its kind.
    pub fn start(&mut self, task: JobKind, work: Work) {
        self.launch(task, work, None);
    }

    /// The same, for a job that is of no use once the game has gone on.
    pub fn start_for(&mut self, position_version: PositionVersion, task: JobKind, work: Work) {
        self.launch(task, work, Some(position_version));
    }

    fn launch(&mut self, task: JobKind, work: Work, position_version: Option<PositionVersion>) {
        self.stop(task);
        self.tickets += 1;
        let (ticket, progress) = (self.tickets, Arc::new(Progress::default()));
        self.running.push(Running {
            ticket,
            task,
            position_version,
            progress: progress.clone(),
        });
        self.commands.push(Command::Run(Box::new(Job {
            task,
            work,
            ticket,
            progress,
        })));
    }

    /// A stopped job's answer is ignored.
    pub fn stop(&mut self, task: JobKind) {
        self.running.retain(|job| job.task != task);
    }

    /// A review is of the game, and so goes on under the next activity.
    pub fn stop_mode_jobs(&mut self) {
        self.running.retain(|job| {
            !matches!(
                job.task,
                JobKind::Partner
                    | JobKind::Attempt
                    | JobKind::Verdict
                    | JobKind::Analysis
                    | JobKind::Hint
            )
        });
    }

    pub fn stop_outdated(&mut self, position_version: PositionVersion) {
        self.running.retain(|job| {
            job.position_version
                .is_none_or(|own| own == position_version)
        });
    }

    /// Stops all jobs except those that write, or find what is to be written.
    pub fn wind_down(&mut self) {
        self.running.retain(|job| {
            matches!(
                job.task,
                JobKind::Saving
                    | JobKind::BackingUp
                    | JobKind::Autosaving
                    | JobKind::Scoring
                    | JobKind::FindingPuzzle
                    | JobKind::Learning
                    | JobKind::Housekeeping
            )
        });
    }

    /// Returns the job's kind, unless it has been stopped.
    pub fn finish(&mut self, ticket: u64) -> Option<JobKind> {
        let place = self.running.iter().position(|job| job.ticket == ticket)?;
        Some(self.running.remove(place).task)
    }

    pub fn is_running(&self, task: JobKind) -> bool {
        self.running.iter().any(|job| job.task == task)
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn fraction_of(&self, task: JobKind) -> Option<f64> {
        let job = self.running.iter().find(|job| job.task == task)?;
        Some(job.progress.fraction())
    }

    /// The job that a progress bar should show, and how far it has come.
    pub fn progress(&self) -> Option<(JobKind, f64)> {
        [
            JobKind::Loading,
            JobKind::ReadingCollection,
            JobKind::Indexing,
            JobKind::ReadingBook,
            JobKind::Review,
            JobKind::Tables,
            JobKind::FivePieces,
        ]
        .into_iter()
        .find_map(|task| Some((task, self.fraction_of(task)?)))
    }
}
