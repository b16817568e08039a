//! Background jobs: starting, cancelling and answering. Each feature defines its own.

mod job;
mod kind;
mod list;
mod pending_changes;
mod runner;
mod slot;

pub use job::{Crash, Job, StreamingJob};
pub use kind::{JobKind, JobPolicy};
pub use list::Jobs;
pub use pending_changes::PendingChanges;
pub use runner::{Delivery, JobRunner, JobStatus};
pub use slot::JobSlot;
