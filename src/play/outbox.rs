//! The commands of this update, and the jobs that are still out.

use std::sync::Arc;

use super::{
    Command, Effect, Job, Question, Request, Sound, Task, Trouble, Work, document::Moment,
};
use crate::progress::Progress;

#[derive(Debug, Default)]
pub struct Outbox {
    commands: Vec<Command>,
    running: Vec<Running>,
    tickets: u64,
}

#[derive(Debug)]
struct Running {
    ticket: u64,
    task: Task,
    /// The position that it is for, if it is for one.
    moment: Option<Moment>,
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

    pub fn alert(&mut self, trouble: Trouble) {
        self.request(Request::Alert(trouble));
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
    pub fn start(&mut self, task: Task, work: Work) {
        self.launch(task, work, None);
    }

    /// The same, for a job that is of no use once the game has gone on.
    pub fn start_for(&mut self, moment: Moment, task: Task, work: Work) {
        self.launch(task, work, Some(moment));
    }

    fn launch(&mut self, task: Task, work: Work, moment: Option<Moment>) {
        self.stop(task);
        self.tickets += 1;
        let (ticket, progress) = (self.tickets, Arc::new(Progress::default()));
        self.running.push(Running {
            ticket,
            task,
            moment,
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
    pub fn stop(&mut self, task: Task) {
        self.running.retain(|job| job.task != task);
    }

    /// A review is of the game, and so goes on under the next activity.
    pub fn stop_activity(&mut self) {
        self.running.retain(|job| {
            !matches!(
                job.task,
                Task::Partner | Task::Attempt | Task::Verdict | Task::Analysis | Task::Hint
            )
        });
    }

    pub fn stop_outdated(&mut self, moment: Moment) {
        self.running
            .retain(|job| job.moment.is_none_or(|own| own == moment));
    }

    /// Stops all jobs except those that write, or find what is to be written.
    pub fn wind_down(&mut self) {
        self.running.retain(|job| {
            matches!(
                job.task,
                Task::Saving
                    | Task::BackingUp
                    | Task::Autosaving
                    | Task::Scoring
                    | Task::FindingPuzzle
                    | Task::Learning
                    | Task::Housekeeping
            )
        });
    }

    /// Returns the job's kind, unless it has been stopped.
    pub fn finish(&mut self, ticket: u64) -> Option<Task> {
        let place = self.running.iter().position(|job| job.ticket == ticket)?;
        Some(self.running.remove(place).task)
    }

    pub fn is_running(&self, task: Task) -> bool {
        self.running.iter().any(|job| job.task == task)
    }

    pub fn is_idle(&self) -> bool {
        self.running.is_empty()
    }

    pub fn fraction_of(&self, task: Task) -> Option<f64> {
        let job = self.running.iter().find(|job| job.task == task)?;
        Some(job.progress.fraction())
    }

    /// The job that a progress bar should show, and how far it has come.
    pub fn progress(&self) -> Option<(Task, f64)> {
        [
            Task::Loading,
            Task::ReadingCollection,
            Task::Indexing,
            Task::ReadingBook,
            Task::Review,
            Task::Tables,
            Task::FivePieces,
        ]
        .into_iter()
        .find_map(|task| Some((task, self.fraction_of(task)?)))
    }
}
