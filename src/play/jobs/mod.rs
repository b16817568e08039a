//! Background jobs: starting, cancelling and answering. Each feature defines its own.

mod job;
mod outbox;
mod pending_changes;
mod work;

pub use job::{Crash, Finished, Job, JobKind, written};
pub use outbox::Outbox;
pub use pending_changes::PendingChanges;
pub use work::{Answer, Verdict, Work};
