//! Background jobs. Each feature defines its own, and keeps them in slots of its own.
//!
//! ```
//! use dama::{play::{Job, JobKind, JobSlot, Jobs}, progress::Progress};
//!
//! struct CountWords(String);
//!
//! impl Job for CountWords {
//!     type Answer = usize;
//!     const KIND: JobKind = JobKind::LookingUpPosition;
//!
//!     fn run(self, _: &Progress) -> usize {
//!         self.0.split_whitespace().count()
//!     }
//! }
//!
//! let (mut slot, mut jobs) = (JobSlot::default(), Jobs::default());
//! slot.start(CountWords("two words".into()), &mut jobs);
//! // The window runs it on another thread, and sends the answer back as a message.
//! for job in jobs.take_started() {
//!     job.run(|answer| answer.deliver());
//! }
//! assert_eq!(slot.take_answer(), Some(Ok(2)));
//! ```

mod job;
mod kind;
mod list;
mod pending_changes;
mod runner;
mod slot;

pub use job::{Crash, Job, StreamingJob};
pub use kind::{JobKind, JobPolicy, ProgressLabel};
pub use list::Jobs;
pub use pending_changes::PendingChanges;
pub use runner::{Delivery, JobRunner, JobStatus};
pub use slot::JobSlot;
