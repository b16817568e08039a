//! Storing and reading the secret of a meeting.

use std::sync::Arc;

use crate::{
    formats::{
        SaveError,
        store::{Secret, Store, StoredSecret},
    },
    play::jobs::{Job, JobKind},
    progress::Progress,
};

pub struct StoreSecret {
    pub store: Arc<Store>,
    pub secret: Secret,
    pub server: Option<String>,
    pub wanted_id: u32,
}

impl Job for StoreSecret {
    /// The meeting's id.
    type Answer = Result<u32, SaveError>;
    const KIND: JobKind = JobKind::StoringSecret;

    fn run(self, _: &Progress) -> Self::Answer {
        Ok(self
            .store
            .secrets()
            .add(self.secret, self.server.as_deref(), self.wanted_id)?)
    }
}

pub struct ReadSecret(pub Arc<Store>, pub u32);

impl Job for ReadSecret {
    type Answer = Option<StoredSecret>;
    const KIND: JobKind = JobKind::ReadingSecret;

    fn run(self, _: &Progress) -> Self::Answer {
        self.0.secrets().read(self.1).ok()
    }
}
