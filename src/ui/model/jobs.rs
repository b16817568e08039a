//! Work off the main thread. A job that was stopped never delivers its answer.

use std::sync::Arc;

use dama::progress::Progress;
use gtk::{gio, prelude::*, subclass::prelude::*};

use super::Model;

/// At most one job of each kind runs at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Task {
    Partner,
    Hint,
    Loading,
    Review,
    Tables,
}

pub struct Job {
    task: Task,
    progress: Arc<Progress>,
}

impl Drop for Job {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

impl Model {
    /// Starts a job, in place of any other of its kind. The caller tells the widgets.
    pub(super) fn spawn<T: Send + 'static>(
        &self,
        task: Task,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        deliver: impl FnOnce(&Self, T) + 'static,
    ) {
        self.stop(&[task]);
        let progress = Arc::new(Progress::default());
        self.imp().jobs.borrow_mut().push(Job {
            task,
            progress: progress.clone(),
        });
        let (model, watched) = (self.downgrade(), progress.clone());
        let answer = gio::spawn_blocking(move || work(&watched));
        glib::spawn_future_local(async move {
            let answer = answer.await;
            if let Some(model) = model.upgrade().filter(|_| !progress.is_cancelled()) {
                model.stop(&[task]);
                if let Ok(answer) = answer {
                    deliver(&model, answer);
                }
                model.changed();
            }
        });
    }

    /// Reads a file or a game in the background.
    pub fn load<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Progress) -> T + Send + 'static,
        deliver: impl FnOnce(T) + 'static,
    ) {
        self.spawn(Task::Loading, work, |_, answer| deliver(answer));
        self.changed();
    }

    pub(super) fn stop(&self, tasks: &[Task]) {
        self.imp()
            .jobs
            .borrow_mut()
            .retain(|job| !tasks.contains(&job.task));
    }

    pub fn is_running(&self, task: Task) -> bool {
        self.imp().jobs.borrow().iter().any(|job| job.task == task)
    }

    /// The job that a progress bar should show, and how far it has come.
    pub fn progress(&self) -> Option<(Task, f64)> {
        let jobs = self.imp().jobs.borrow();
        [Task::Loading, Task::Review, Task::Tables]
            .into_iter()
            .find_map(|task| {
                Some((
                    task,
                    jobs.iter()
                        .find(|job| job.task == task)?
                        .progress
                        .fraction(),
                ))
            })
    }

    /// Stops the job that the progress bar shows.
    pub fn cancel(&self) {
        if let Some((task, _)) = self.progress() {
            self.stop(&[task]);
            self.changed();
        }
    }
}
