//! A started job on its way to a thread, and its answers on their way back.

use std::{
    any::Any,
    fmt,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::Sender,
    },
};

use super::{Crash, JobKind, StreamingJob};
use crate::progress::Progress;

/// What a job, its slot and the list of jobs all know of it.
#[derive(Debug, Default)]
pub struct JobStatus {
    pub progress: Progress,
    has_ended: AtomicBool,
    pub(super) is_unread: AtomicBool,
}

impl JobStatus {
    pub fn is_unread(&self) -> bool {
        self.is_unread.load(Relaxed) && !self.progress.is_cancelled()
    }

    pub fn is_running(&self) -> bool {
        !self.progress.is_cancelled() && !self.has_ended.load(Relaxed)
    }
}

/// One answer. It reaches its slot only inside `update`, so no state changes between messages.
pub struct Delivery(Box<dyn FnOnce() + Send>);

impl Delivery {
    pub fn deliver(self) {
        self.0();
    }
}

/// A job of any type, ready to run.
pub struct JobRunner {
    pub kind: JobKind,
    status: Arc<JobStatus>,
    job: Box<dyn AnyJob>,
}

struct Typed<J: StreamingJob>(J, ReplyTo<J::Answer>);

struct ReplyTo<A>(Sender<Result<A, Crash>>, Arc<JobStatus>);

impl<A: Send + 'static> ReplyTo<A> {
    fn wrap(&self, answer: Result<A, Crash>, is_last: bool) -> Delivery {
        let (slot, status) = (self.0.clone(), self.1.clone());
        Delivery(Box::new(move || {
            status.has_ended.store(is_last, Relaxed);
            status.is_unread.store(true, Relaxed);
            // A slot that has stopped its job no longer listens.
            let _ = slot.send(answer);
        }))
    }
}

trait AnyJob: Any + Send {
    fn run(self: Box<Self>, send: &dyn Fn(Delivery));
    fn crash(&self, crash: Crash) -> Delivery;
}

impl<J: StreamingJob> AnyJob for Typed<J> {
    fn run(self: Box<Self>, send: &dyn Fn(Delivery)) {
        let Self(job, reply) = *self;
        let send_early = |answer| send(reply.wrap(Ok(answer), false));
        let result = catch_unwind(AssertUnwindSafe(|| {
            job.stream(&reply.1.progress, &send_early)
        }));
        let result = result.map_err(|panic| {
            let literal = panic.downcast_ref::<&str>().map(|&text| text.to_owned());
            let message = literal
                .or_else(|| panic.downcast_ref().cloned())
                .unwrap_or_default();
            Crash {
                kind: J::KIND,
                message,
            }
        });
        send(reply.wrap(result, true));
    }

    fn crash(&self, crash: Crash) -> Delivery {
        self.1.wrap(Err(crash), true)
    }
}

impl JobRunner {
    pub(super) fn new<J: StreamingJob>(
        job: J,
        slot: Sender<Result<J::Answer, Crash>>,
        status: &Arc<JobStatus>,
    ) -> Self {
        Self {
            kind: J::KIND,
            status: status.clone(),
            job: Box::new(Typed(job, ReplyTo(slot, status.clone()))),
        }
    }

    /// Blocks until the job has ended. It always sends a last answer, even after a panic.
    pub fn run(self, send: impl Fn(Delivery)) {
        self.job.run(&send);
    }

    pub fn is_cancelled(&self) -> bool {
        self.status.progress.is_cancelled()
    }

    /// Lets a test inspect a job, or make it shorter.
    pub fn downcast_mut<J: StreamingJob>(&mut self) -> Option<&mut J> {
        let typed: &mut Typed<J> = (&mut *self.job as &mut dyn Any).downcast_mut()?;
        Some(&mut typed.0)
    }

    /// Lets a test answer in a job's place.
    pub fn answer<J: StreamingJob>(self, answer: J::Answer) -> Option<Delivery> {
        let typed: &Typed<J> = (&*self.job as &dyn Any).downcast_ref()?;
        Some(typed.1.wrap(Ok(answer), true))
    }

    /// Lets a test end a job as a panic would.
    pub fn crash(self) -> Delivery {
        let (kind, message) = (self.kind, String::new());
        self.job.crash(Crash { kind, message })
    }
}

impl fmt::Debug for JobRunner {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.kind.fmt(f)
    }
}

impl fmt::Debug for Delivery {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Delivery")
    }
}
